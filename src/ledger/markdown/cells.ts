import { checkLimit } from '../limits';

/** A table's line, cut at its pipes. */
export interface Row {
  /** Its line, from 0. */
  readonly index: number;
  /** Where the first cell starts in the line. One pipe stands between each cell and the next. */
  readonly start: number;
  /** As written, padding included. */
  readonly cells: readonly string[];
  /** Whether a link or code holds a pipe that is not escaped, at which other programs would cut. */
  readonly hasBarePipe: boolean;
}

/** Indentation, quote marks and a list marker before a row. */
const MARGIN = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+(?=\|))?/;
const CUTS = /\\.|\[\[[^[\]]*\]\]|\|/g;
const CUTS_OUTSIDE_CODE = /\\.|\[\[[^[\]]*\]\]|`[^`]*`|\|/g;
const CUTS_OF_EITHER_WIDTH = /\\.|\[\[[^[\]]*\]\]|[|｜]/g;

export function looksLikeRow(line: string): boolean {
  return line.includes('|') || /^[\s>]*｜/.test(line);
}

export function marginOf(line: string): string {
  return line.startsWith('|') ? '' : (MARGIN.exec(line)?.[0] ?? '');
}

/** Given the table's width, a row that does not fit is also tried the way that its writer may have meant it. */
export function splitRow(line: string, index: number, width?: number): Row {
  checkLimit('lineLength', line.length);
  if (!line.includes('|')) return cut(line, index, CUTS_OF_EITHER_WIDTH);
  const row = cut(line, index, line.includes('\\') || line.includes('[[') ? CUTS : undefined);
  if (width === undefined || row.cells.length === width) return row;
  const retried = cut(line, index, row.cells.length > width ? CUTS_OUTSIDE_CODE : CUTS_OF_EITHER_WIDTH);
  return retried.cells.length === width ? retried : row;
}

/** Where a cell, with its padding, lies in its line. */
export function cellSpan({ start, cells }: Row, column: number): { from: number; to: number } {
  const from = cells.slice(0, column).reduce((offset, cell) => offset + cell.length + 1, start);
  return { from, to: from + (cells[column]?.length ?? 0) };
}

export function splitLines(text: string): string[] {
  const lines = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  checkLimit('lines', lines.length);
  return lines;
}

export function lineEnd(line: string): string {
  return /\r?\n$|\r$/.exec(line.slice(-2))?.[0] ?? '';
}

function cut(line: string, index: number, cuts: RegExp | undefined): Row {
  const margin = marginOf(line).length;
  const start = line[margin] === '|' || line[margin] === '｜' ? margin + 1 : margin;
  const body = line.slice(start).trimEnd();
  const { cells, hasBarePipe } = cuts ? cutAt(body, cuts) : { cells: body.split('|'), hasBarePipe: false };
  if (cells.length > 1 && cells.at(-1) === '') cells.pop();
  return { index, start, cells, hasBarePipe };
}

function cutAt(body: string, cuts: RegExp): { cells: string[]; hasBarePipe: boolean } {
  const cells: string[] = [];
  let hasBarePipe = false;
  let from = 0;
  for (const { 0: found, index } of body.matchAll(cuts)) {
    if (found.length === 1) {
      cells.push(body.slice(from, index));
      from = index + 1;
    } else hasBarePipe ||= /(?<!\\)\|/.test(found);
  }
  cells.push(body.slice(from));
  return { cells, hasBarePipe };
}
