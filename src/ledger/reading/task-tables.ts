import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { fold, wordKey } from '../vocabulary/fold';
import { FOREIGN_HEADERS, FOREIGN_HEADINGS, FOREIGN_SUBJECTS, TASK_WORDS } from '../vocabulary/headers';
import type { KnownStatus } from '../vocabulary/statuses';
import { keyOf, keysOf, type Vocabulary } from '../vocabulary/vocabulary';
import { findColumns, meaningOf, type Columns } from './columns';
import { nameKey } from './ids';
import { markIn, statusOfHeading, statusOfMark } from './status';

export interface TaskTable extends Table {
  readonly columns: Columns;
  /** The status that its heading gives, as "In progress" does. */
  readonly sectionStatus?: KnownStatus;
  /** The same for tables with the same headers. */
  readonly signature: string;
}

/** How surely a table holds tasks. A note's ledger is its tables of the best grade that it has. */
const GRADES = ['sure', 'likely', 'lacks status'] as const;
type Grade = (typeof GRADES)[number];

/** Tells the task tables from legends, risks, releases, summaries and logs. `known` are layouts that were settled before. */
export function chooseTaskTables(
  tables: readonly Table[],
  vocabulary: Vocabulary,
  known: readonly TaskTable[] = [],
): TaskTable[] {
  const laidOut = layOut(tables, vocabulary, known);
  const hasIds = laidOut.some(
    (table) => table.columns.id !== undefined && gradeOf(table, vocabulary, false) === 'sure',
  );
  const grades = laidOut.map((table) => gradeOf(table, vocabulary, hasIds));
  const best = GRADES.find((grade) => grades.includes(grade));
  const chosen = laidOut.filter((_, index) => best && grades[index] === best);
  const signatures = new Set([...chosen, ...known].map(({ signature }) => signature));
  const isSibling = (table: TaskTable, index: number): boolean =>
    grades[index] !== undefined && signatures.has(table.signature) && !isUnderForeignHeading(table);
  return withoutLogs(laidOut.filter((table, index) => (best && grades[index] === best) || isSibling(table, index)));
}

/** Tables with the same headers have the same columns, which the longest of them shows best. */
export function layOut(
  tables: readonly Table[],
  vocabulary: Vocabulary,
  known: readonly TaskTable[] = [],
): TaskTable[] {
  const signatures = new Map(tables.map((table) => [table, table.header.cells.map(keyOf).join('|')]));
  const layouts = new Map<string | undefined, Columns>();
  for (const table of tables.toSorted((a, b) => b.rows.length - a.rows.length)) {
    const signature = signatures.get(table);
    if (layouts.has(signature)) continue;
    const settled = known.find((other) => other.signature === signature && other.rows.length > table.rows.length);
    layouts.set(signature, settled?.columns ?? findColumns(table, vocabulary));
  }
  return tables.map((table) => {
    const signature = signatures.get(table) ?? '';
    const sectionStatus = table.headings
      .map((heading, index) => (isTitleOfNote(table, index) ? undefined : statusOfHeading(heading, vocabulary)))
      .find(Boolean);
    return { ...table, signature, sectionStatus, columns: layouts.get(signature) ?? {} };
  });
}

/** A note called "TODO" says nothing of each of its sections. */
function isTitleOfNote({ headings }: Table, index: number): boolean {
  return index > 0 && index === headings.length - 1 && /todo|backlog|待办/.test(wordKey(headings[index] ?? ''));
}

