import { giveWay, paced } from '../../common/pace';
import { joinPhrases, verbatim, type Phrase } from '../../i18n/phrase';
import { statusWords } from '../../ledger/editing/spelling';
import { visibleText } from '../../ledger/markdown/cell-text';
import type { Ledger } from '../../ledger/read';
import type { TaskTable } from '../../ledger/reading/columns';
import type { Status } from '../../ledger/task';
import { cellKey, type LedgerOutline, type OutlineRow, type OutlineTable } from '../ledger/outline';

export async function outlineOf(ledger: Ledger): Promise<LedgerOutline> {
  // On a long ledger, the reading before this has held the window for a while already.
  await giveWay();
  const rowsOf = new Map(ledger.tables.map((table) => [table, [] as OutlineRow[]]));
  const spellings = new Map<string, Status>();
  await paced(ledger.rows.entries(), ([position, { table, row }]) => {
    const task = ledger.tasks[position];
    if (!task) return;
    const { id, title, status, line } = task;
    rowsOf.get(table)?.push({ key: keyOf(row.cells[nameColumn(table)]), line, id, title, status });
    const spelling = keyOf(row.cells[table.columns.status ?? -1]);
    if (spelling && (!spellings.has(spelling) || spellings.get(spelling) === 'unknown'))
      spellings.set(spelling, status);
  });
  await giveWay();

  const problems: Record<number, Phrase> = {};
  for (const { line, message } of ledger.problems) {
    problems[line] = problems[line] ? joinPhrases([problems[line], message], verbatim('\n')) : message;
  }
  const words = Object.entries(statusWords(ledger)).map(([status, word]) => ({ status: status as Status, word }));
  return {
    tables: [...rowsOf].map(([table, rows]) => tableOf(table, rows)),
    problems,
    spellings: [...spellings],
    words,
  };
}

function tableOf(table: TaskTable, rows: OutlineRow[]): OutlineTable {
  const {
    header,
    columns: { title, status, dependsOn },
  } = table;
  const name = nameColumn(table);
  return {
    key: header.cells.map(keyOf).join(''),
    line: header.index + 1,
    width: header.cells.length,
    columns: { name, text: title ?? name, status, dependsOn },
    rows,
  };
}

function nameColumn({ columns }: TaskTable): number {
  return columns.id ?? columns.title ?? 0;
}

function keyOf(cell = ''): string {
  return cellKey(visibleText(cell));
}
