import { withLookups, type Ledger } from '../ledger';
import { splitRow } from '../markdown/cells';
import { remarksOf } from './dependencies';
import { groupCellOf } from './groups';
import { cellOf, type TaskRow } from './rows';

/** Undefined unless each changed line is a sound row whose change cannot touch any other task. */
export function readChangedRows(text: string, lines: readonly string[], previous: Ledger): Ledger | undefined {
  if (lines.length !== previous.lines.length) return undefined;
  const [tasks, rows] = [[...previous.tasks], [...previous.rows]];
  let position = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (line === previous.lines[index]) continue;
    while ((rows[position]?.row.index ?? Infinity) < index) position++;
    const [before, task] = [rows[position], tasks[position]];
    if (before?.row.index !== index || !task || task.status === 'unknown' || line.includes('-->')) return undefined;
    const row = splitRow(line, index, before.table.header.cells.length);
    const after = previous.reader.read(before.table, row, before.sectionStatus);
    if (!after || after.draft.status === 'unknown' || linkage(after.place) !== linkage(before)) return undefined;
    tasks[position] = { ...after.draft, dependsOn: task.dependsOn };
    rows[position] = after.place;
  }
  return withLookups({ ...previous, text, lines, tasks, rows });
}

/** All of a row that its name, its dependencies and its problems follow from. */
function linkage(place: TaskRow): string {
  const { start, cells, hasBarePipe } = place.row;
  const linking = (['id', 'title'] as const).map((column) => cellOf(place, column));
  return [
    start,
    cells.length,
    hasBarePipe,
    remarksOf(place),
    groupCellOf(place),
    ...place.table.dependencyPlaces.map((at) => cells[at]),
    ...place.table.blockingPlaces.map((at) => cells[at]),
    ...linking,
  ].join('\n');
}
