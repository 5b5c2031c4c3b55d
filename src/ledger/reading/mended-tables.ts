import { visibleText } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import { lastLineOf, type Table } from '../markdown/tables';
import type { Vocabulary } from '../vocabulary/vocabulary';
import { meaningOf } from './columns';

/**
 * The tables as their writers meant them. A rule of dashes between rows starts no new table, and under the blank
 * header that a spreadsheet exports, the first row is the header.
 */
export function mendTables(tables: readonly Table[], vocabulary: Vocabulary): Table[] {
  const isHeader = ({ cells }: Row): boolean =>
    cells.filter((cell) => meaningOf(visibleText(cell), vocabulary).meaning).length >= 2;
  const mended: (Table & { rows: Row[] })[] = [];
  for (const [index, table] of tables.entries()) {
    const { header, rows } = table;
    const [above, first] = [mended.at(-1), rows[0]];
    if (above && runsOnFrom(tables[index - 1] as Table, header) && !isHeader(header)) {
      for (const row of [header, ...rows]) above.rows.push(row);
    } else if (first && header.cells.filter((cell) => cell.trim()).length < 2 && isHeader(first)) {
      mended.push({ ...table, blankHeader: header, header: first, rows: rows.slice(1) });
    } else mended.push({ ...table, rows: [...rows] });
  }
  return mended;
}

function runsOnFrom(table: Table, next: Row): boolean {
  return next.index === lastLineOf(table) + 1 && next.cells.length === table.header.cells.length;
}
