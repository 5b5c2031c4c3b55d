import { forEachInSteps, type Steps } from '../steps';
import { looksLikeRow, marginOf, splitRow, type Row } from './cells';
import { hiddenLines, type CodeFinder } from './hidden-lines';

export interface Table {
  readonly header: Row;
  /** The line of dashes. People sometimes leave it out. */
  readonly delimiter?: Row;
  /** The blank row that Markdown takes for the header, where the real one follows the dashes. */
  readonly blankHeader?: Row;
  readonly rows: readonly Row[];
  /** The headings that it stands under, the nearest first. */
  readonly headings: readonly string[];
}

export interface Structure {
  readonly tables: readonly Table[];
  /** The visible lines outside tables. */
  readonly prose: readonly string[];
  /** The lines of Mermaid diagrams. */
  readonly diagrams: readonly string[];
  /** The lines between the markers of a merge conflict. */
  readonly conflicted: ReadonlySet<number>;
}

const DELIMITER = /^[\s>]*[|｜:：\s]*[-–—－=][-–—－=|｜:：+\s]*$/;
const CONFLICT_MARKER = /^(?:<{7}|={7}|\|{7}|>{7})(?:\s|$)/;
/** What people use as a heading below the real ones: a bold line, a folded section's summary, a callout's title. */
const CAPTION =
  /^[\s>]*(?:\*\*([^*]+)\*\*[:：]?\s*$|(?:<details[^>]*>\s*)?<summary>(.+)<\/summary>|\[![\w-]+\][+-]?(.*))/;
const CAPTION_DEPTH = 7;

/** Finds a note's tables in one pass. Rows that a blank line or a comment parts from their table still belong to it. */
export function* findTables(lines: readonly string[], findCode: CodeFinder): Steps<Structure> {
  const hidden = hiddenLines(lines, findCode);
  const tables: Table[] = [];
  const prose: string[] = [];
  const conflicted = new Set<number>();
  let headings: { depth: number; text: string }[] = [];
  let open: { rows: Row[]; width: number; lastIndex: number } | undefined;
  let inConflict = false;

  const begin = (index: number, hasDelimiter: boolean): void => {
    const header = splitRow(lines[index] ?? '', index);
    const delimiter = hasDelimiter ? splitRow(lines[index + 1] ?? '', index + 1) : undefined;
    open = { rows: [], width: header.cells.length, lastIndex: (delimiter ?? header).index };
    tables.push({ header, delimiter, rows: open.rows, headings: headings.map(({ text }) => text) });
  };

  const takeRow = (line: string, index: number): boolean => {
    const follows = open?.lastIndex === index - 1;
    if (isDelimiter(lines[index + 1]) && !(follows && isSpacer(lines[index + 1]))) {
      begin(index, true);
      return true;
    }
    const row = splitRow(line, index, open?.width);
    const hasOuterPipe = row.start > marginOf(line).length;
    if (open && (follows || (hasOuterPipe && row.cells.length === open.width))) {
      open.rows.push(row);
      open.lastIndex = index;
    } else if (hasOuterPipe) begin(index, false);
    return follows || hasOuterPipe;
  };

  yield* forEachInSteps(lines, (line, index) => {
    if (hidden[index] || index <= (open?.lastIndex ?? -1)) return;
    if (CONFLICT_MARKER.test(line) && (inConflict || line.startsWith('<'))) {
      inConflict = !line.startsWith('>');
      return;
    }
    if (inConflict) conflicted.add(index);
    const heading = line.startsWith('|') ? undefined : headingOf(line, lines[index + 1]);
    if (heading) headings = [heading, ...headings.filter(({ depth }) => depth < heading.depth)];
    else if (looksLikeRow(line) && takeRow(line, index)) return;
    if (line.trim() !== '') prose.push(line);
  });
  return { tables, prose, diagrams: diagramLines(lines, hidden), conflicted };
}

function diagramLines(lines: readonly string[], hidden: Uint8Array): string[] {
  let isInDiagram = false;
  return lines.filter((line, index) => {
    if (!hidden[index]) isInDiagram = false;
    else if (/```|~~~/.test(line)) isInDiagram = /(?:```|~~~) ?mermaid/.test(line);
    return isInDiagram;
  });
}

export function lastLineOf({ header, delimiter, rows }: Table): number {
  return rows.at(-1)?.index ?? Math.max(header.index, delimiter?.index ?? 0);
}

function isDelimiter(line = ''): boolean {
  return line.length < 10_000 && DELIMITER.test(line) && looksLikeRow(line);
}

/** Inside a table, a row of single dashes is an empty row rather than the start of another table. */
function isSpacer(line = ''): boolean {
  return !line.includes('--');
}

function headingOf(line: string, next = ''): { depth: number; text: string } | undefined {
  const [, hashes, title = ''] = /^[\s>]*(#{1,6})\s(.*)/.exec(line) ?? [];
  if (hashes && !(hashes === '#' && isDelimiter(next))) return { depth: hashes.length, text: title.trim() };
  const caption = CAPTION.exec(line)?.slice(1).join('');
  if (caption !== undefined) return { depth: CAPTION_DEPTH, text: caption.trim() };
  const isUnderlined = /^(?:={3,}|-{3,})\s*$/.test(next) && line.trim() !== '' && !looksLikeRow(line);
  return isUnderlined ? { depth: next.startsWith('=') ? 1 : 2, text: line.trim() } : undefined;
}
