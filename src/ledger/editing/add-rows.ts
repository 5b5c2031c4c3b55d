import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../ledger';
import { escapeCellKeepingLinks, visibleText } from '../markdown/cell-text';
import { lineEnd } from '../markdown/cells';
import { lastLineOf } from '../markdown/tables';
import { hasStatusColumn, type TaskTable } from '../reading/columns';
import { nameKey } from '../reading/ids';
import { isForPeople } from '../reading/owner';
import { cellOf } from '../reading/rows';
import type { NewTask } from '../task';
import type { Column } from '../vocabulary/headers';
import type { KnownStatus } from '../vocabulary/statuses';
import { saysNothing } from '../vocabulary/vocabulary';
import { textCells, withDependencies } from './new-cells';
import { idMaker, type IsRetired } from './new-ids';
import { editedLine, locate, type RowCells } from './set-cells';
import { dateFor, markedName, statusColumnOf } from './set-status';
import { ownerSpelling, statusSpeller } from './spelling';
import { insertAfter, lineEndOf, newRow } from './splice';

export interface Addition {
  readonly text: string;
  /** The new tasks' ids, in the order given. */
  readonly ids: readonly string[];
}

/** The note with new rows after the last task of the table where open work goes. */
export function addRows(ledger: Ledger, tasks: readonly NewTask[], now: Date, isRetired?: IsRetired): Addition {
  const table = tableForNewRows(ledger);
  const { rows, ids } = writeRows(ledger, table, tasks, {}, now, isRetired);
  const last = ledger.rows.findLast((place) => place.table === table)?.row.index ?? lastLineOf({ ...table, rows: [] });
  const lines = [...ledger.lines];
  insertAfter(lines, last, rows);
  return { text: lines.join(''), ids };
}

/** The note with a task's parts in rows above it. They need what it needs, and it needs them. */
export function splitRowInto(
  ledger: Ledger,
  name: string,
  parts: readonly NewTask[],
  now: Date,
  isRetired?: IsRetired,
): Addition {
  const parent = locate(ledger, name);
  const { table, row, task } = parent;
  const copied = (column: Column): string => cellOf(parent, column).trim();
  const inherited = {
    module: copied('module'),
    priority: copied('priority'),
    owner: task.forAgent ? copied('owner') : '',
  };
  const needed = (ledger.needs[ledger.names.find(name) ?? -1] ?? []).map((position) => ledger.names.idAt(position));
  const tasks = parts.map((part) => {
    const own = (part.dependsOn ?? []).filter((other) => ledger.find(other) !== task);
    return { ...part, dependsOn: [...new Set([...needed, ...own])] };
  });
  const { rows, ids } = writeRows(ledger, table, tasks, inherited, now, isRetired);
  const edited = editedLine(ledger, parent, withDependencies(ledger, parent, ids));
  const end = lineEnd(edited) || lineEndOf(ledger.lines);
  return { text: ledger.lines.with(row.index, [...rows, edited].join(end)).join(''), ids };
}

/** The last table for work that is to do, of those with the most telling columns. */
function tableForNewRows({ tables }: Ledger): TaskTable {
  const open = tables
    .filter((table) => !isForPeople(table))
    .filter(
      ({ sectionStatus = 'todo', columns }) =>
        sectionStatus === 'todo' || (sectionStatus === 'running' && columns.status !== undefined),
    );
  const named = open.filter(({ columns }) => columns.id !== undefined && columns.title !== undefined);
  const toDo = (candidates: readonly TaskTable[]): TaskTable | undefined =>
    candidates.find(({ sectionStatus }) => sectionStatus === 'todo');
  return (toDo(named) ?? named.at(-1) ?? toDo(open) ?? open.at(-1) ?? tables[0]) as TaskTable;
}

function writeRows(
  ledger: Ledger,
  table: TaskTable,
  tasks: readonly NewTask[],
  inherited: RowCells,
  now: Date,
  isRetired: IsRetired = () => false,
): { rows: string[]; ids: string[] } {
  const { columns } = table;
  const nextId = columns.id === undefined ? undefined : idMaker(ledger, table, isRetired);
  const ids = tasks.map(checkedTitle).map((title) => nextId?.() ?? nameFromTitle(title));
  checkFree(ledger, ids);
  const idsByTitle = new Map(tasks.map(({ title }, index) => [nameKey(title), ids[index]]));
  const spell = statusSpeller(ledger, table);
  const statusColumn = statusColumnOf(table);

  const rows = tasks.map((task, index) => {
    const dependsOn = (task.dependsOn ?? []).map(
      (name) => idsByTitle.get(nameKey(name)) ?? ledger.find(name)?.id ?? name,
    );
    const cells = textCells(ledger, table, { ...task, dependsOn }, ids[index] ?? '');
    for (const [column, markdown] of Object.entries(inherited) as [Column, string][])
      if (markdown) cells[column] ??= markdown;
    if (task.owner === 'person' || !cells.owner) cells.owner = ownerSpelling(ledger, task.owner ?? 'agent');
    if (columns.updated !== undefined) cells.updated = dateFor(undefined, table, now);

    const status = statusOfNew(task, table);
    if (hasStatusColumn(table)) cells[statusColumn] = spell(status);
    else if (status !== table.sectionStatus)
      cells[statusColumn] = markedName(ledger, cells[statusColumn] ?? '', status);
    // The title comes last, since it wins a column that it shares with the id or the module.
    const entries = [...Object.entries(cells), ['title', cells.title]] as [Column, string][];
    return newRow(ledger.lines, table, new Map(entries.map(([column, markdown]) => [columns[column] ?? -1, markdown])));
  });
  return { rows, ids };
}

/** With no owner column every row to do is an agent's, so a person's row is made to wait for them. */
function statusOfNew({ status = 'todo', owner }: NewTask, { columns }: TaskTable): KnownStatus {
  const isForPerson = owner === 'person' && columns.owner === undefined && status === 'todo';
  return status === 'unknown' || isForPerson ? 'review' : status;
}

function checkedTitle({ title }: NewTask): string {
  if (!saysNothing(title.trim())) return title;
  throw new InputError(
    phrase('A task needs a title.', '任务需要一个标题。'),
    phrase('Say what is to be done.', '请写明要做什么。'),
  );
}

function nameFromTitle(title: string): string {
  return visibleText(escapeCellKeepingLinks(title)).split('\n')[0]?.trim() ?? '';
}

function checkFree({ names }: Ledger, ids: readonly string[]): void {
  const taken = ids.find((id, index) => names.exactly(id) !== undefined || ids.indexOf(id) !== index);
  if (taken === undefined) return;
  throw new InputError(
    phrase(`There is a task called "${taken}" already.`, `已经有名为 "${taken}" 的任务。`),
    phrase('This ledger has no ids, so each title must differ.', '这份台账没有编号，所以标题不能重复。'),
  );
}
