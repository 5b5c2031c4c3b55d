import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../ledger';
import { escapeCell, unstruckText } from '../markdown/cell-text';
import { lineEnd, marginOf } from '../markdown/cells';
import { lastLineOf } from '../markdown/tables';
import { memo } from '../memo';
import { hasStatusColumn, type TaskTable } from '../reading/columns';
import { withoutStatusMark } from '../reading/row-names';
import { cellOf, isResolvedAsDropped, statusCellOf, type TaskRow } from '../reading/rows';
import { STATUSES, type Status } from '../task';
import type { Column } from '../vocabulary/headers';
import type { KnownStatus } from '../vocabulary/statuses';
import { keyOf } from '../vocabulary/vocabulary';
import { datedCell } from './dates';
import { editedLine, locate, setMarkdown, type Located, type RowCells } from './set-cells';
import { KNOWN_STATUSES, markFor, statusSpeller, statusWords } from './spelling';
import { insertAfter } from './splice';
import { restated, splitStatus } from './status-cell';

export interface StatusChange {
  readonly id: string;
  readonly status: Status;
  /** What to write, in place of the ledger's commonest spelling of the status. */
  readonly markdown?: string;
  /** What to write in place of today's date. */
  readonly date?: string;
}

/** The Markdown of the cells that a change of status writes. Where no column holds the status, its name stands in. */
export type StatusCells = Record<string, string>;

const SAMPLED_DATES = 50;

/** What a person means by a status's name or by the ledger's own word for it. */
export function parseStatus(ledger: Ledger, word: string): Pick<StatusChange, 'status' | 'markdown'> {
  const named = STATUSES.find((name) => name === word.trim().toLowerCase());
  if (named) return { status: named };
  const status = ledger.reader.statusOfCell(word);
  if (status) {
    const own = ledger.rows.find((row) => unstruckText(cellOf(row, 'status')) === word.trim());
    const hasRemark = !ledger.reader.vocabulary.statuses.has(keyOf(word)) && /\p{L}{2}/u.test(word);
    const spelled = own && splitStatus(cellOf(own, 'status').trim(), ledger.reader);
    if (spelled && !hasRemark) return { status, markdown: spelled.stated };
    return hasRemark ? { status, markdown: escapeCell(word) } : { status };
  }
  const [names, own] = [KNOWN_STATUSES.join(', '), Object.values(statusWords(ledger)).join(', ')];
  throw new InputError(
    phrase(`"${word}" is not a status.`, `"${word}" 不是一种状态。`),
    phrase(`Use one of ${names}, or this ledger's words: ${own}.`, `可用 ${names}，或这份台账的写法：${own}。`),
  );
}

/** The note with these statuses, each changed row dated. A row that has its status already is left as it is. */
export function setStatuses(ledger: Ledger, changes: readonly StatusChange[], now: Date): string {
  const lines = [...ledger.lines];
  const spellerOf = memo((table: TaskTable) => statusSpeller(ledger, table));
  const moves = new Map<number, TaskTable>();
  for (const { id, status, markdown, date } of changes) {
    const located = locate(ledger, id);
    const { task, table, row } = located;
    const column = statusColumnOf(table);
    const cell = cellOf(located, column).trim();
    if (task.status === status && (markdown === undefined || says(cell, markdown, ledger))) continue;

    const cells: RowCells =
      table.columns.updated === undefined ? {} : { updated: date ?? dateFor(located, table, now) };
    if (hasStatusColumn(table)) {
      const spelled = markdown ?? (status === 'unknown' ? '?' : spellerOf(table)(status));
      cells[column] = restated(cell, status, spelled, ledger.reader);
      if (status === 'done' && isResolvedAsDropped(located, ledger.reader.vocabulary))
        cells.resolution = `~~${cellOf(located, 'resolution').trim()}~~`;
    } else if (status !== 'unknown') {
      const home = sectionFor(ledger, located, status);
      cells[column] = markedName(ledger, cell, home ? undefined : status);
      if (home && home !== table) moves.set(row.index, home);
    }
    lines[row.index] = editedLine(ledger, located, cells);
  }
  return withRowsMoved(lines, moves).join('');
}

export function statusCells(ledger: Ledger, name: string): StatusCells {
  const located = locate(ledger, name);
  const { columns } = located.table;
  return {
    status: hasStatusColumn(located.table) ? statusCellOf(located).trim() : located.task.status,
    ...(columns.updated === undefined ? {} : { updated: cellOf(located, 'updated').trim() }),
  };
}

/** The note with the row's status and date as `statusCells` gave them. */
export function restoreCells(ledger: Ledger, name: string, saved: StatusCells): string {
  const located = locate(ledger, name);
  const { table } = located;
  const dated = saved.updated === undefined || table.columns.updated === undefined ? {} : { updated: saved.updated };
  if (hasStatusColumn(table))
    return setMarkdown(ledger, located, { ...dated, [statusColumnOf(table)]: saved.status ?? '' });
  const status = KNOWN_STATUSES.find((known) => known === saved.status) ?? located.task.status;
  return setStatuses(ledger, [{ id: name, status, date: dated.updated }], new Date());
}

export function dateFor(place: TaskRow | undefined, table: TaskTable, now: Date): string {
  const column = table.rows.slice(-SAMPLED_DATES).map((row) => cellOf({ table, row }, 'updated'));
  return datedCell(place ? cellOf(place, 'updated').trim() : '', column.reverse(), now);
}

/** With no column of its own, a status is a mark in front of the task's name. */
export function statusColumnOf({ columns }: TaskTable): Column {
  return (['status', 'done', 'title'] as const).find((column) => columns[column] !== undefined) ?? 'id';
}

export function markedName(ledger: Ledger, cell: string, status: KnownStatus | undefined): string {
  const name = withoutStatusMark(cell.trim());
  return status ? `${markFor(status, /^\s*\[.\]/.test(cell), ledger)} ${name}` : name;
}

function says(cell: string, markdown: string, { reader }: Ledger): boolean {
  return [cell, splitStatus(cell, reader)?.stated ?? cell].map(unstruckText).includes(unstruckText(markdown));
}

/** The table, with the same columns, under the heading for this status. */
function sectionFor({ tables }: Ledger, { table, sectionStatus }: Located, status: KnownStatus): TaskTable | undefined {
  if (sectionStatus === status) return table;
  return tables.find(
    (other) => other !== table && other.sectionStatus === status && other.signature === table.signature,
  );
}

function withRowsMoved(lines: string[], moves: ReadonlyMap<number, TaskTable>): string[] {
  const moved = [...moves].map(([index, home]) => ({ line: lines[index] ?? '', home }));
  for (const index of moves.keys()) lines[index] = '';
  for (const { line, home } of moved) {
    const last = lastLineOf({ ...home, rows: home.rows.filter(({ index }) => !moves.has(index)) });
    const margin = marginOf(lines[last] ?? '');
    insertAfter(lines, last, [margin + line.slice(marginOf(line).length, line.length - lineEnd(line).length)]);
  }
  return lines;
}
