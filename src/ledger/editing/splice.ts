import { cellSpan, lineEnd, marginOf, splitRow, type Row } from '../markdown/cells';
import type { Table } from '../markdown/tables';

/** Markdown by its place in a row. */
export type Cells = ReadonlyMap<number, string>;

const WIDE =
  /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60\u23E9-\u23F3\u26AA\u26D4\u2705\u274C\u2B1C]/g;

/** The line with other content in these cells. Every other byte stays, and so does the cells' padding. */
export function withCells(line: string, table: Table, row: Row, cells: Cells): string {
  const isAligned = isAlignedWith(table, row);
  let edited = withEnoughCells(line, row, Math.max(...cells.keys()) + 1);
  const whole = edited === line ? row : splitRow(edited, row.index, table.header.cells.length);
  for (const [place, content] of [...cells].sort(([a], [b]) => b - a)) {
    const { from, to } = cellSpan(whole, place);
    const cell = padded(content, whole.cells[place] ?? '', table.header.cells[place] ?? ' ', isAligned);
    edited = edited.slice(0, from) + cell + edited.slice(to);
  }
  return cells.has(0) && row.start === marginOf(line).length ? withSafeStart(edited, row.start) : edited;
}

/** A new line, without its end, laid out like the table's last row. */
export function newRow(lines: readonly string[], table: Table, cells: Cells): string {
  const { header } = table;
  const model = table.rows.findLast((row) => row.cells.length === header.cells.length) ?? header;
  const line = (lines[model.index] ?? '').replace(/^\uFEFF/, '').trimEnd();
  const all = new Map(header.cells.map((_, place) => [place, cells.get(place) ?? '']));
  const row = withCells(line, table, splitRow(line, model.index, header.cells.length), all);
  const margin = marginOf(row);
  return margin.replace(/[^\s>]/g, ' ') + row.slice(margin.length);
}

/** The line with cells added at its end, after blank ones if it is short. A longer row keeps its extra cells last. */
export function withNewCells(line: string, row: Row, width: number, cells: readonly string[]): string {
  const whole = withEnoughCells(line, row, width);
  const { to } = cellSpan(splitRow(whole, row.index, width), width - 1);
  const pipe = pipeOf(line);
  const hasPipeAfter = whole[to] === '|' || whole[to] === '｜';
  const added = cells.map((cell) => pipe + cell).join('');
  return whole.slice(0, to) + (hasPipeAfter ? added : ` ${added.trimEnd()}`) + whole.slice(to);
}

/** Puts new lines after the line at this index. They end as that line does; a note with no final line end keeps none. */
export function insertAfter(lines: string[], index: number, added: readonly string[]): void {
  const line = lines[index] ?? '';
  const end = lineEnd(line);
  lines[index] = line + added.map((text) => (end ? text + end : lineEndOf(lines) + text)).join('');
}

export function lineEndOf(lines: readonly string[]): string {
  return lineEnd(lines.findLast((line) => lineEnd(line) !== '') ?? '\n');
}

function withEnoughCells(line: string, row: Row, count: number): string {
  const missing = count - row.cells.length;
  if (missing <= 0) return line;
  const body = line.trimEnd();
  const pipe = pipeOf(line);
  const isClosed = cellSpan(row, row.cells.length - 1).to < body.length;
  return `${body}${isClosed ? '' : ` ${pipe}`}${`  ${pipe}`.repeat(missing)}${line.slice(body.length)}`;
}

/** A row with no pipe in front would turn into a list or a heading, or lose its first cell if that were blank. */
function withSafeStart(line: string, start: number): string {
  return /^(?!\d+[.)]\s)[\w\u3400-\u9FFF]/.test(line.slice(start))
    ? line
    : `${line.slice(0, start)}| ${line.slice(start)}`;
}

function padded(content: string, old: string, header: string, isAligned: boolean): string {
  const isBlank = old.trim() === '';
  const margin = /^\s/.test(header) ? ' ' : '';
  const before = isBlank ? margin : old.slice(0, old.length - old.trimStart().length);
  const after = isBlank ? margin : old.slice(old.trimEnd().length);
  // A backslash right before a pipe would escape it.
  const least = after.slice(0, 1) || (content.endsWith('\\') || content === '' ? ' ' : '');
  if (!isAligned) return content === '' ? before || ' ' : before + content + (after || least);
  // A cell that had outgrown its column goes back to the column's width.
  const width = after.length > 1 || isBlank ? widthOf(old) : Math.min(widthOf(old), widthOf(header));
  return before + content + least.padEnd(width - widthOf(before + content));
}

/** Whether the row was padded so that its pipes stand under the header's. */
function isAlignedWith({ header }: Table, { cells }: Row): boolean {
  const fits = (cell: string, place: number): boolean => widthOf(cell) === widthOf(header.cells[place] ?? '');
  const isPadded = [...header.cells, ...cells].some((cell) => /\S {2}$/.test(cell.slice(-3)) || cell.endsWith('   '));
  return isPadded && cells.filter(fits).length >= Math.max(2, cells.length - 1);
}

function widthOf(text: string): number {
  return text.replaceAll('\uFE0F', '').length + (text.match(WIDE)?.length ?? 0);
}

function pipeOf(line: string): string {
  return line.includes('|') ? '|' : '｜';
}
