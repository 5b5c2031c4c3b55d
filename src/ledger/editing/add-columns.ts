import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../ledger';
import { escapeCell } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import { meaningOf, type TaskTable } from '../reading/columns';
import { NEW_HEADERS, type NewColumn } from '../vocabulary/headers';
import { inLanguageOf, ownerSpelling, statusSpeller } from './spelling';
import { withNewCells } from './splice';

/** The columns that most help an agent, which set-up offers. */
const OFFERED_COLUMNS = ['description', 'dependsOn', 'acceptance'] as const satisfies NewColumn[];

/** The column that a person means by a name such as `dependencies` or `依赖`. */
export function columnNamed({ reader }: Ledger, name: string): NewColumn {
  const { meaning = '' } = meaningOf(name, reader.vocabulary);
  if (meaning in NEW_HEADERS) return meaning as NewColumn;
  const choices = Object.keys(NEW_HEADERS).join(', ');
  throw new InputError(
    phrase(`"${name}" is not a column that Reins can add.`, `"${name}" 不是 Reins 能添加的列。`),
    phrase(`Use one of: ${choices}.`, `可用的值：${choices}。`),
  );
}

/** Those of these columns that some table lacks. */
export function missingColumns({ tables }: Ledger, wanted: readonly NewColumn[] = OFFERED_COLUMNS): NewColumn[] {
  return wanted.filter((column) => tables.some((table) => lacks(table, column)));
}

/**
 * The note with these columns at the end of each table that lacks them. What their absence meant is written into
 * them, so that no task changes: its status, that it is an agent's, and what it waits for (`needs`, by position).
 */
export function addColumns(ledger: Ledger, wanted: readonly NewColumn[], needs: Ledger['needs']): string {
  const lines = [...ledger.lines];
  const positions = new Map(ledger.rows.map(({ row }, position) => [row, position]));
  const agent = ownerSpelling(ledger, 'agent');
  for (const table of ledger.tables) {
    const columns = [...new Set(wanted)].filter((column) => lacks(table, column));
    if (columns.length === 0) continue;
    const spell = statusSpeller(ledger, { ...table, columns: { status: 0 } });
    const contentOf = (column: NewColumn, position = -1): string => {
      const status = ledger.tasks[position]?.status;
      if (status === undefined) return '';
      if (column === 'status') return status === 'unknown' ? '' : spell(status);
      if (column === 'owner') return agent;
      return column === 'dependsOn'
        ? (needs[position] ?? []).map((other) => escapeCell(ledger.names.idAt(other))).join(', ')
        : '';
    };
    const extend = (row: Row, cellFor: (column: NewColumn) => string): void => {
      lines[row.index] = withNewCells(lines[row.index] ?? '', row, table.header.cells.length, columns.map(cellFor));
    };

    extend(table.header, (column) => ` ${inLanguageOf(table.header.cells.join(''), ledger, NEW_HEADERS[column])} `);
    if (table.blankHeader) extend(table.blankHeader, () => ' ');
    if (table.delimiter)
      extend(table.delimiter, () => (table.delimiter?.cells.at(-1)?.startsWith(' ') ? ' --- ' : '---'));
    for (const row of table.rows)
      extend(row, (column) => ` ${contentOf(column, positions.get(row))} `.replace(/^ +$/, ' '));
  }
  return lines.join('');
}

function lacks({ columns }: TaskTable, column: NewColumn): boolean {
  return columns[column] === undefined;
}
