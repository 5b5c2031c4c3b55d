import type { Ledger } from '../ledger';
import { escapeCell, escapeCellKeepingLinks, unstruckText } from '../markdown/cell-text';
import type { TaskTable } from '../reading/columns';
import { cellOf, type TaskRow } from '../reading/rows';
import type { NewTask } from '../task';
import { hasChinese } from '../vocabulary/fold';
import type { Column } from '../vocabulary/headers';
import { saysNothing } from '../vocabulary/vocabulary';
import type { RowCells } from './set-cells';
import { headersOf, inLanguageOf } from './spelling';

/** Text with no column of its own goes to the description, the notes or the title, so that none is lost. */
export function textCells(ledger: Ledger, table: TaskTable, task: NewTask, id: string): RowCells {
  const { columns } = table;
  const has = (column: Column): boolean =>
    columns[column] !== undefined && (column === 'title' || columns[column] !== columns.title);
  const cells: RowCells = { id: decoratedLike(ledger, table, id), title: escapeCellKeepingLinks(task.title) };
  const append = (column: Column, markdown: string): void =>
    void (cells[column] = [cells[column], markdown].filter(Boolean).join('<br>'));
  const spare = (['description', 'notes', 'title'] as const).find(has) ?? 'id';
  if (!has('title')) cells.id = `${cells.id} ${cells.title}`;
  if (columns.title === columns.id) cells.title = `${cells.id} ${cells.title}`;

  const label = inLanguageOf(headersOf(ledger), ledger, ['Acceptance: ', '验收：', '驗收：']);
  if (task.description) append(spare, escapeCellKeepingLinks(task.description));
  if (task.acceptance && has('acceptance')) cells.acceptance = escapeCellKeepingLinks(task.acceptance);
  else if (task.acceptance) append(spare, label + escapeCellKeepingLinks(task.acceptance));
  if (task.module) cells.module = escapeCell(task.module);
  if (task.workflow && has('workflow')) cells.workflow = escapeCell(task.workflow);
  else if (task.workflow) append(spare, escapeCell(`[workflow: ${task.workflow}]`));

  const { dependsOn = [] } = task;
  if (has('dependsOn')) cells.dependsOn = dependsOn.length > 0 ? listOf(table, dependsOn) : noneOf(table);
  else if (dependsOn.length > 0) cells[has('title') ? 'title' : 'id'] += dependencyRemark(ledger, table, dependsOn);
  return cells;
}

/** The cell that makes a row depend on these tasks too. */
export function withDependencies(ledger: Ledger, place: TaskRow, ids: readonly string[]): RowCells {
  const { table } = place;
  if (table.columns.dependsOn === undefined) {
    const column = table.columns.title === undefined ? 'id' : 'title';
    return { [column]: cellOf(place, column).trim() + dependencyRemark(ledger, table, ids) };
  }
  const cell = cellOf(place, 'dependsOn').trim();
  // "None, T5" would still say none.
  const [opening = ''] = unstruckText(cell).split(/[(（,，]/);
  const kept = saysNothing(opening.trim()) ? '' : cell + separatorOf(table);
  return { dependsOn: kept + listOf(table, ids) };
}

function dependencyRemark(ledger: Ledger, table: TaskTable, ids: readonly string[]): string {
  const lead = inLanguageOf(headersOf(ledger), ledger, ['depends on', '依赖', '依賴']);
  return hasChinese(lead) ? `（${lead} ${listOf(table, ids)}）` : ` (${lead} ${listOf(table, ids)})`;
}

function listOf(table: TaskTable, ids: readonly string[]): string {
  return ids.map(escapeCell).join(separatorOf(table));
}

function separatorOf(table: TaskTable): string {
  return table.rows.some((row) => cellOf({ table, row }, 'dependsOn').includes('、')) ? '、' : ', ';
}

function noneOf(table: TaskTable): string {
  const cells = table.rows.slice(0, 100).map((row) => cellOf({ table, row }, 'dependsOn').trim());
  return cells.find((cell) => cell !== '' && saysNothing(cell)) ?? '';
}

/** In bold or as code, where the last id is. */
function decoratedLike({ rows }: Ledger, table: TaskTable, id: string): string {
  const last = rows.findLast((place) => place.table === table);
  const [, wrapper = ''] = /^(\*\*|`)[\w.#-]+\1/.exec(last ? cellOf(last, 'id').trim() : '') ?? [];
  return wrapper + (wrapper === '`' ? id : escapeCell(id)) + wrapper;
}
