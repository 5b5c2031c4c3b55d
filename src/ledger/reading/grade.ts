import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { fold, wordKey } from '../vocabulary/fold';
import {
  DOUBTFUL_HEADERS,
  EXAMPLE_HEADINGS,
  FOREIGN_HEADERS,
  FOREIGN_HEADINGS,
  FOREIGN_SUBJECTS,
  GROUP_SUBJECTS,
  TASK_WORDS,
} from '../vocabulary/headers';
import { keyOf, keysOf, type Vocabulary } from '../vocabulary/vocabulary';
import { hasStatusColumn, meaningOf, type TaskTable } from './columns';
import { markIn, statusOfMark } from './status';

/** How surely a table holds tasks, from the best. A note's ledger is its tables of the best grade that it has. */
export const GRADES = ['sure', 'likely', 'possible', 'doubtful', 'lacks status'] as const;

/** Undefined for a table that holds no tasks. */
export function gradeOf(table: TaskTable, vocabulary: Vocabulary): (typeof GRADES)[number] | undefined {
  const { id, title, status, dependsOn, owner } = table.columns;
  if (id === undefined && title === undefined) return undefined;
  const headers = table.header.cells.map(visibleText);
  const isAmong = (words: string, place = -1): boolean => keysOf(words).has(wordKey(headers[place] ?? ''));
  const meaningAt = (place = -1): string | undefined => meaningOf(headers[place] ?? '', vocabulary).meaning;

  const nameHeaders = wordKey(`${headers[id ?? -1] ?? ''} ${headers[title ?? -1] ?? ''}`);
  const saysTask = [...keysOf(TASK_WORDS)].some((word) => nameHeaders.includes(word));
  const isPlan = dependsOn !== undefined || (saysTask && id !== undefined);
  const hasNamedTitle = meaningAt(title) === 'title';
  const subject = headers.findIndex((_, place) => place !== status && meaningAt(place) !== 'id');
  const isAboutOtherThings = !hasNamedTitle && isAmong(FOREIGN_SUBJECTS, subject);
  const isForeign = isAboutOtherThings || headers.some((_, place) => isAmong(FOREIGN_HEADERS, place));
  if ((isForeign && !isPlan) || isSummary(table, vocabulary) || (!hasNamedTitle && isLegend(table))) return undefined;

  if (!hasStatusColumn(table) && table.sectionStatus === undefined && !hasMarkedNames(table)) {
    return title !== undefined && (isPlan || (saysTask && owner !== undefined)) ? 'lacks status' : undefined;
  }
  const isAboutGroups = !saysTask && (isAmong(GROUP_SUBJECTS, title) || (!hasNamedTitle && isAmong(GROUP_SUBJECTS, 0)));
  if (isAboutOtherThings || isAboutGroups) return 'possible';
  if (isUnderHeading(table, EXAMPLE_HEADINGS)) return 'doubtful';
  if (isPlan || saysTask) return 'sure';
  if (isUnderHeading(table, FOREIGN_HEADINGS)) return 'doubtful';
  if (headers.some((_, place) => isAmong(DOUBTFUL_HEADERS, place))) return 'likely';
  if (id !== undefined && meaningAt(title) !== undefined) return hasStatusColumn(table) ? 'sure' : 'likely';
  return hasNamedTitle || id !== undefined ? 'likely' : 'possible';
}

/** Whether the nearest heading, without its number and remark, is one of these. */
export function isUnderHeading({ headings: [heading = ''] }: Table, list: string): boolean {
  const words = fold(heading).replace(/^[\d\s.、一二三四五六七八九十]+|\(.*/g, '');
  return keysOf(list).has(wordKey(words.replace('&', 'and')));
}

/** A table that counts tasks, under headers such as "Tasks", "Done" and "Open". */
function isSummary({ columns, header, rows }: TaskTable, { statuses }: Vocabulary): boolean {
  if (columns.dependsOn !== undefined || rows.length === 0) return false;
  const isCounted = (key: string, place: number): boolean =>
    place > 0 && (statuses.has(key) || /^tasks$|^任务$/.test(key));
  const holdsCounts = (place: number): boolean => {
    const cells = rows.map((row) => visibleText(row.cells[place] ?? ''));
    return cells.every((cell) => /^(?:\d+(?: ?\/ ?\d+)?|-)$/.test(cell)) && cells.some((cell) => cell !== '-');
  };
  return header.cells.some((cell, place) => !cell.includes('%') && isCounted(keyOf(cell), place) && holdsCounts(place));
}

/** Each status once, with a few words on it. */
export function isLegend({ columns: { id, status, title = Infinity }, rows, header }: TaskTable): boolean {
  if (id !== undefined || status === undefined || status > title || header.cells.length > 3) return false;
  return new Set(rows.map(({ cells }) => cells[status]?.trim())).size === rows.length;
}

function hasMarkedNames({ columns, rows }: TaskTable): boolean {
  const isMarked = (cell = ''): boolean => statusOfMark(markIn(cell.trim().slice(0, 4)) ?? '') !== undefined;
  return rows.some(({ cells }) => isMarked(cells[columns.id ?? -1]) || isMarked(cells[columns.title ?? -1]));
}
