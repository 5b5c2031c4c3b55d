// Marks the tables that Obsidian draws, in Reading view and Live Preview. Rows are known by their text, not their place.
import { paced } from '../../common/pace';
import { say } from '../ui/words';
import { cellKey, type LedgerOutline, type OutlineRow, type OutlineTable } from './outline';
import { STATUS_LOOKS } from './statuses';

export type CellKind = 'status' | 'dependsOn';

/** Live Preview's own element inside each cell. A cell that is being edited has a second one, with an editor in it. */
const WRAPPER = '.table-cell-wrapper';

export async function markTables(root: HTMLElement, outline: LedgerOutline): Promise<void> {
  for (const element of root.querySelectorAll('table')) {
    const [header, ...body] = element.rows;
    const key = [...(header?.cells ?? [])].map(keyOf).join('');
    const tables = outline.tables.filter((table) => table.key === key);
    const rows = new Map<string, OutlineRow>();
    for (const table of tables) await paced(table.rows, (row) => void rows.set(row.key, row));
    if (tables[0]) await paced(body, rowMarker(outline, tables[0].columns, rows));
  }
}

/** The id of the task in whose drawn row an element is. */
export function taskAround(element: Element | null): string | undefined {
  return element?.closest<HTMLElement>('[data-reins-task]')?.dataset.reinsTask;
}

export function cellKindAround(element: Element | null): CellKind | undefined {
  return element?.closest<HTMLElement>('[data-reins-cell]')?.dataset.reinsCell as CellKind | undefined;
}

function rowMarker(
  outline: LedgerOutline,
  columns: OutlineTable['columns'],
  rows: ReadonlyMap<string, OutlineRow>,
): (element: HTMLTableRowElement) => void {
  const spellings = new Map(outline.spellings);
  return (element) => {
    const [name, status, dependsOn] = [columns.name, columns.status, columns.dependsOn].map(
      (place) => element.cells[place ?? -1],
    );
    const row = name && rows.get(keyOf(name));
    const problem = row && outline.problems[row.line];
    const meaning = status && spellings.get(keyOf(status));
    element.toggleClass('reins-faulty', problem !== undefined);
    setData(element, 'reinsTask', row?.id);
    setData(element.cells[columns.text], 'reinsProblem', problem && say(problem));
    setData(dependsOn, 'reinsCell', 'dependsOn');
    setData(status, 'reinsCell', 'status');
    setData(status, 'reinsTone', meaning && STATUS_LOOKS[meaning].tone);
    if (status && meaning) wrapForBadge(status);
  };
}

function keyOf(cell: HTMLElement): string {
  return cellKey((cell.querySelector(WRAPPER) ?? cell).textContent ?? '');
}

/** The editor watches its DOM, so nothing is written that is already there. */
function setData(element: HTMLElement | undefined, name: string, value: string | undefined): void {
  if (!element || element.dataset[name] === value) return;
  if (value === undefined) delete element.dataset[name];
  else element.dataset[name] = value;
}

function wrapForBadge(cell: HTMLElement): void {
  if (cell.querySelector(`${WRAPPER}, .reins-cell`)) return;
  const content = [...cell.childNodes];
  cell.createSpan({ cls: 'reins-cell' }).append(...content);
}
