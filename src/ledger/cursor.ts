import { cellSpan, splitRow } from './markdown/cells';
import type { Column } from './vocabulary/headers';
import type { TaskTable } from './reading/columns';

/** A cell's content, without its padding, by offsets in its line. An empty cell has `from` equal to `to`. */
export interface CellRange {
  readonly from: number;
  readonly to: number;
}

/** Where each known cell of one of this table's rows lies. It takes the line as it is now, so it holds while one types. */
export function cellRanges({ header, columns }: TaskTable, line: string): Partial<Record<Column, CellRange>> {
  const row = splitRow(line, 0, header.cells.length);
  const ranges = Object.entries(columns).flatMap(([column, place]) => {
    const cell = row.cells[place];
    if (cell === undefined) return [];
    const padding = cell.trim() === '' ? Math.min(cell.length, 1) : cell.length - cell.trimStart().length;
    const from = cellSpan(row, place).from + padding;
    return [[column, { from, to: from + cell.trim().length }] as const];
  });
  return Object.fromEntries(ranges);
}