function gradeOf(table: TaskTable, vocabulary: Vocabulary, othersHaveIds: boolean): Grade | undefined {
  const { id, title, status, done, dependsOn, owner } = table.columns;
  if (id === undefined && title === undefined) return undefined;
  const headers = table.header.cells.map((cell) => wordKey(visibleText(cell)));
  const headerAt = (place = -1): string => headers[place] ?? '';
  const saysTask = [...keysOf(TASK_WORDS)].some(
    (word) => headerAt(id).includes(word) || headerAt(title).includes(word),
  );
  const titleMeaning = meaningOf(visibleText(table.header.cells[title ?? -1] ?? ''), vocabulary).meaning;
  const isPlan = dependsOn !== undefined || (saysTask && id !== undefined);

  const subject = headers.find(
    (_, place) => place !== status && !(place === id && meaningOf(headerAt(id) || '#', vocabulary).meaning),
  );
  const isAboutOtherThings = keysOf(FOREIGN_SUBJECTS).has(subject ?? '') && titleMeaning !== 'title';
  const isForeign = isAboutOtherThings || headers.some((header) => keysOf(FOREIGN_HEADERS).has(header));
  if ((isForeign && !isPlan) || isSummary(table, vocabulary) || isLegend(table, titleMeaning === 'title'))
    return undefined;

  const hasStatus =
    status !== undefined || done !== undefined || table.sectionStatus !== undefined || hasMarkedNames(table);
  if (!hasStatus)
    return title !== undefined && (isPlan || (saysTask && owner !== undefined)) ? 'lacks status' : undefined;
  if (isUnderForeignHeading(table) || isAboutOtherThings) return 'likely';
  if (isPlan || saysTask) return 'sure';
  if (id === undefined) return titleMeaning === 'title' && !othersHaveIds ? 'sure' : 'likely';
  return titleMeaning === undefined ? 'likely' : 'sure';
}

function isUnderForeignHeading({ headings: [heading = ''] }: Table): boolean {
  const words = fold(visibleText(heading))
    .replace(/^[\d\s.、一二三四五六七八九十]+/, '')
    .replace('&', 'and');
  return keysOf(FOREIGN_HEADINGS).has(wordKey(words.replace(/\(.*/, '')));
}

/** A table that counts tasks, under headers such as "Tasks", "Done" and "Open". */
function isSummary(table: TaskTable, { statuses }: Vocabulary): boolean {
  const isCount = (place = -1): boolean =>
    table.rows.length > 0 && table.rows.every(({ cells }) => /^(?:[\d/ ]+|-)$/.test(visibleText(cells[place] ?? '')));
  const isCountedStatus = (cell: string, place: number): boolean => statuses.has(keyOf(cell)) && isCount(place);
  const countsTasks = (cell: string, place: number): boolean =>
    place > 0 && /^tasks$/.test(keyOf(cell)) && isCount(place);
  return (
    table.columns.dependsOn === undefined &&
    table.header.cells.some((cell, place) => isCountedStatus(cell, place) || countsTasks(cell, place))
  );
}

/** Each status once, with a few words on it. */
function isLegend({ columns, rows, header }: TaskTable, hasNamedTitle: boolean): boolean {
  if (columns.id !== undefined || columns.status === undefined || columns.status > 1 || hasNamedTitle) return false;
  const { status, title = Infinity } = columns;
  return (
    status < title &&
    header.cells.length <= 3 &&
    new Set(rows.map(({ cells }) => cells[status]?.trim())).size === rows.length
  );
}

function hasMarkedNames({ columns, rows }: TaskTable): boolean {
  const isMarked = (cell = ''): boolean => statusOfMark(markIn(cell.trim().slice(0, 4)) ?? '') !== undefined;
  return rows.some(({ cells }) => isMarked(cells[columns.id ?? -1]) || isMarked(cells[columns.title ?? -1]));
}

/** A log leads with dates, or has no titles, and speaks of tasks that other tables list. */
function withoutLogs(tables: readonly TaskTable[]): TaskTable[] {
  const leadsWithDate = ({ columns, rows }: TaskTable): boolean =>
    columns.updated === 0 || /^\W*\d{4}[-/.年]\d/.test(rows[0]?.cells[0] ?? '');
  const mayBeLog = (table: TaskTable): boolean =>
    leadsWithDate(table) ||
    (table.columns.dependsOn === undefined &&
      wordKey(table.header.cells[table.columns.title ?? -1] ?? '说明') === '说明');
  const lists = tables.filter((table) => !mayBeLog(table));
  if (lists.length === 0 || lists.length === tables.length) return [...tables];

  const namesIn = ({ columns, rows }: TaskTable): string[] =>
    rows.map(
      ({ cells }) => nameKey(visibleText(cells[columns.id ?? columns.title ?? 0] ?? '')).split(/[\s:,]/)[0] ?? '',
    );
  const listed = new Set(lists.flatMap(namesIn));
  const isLog = (table: TaskTable): boolean =>
    namesIn(table).some((name) => listed.has(name)) || (leadsWithDate(table) && table.columns.id === undefined);
  return tables.filter((table) => !mayBeLog(table) || !isLog(table));
}
