import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../ledger';
import { escapeCell } from '../markdown/cell-text';
import { cellOf, type TaskRow } from '../reading/rows';
import type { Task } from '../task';
import { NEW_HEADERS, type Column } from '../vocabulary/headers';
import { saysNothing } from '../vocabulary/vocabulary';
import { ownerSpelling } from './spelling';
import { withCells } from './splice';

/** Markdown for some of a row's cells. */
export type RowCells = Partial<Record<Column, string>>;

export interface Located extends TaskRow {
  readonly task: Task;
}

/** The one row of this name. Throws where there is none, or where editing it would be a guess. */
export function locate(ledger: Ledger, name: string): Located {
  const refusal = refusalToEdit(ledger, name);
  if (refusal) throw refusal;
  const position = ledger.names.find(name) ?? -1;
  return { ...(ledger.rows[position] as TaskRow), task: ledger.tasks[position] as Task };
}

export function isEditable(ledger: Ledger, name: string): boolean {
  return refusalToEdit(ledger, name) === undefined;
}

/** The note with this text in one cell, after what that says already. The text stays text, whatever it holds. */
export function addToCell(ledger: Ledger, name: string, column: Column, text: string): string {
  const located = locate(ledger, name);
  const written = cellOf(located, column).trim();
  const kept = saysNothing(written) ? '' : `${written}<br>`;
  return setMarkdown(ledger, located, { [column]: kept + escapeCell(text) });
}

export function giveToAgent(ledger: Ledger, name: string): string {
  const located = locate(ledger, name);
  return located.task.forAgent ? ledger.text : setMarkdown(ledger, located, { owner: ownerSpelling(ledger, 'agent') });
}

export function setMarkdown(ledger: Ledger, place: TaskRow, cells: RowCells): string {
  return ledger.lines.with(place.row.index, editedLine(ledger, place, cells)).join('');
}

export function editedLine({ lines }: Ledger, place: TaskRow, cells: RowCells): string {
  const { table, row } = place;
  const changed = new Map<number, string>();
  for (const [column, markdown] of Object.entries(cells) as [Column, string][]) {
    const at = table.columns[column];
    if (at === undefined) throw noSuchColumn(column, row.index + 1);
    if (markdown !== cellOf(place, column).trim()) changed.set(at, markdown);
  }
  const line = lines[row.index] ?? '';
  return changed.size === 0 ? line : withCells(line, table, row, changed);
}

export function noSuchTask(name: string): InputError {
  return new InputError(
    phrase(`The ledger has no task "${name}".`, `台账里没有任务 "${name}"。`),
    phrase('"reins list" shows the ids.', '可用 "reins list" 查看编号。'),
  );
}

function noSuchColumn(column: Column, line: number): InputError {
  const command = `reins columns ${column}`;
  return new InputError(
    phrase(`The table at line ${line} has no ${column} column.`, `第 ${line} 行所在的表格没有 ${column} 列。`),
    column in NEW_HEADERS ? phrase(`"${command}" adds one.`, `可运行 "${command}" 添加。`) : undefined,
  );
}

function refusalToEdit(ledger: Ledger, name: string): InputError | undefined {
  const position = ledger.names.find(name) ?? -1;
  const [task, place] = [ledger.at(position), ledger.rows[position]];
  if (!task) return noSuchTask(name);
  if (!place) {
    return new InputError(
      phrase(`${task.id} is archived.`, `${task.id} 已归档。`),
      phrase('To change it, move its row back into the ledger.', '要修改它，请先把这一行移回台账。'),
    );
  }
  const isRepeated = ledger.names.repeated.has(position) && ledger.names.exactly(name) === position;
  const isRagged = place.row.cells.length !== place.table.header.cells.length;
  const mayBeShifted = isRagged && task.status === 'unknown' && cellOf(place, 'status').trim() !== '';
  const fault = isRepeated || mayBeShifted ? ledger.faults.get(position) : undefined;
  return fault && new InputError(phrase(`Line ${task.line}: ${fault.en}`, `第 ${task.line} 行：${fault.zh}`));
}
