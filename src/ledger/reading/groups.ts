// Dependencies on rows that are not named one by one: "Phase 1", "all of the above".
import { addTo } from '../lists';
import { unstruckText } from '../markdown/cell-text';
import { memo } from '../memo';
import { RELATIVE_ROWS } from '../vocabulary/cell-words';
import { fold, wordKey } from '../vocabulary/fold';
import { keysOf } from '../vocabulary/vocabulary';
import type { TaskTable } from './columns';
import type { TableRow } from './rows';

/** The positions of the tasks in each group such as "Phase 1", which a heading or a column gives, by `groupKey`. */
export type Groups = ReadonlyMap<string, readonly number[]>;

const NUMERALS = '零一二三四五六七八九';
const NOUN = 'phase|stage|sprint|milestone|wave|epic|阶段|里程碑|迭代|批次';
const NUMBER = `\\d+|[${NUMERALS}]`;
const GROUP = `(?:(${NOUN}|[mp]) ?(${NUMBER})|第(${NUMBER})(${NOUN}))(?![\\w十]|[.-]\\d)`;
const IS_NOUN = new RegExp(`^(?:${NOUN})$`);
const IN_NAME = new RegExp(`^[^\\p{L}]*${GROUP}`, 'u');
const IN_CELL = new RegExp(`^(?:all (?:of )?)?${GROUP} ?(?:tasks|done|complete|的?(?:全部|所有)(?:任务)?)?(?:完成)?$`);
const OPENING_WORDS = /^[^\d,，、]{2,30}(?:[,，、]|$)/;

/** A phase whose rows have all been archived is still a group, and waits for nothing. */
export function findGroups(
  tables: readonly TaskTable[],
  rows: readonly TableRow[],
  archived: readonly TableRow[],
): Groups {
  const keysOver = memo(({ headings }: TaskTable) => headings.flatMap((heading) => keyOfName(heading) ?? []));
  const emptied = archived.length > 0 ? [...tables.flatMap(keysOver), ...keysInColumn(archived).flat()] : [];
  const groups = new Map(emptied.map((key) => [key, [] as number[]]));
  const inColumn = keysInColumn(rows);
  rows.forEach(({ table }, position) => {
    for (const key of [...keysOver(table), ...(inColumn[position] ?? [])]) addTo(groups, key, position);
  });
  return groups;
}

/** What "Phase 1" and "all of phase 1" share. Undefined for words that name no group. */
export function groupKey(words: string): string | undefined {
  return keyIn(words.trim(), IN_CELL);
}

/**
 * What a cell that opens with words such as "All above" means in the row at `own`, and the rest of its text.
 * `stated` holds, by position, what has been read so far.
 */
export function readRelative<Stated>(
  cell: string,
  own: number,
  stated: readonly (readonly Stated[])[],
): { meant: (Stated | number)[]; rest: string } {
  const [opening = ''] = OPENING_WORDS.exec(cell) ?? [];
  const says = (words: string): boolean => opening !== '' && keysOf(words).has(wordKey(opening));
  const rest = cell.slice(opening.length).trim();
  if (says(RELATIVE_ROWS.ditto)) return { meant: [...(stated[own - 1] ?? [])], rest };
  if (says(RELATIVE_ROWS.previous)) return { meant: span(Math.max(own - 1, 0), own), rest };
  if (says(RELATIVE_ROWS.above)) return { meant: span(0, own), rest };
  if (says(RELATIVE_ROWS.all)) return { meant: span(0, stated.length).toSpliced(own, 1), rest };
  return { meant: [], rest: cell };
}

export function groupCellOf({ table, row }: TableRow): string {
  return row.cells[groupColumnOf(table)] ?? '';
}

/** For each row, its group by a column such as "Phase". A blank cell continues the one above it. */
function keysInColumn(rows: readonly TableRow[]): string[][] {
  const placeIn = memo(groupColumnOf);
  let key: string | undefined;
  return rows.map(({ table, row }) => {
    const [header, cell] = [table.header, row].map(({ cells }) => cells[placeIn(table)]?.trim());
    if (header === undefined) return [];
    if (cell) key = keyOfName(cell) ?? keyOfName(`${header} ${cell}`);
    return key ? [key] : [];
  });
}

/** -1 where there is none. */
function groupColumnOf({ header }: TaskTable): number {
  return header.cells.findIndex((cell) => IS_NOUN.test(wordKey(cell)));
}

function keyOfName(markdown: string): string | undefined {
  return keyIn(unstruckText(markdown), IN_NAME);
}

function keyIn(text: string, pattern: RegExp): string | undefined {
  const [found, nounBefore, numberAfter, numberBefore = '', nounAfter] = pattern.exec(fold(text)) ?? [];
  if (found === undefined) return undefined;
  const number = numberAfter ?? numberBefore;
  return `${nounBefore ?? nounAfter} ${NUMERALS.includes(number) ? NUMERALS.indexOf(number) : Number(number)}`;
}

function span(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, step) => from + step);
}
