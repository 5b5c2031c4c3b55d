import { visibleText } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import { lastLineOf, type Table } from '../markdown/tables';
import { wordKey } from '../vocabulary/fold';
import { PLACEHOLDER_HEADER, type Column } from '../vocabulary/headers';
import type { Vocabulary } from '../vocabulary/vocabulary';
import { meaningOf } from './columns';

const ROWS_ABOVE_HEADER = 3;

/**
 * The tables as their writers meant them. A rule of dashes between rows starts no new table, and under the blank
 * or made-up header that a spreadsheet exports, one of the first rows is the header.
 */
export function mendTables(tables: readonly Table[], vocabulary: Vocabulary): Table[] {
  const mended: (Table & { rows: Row[] })[] = [];
  for (const [index, table] of tables.entries()) {
    const { header, rows } = table;
    const above = mended.at(-1);
    const headerAt = realHeaderAt(table, vocabulary);
    if (above && runsOnFrom(tables[index - 1] as Table, header) && meaningsIn(header, vocabulary).length < 2) {
      for (const row of [header, ...rows]) above.rows.push(row);
    } else if (headerAt !== -1) {
      mended.push({ ...table, blankHeader: header, header: rows[headerAt] as Row, rows: rows.slice(headerAt + 1) });
    } else mended.push({ ...table, rows: [...rows] });
  }
  return mended;
}

/** Which of the rows is the header. -1 where the table's own is. */
function realHeaderAt({ header, rows }: Table, vocabulary: Vocabulary): number {
  const named = header.cells.filter((cell) => !PLACEHOLDER_HEADER.test(wordKey(cell))).length;
  if (named === header.cells.length && named > 1) return -1;
  return rows.slice(0, ROWS_ABOVE_HEADER + 1).findIndex((row) => {
    const meanings = meaningsIn(row, vocabulary);
    if (row.cells.some((cell) => /^\s*[a-z]+-?\d+\s*$/i.test(cell))) return false;
    // One cell may hold the sheet's title. More are merged cells, each over a group of columns.
    if (named < 2) return meanings.length >= 2;
    return meanings.includes('status') && meanings.length > Math.max(meaningsIn(header, vocabulary).length, 2);
  });
}

function meaningsIn({ cells }: Row, vocabulary: Vocabulary): Column[] {
  return cells.flatMap((cell) => meaningOf(visibleText(cell), vocabulary).meaning ?? []);
}

function runsOnFrom(table: Table, next: Row): boolean {
  return next.index === lastLineOf(table) + 1 && next.cells.length === table.header.cells.length;
}
