import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { wordKey } from '../vocabulary/fold';
import { keyOf, type Vocabulary } from '../vocabulary/vocabulary';
import { findColumns, type Columns, type TaskTable } from './columns';
import { gradeOf, GRADES, isLegend, isUnderForeignHeading } from './grade';
import { isIdLike, nameKey } from './ids';
import { statusOfHeading } from './status';

/** Tells the task tables from legends, risks, releases, summaries and logs. `known` are layouts that were settled before. */
export function chooseTaskTables(
  tables: readonly Table[],
  vocabulary: Vocabulary,
  known: readonly TaskTable[] = [],
): TaskTable[] {
  const graded = layOut(tables, vocabulary, known).map((table) => ({ table, grade: gradeOf(table, vocabulary) }));
  const best = GRADES.find((wanted) => graded.some(({ grade }) => grade === wanted));
  const chosen = graded.filter(({ grade }) => best && grade === best).map(({ table }) => table);
  const signatures = new Set([...chosen, ...known].map(({ signature }) => signature));
  const kept = graded.filter(({ table, grade }) => {
    const isSibling = signatures.has(table.signature) && grade !== 'doubtful';
    return grade !== undefined && (grade === best || isSibling);
  });
  return withoutLogs(kept.map(({ table }) => table));
}

/** Tables with the same headers have the same columns, which the longest of them shows best. */
export function layOut(
  tables: readonly Table[],
  vocabulary: Vocabulary,
  known: readonly TaskTable[] = [],
): TaskTable[] {
  const signatures = new Map(tables.map((table) => [table, table.header.cells.map(keyOf).join('|')]));
  const layouts = new Map<string | undefined, Columns>();
  for (const table of tables.toSorted((a, b) => b.rows.length - a.rows.length)) {
    const signature = signatures.get(table);
    if (layouts.has(signature)) continue;
    const settled = known.find((other) => other.signature === signature && other.rows.length > table.rows.length);
    layouts.set(signature, settled?.columns ?? findColumns(table, vocabulary));
  }
  return tables.map((table) => {
    const signature = signatures.get(table) ?? '';
    const sectionStatus = table.headings
      .map((heading, index) => (isTitleOfNote(table, index) ? undefined : statusOfHeading(heading, vocabulary)))
      .find(Boolean);
    return { ...table, signature, sectionStatus, columns: layouts.get(signature) ?? {} };
  });
}

/** A note called "TODO" says nothing of each of its sections. */
function isTitleOfNote({ headings }: Table, index: number): boolean {
  return index > 0 && index === headings.length - 1 && /todo|backlog|待办/.test(wordKey(headings[index] ?? ''));
}

/** A log or an overview speaks of tasks that other tables list. It leads with dates or statuses, or has no titles. */
function withoutLogs(tables: readonly TaskTable[]): TaskTable[] {
  const leadsWithDate = ({ columns, rows }: TaskTable): boolean =>
    columns.updated === 0 || /^\W*\d{4}[-/.年]\d/.test(rows[0]?.cells[0] ?? '');
  const hasOnlyRemarks = ({ columns }: TaskTable): boolean =>
    columns.dependsOn === undefined && columns.title === columns.notes;
  const mayBeLog = (table: TaskTable): boolean =>
    leadsWithDate(table) || hasOnlyRemarks(table) || isLegend(table) || isUnderForeignHeading(table);
  const lists = tables.filter((table) => !mayBeLog(table));
  if (lists.length === 0 || lists.length === tables.length) return [...tables];

  const namesIn = ({ columns, rows }: TaskTable): string[] =>
    rows.map(({ cells }) => {
      const name = nameKey(visibleText(cells[columns.id ?? columns.title ?? 0] ?? ''));
      const [first = ''] = name.split(/[\s:,、]/);
      return isIdLike(first) ? first : name;
    });
  const listed = new Set(lists.flatMap(namesIn));
  const isSerial = (table: TaskTable, name: string): boolean =>
    /^\d*$/.test(name) && !leadsWithDate(table) && !hasOnlyRemarks(table);
  const isLog = (table: TaskTable): boolean =>
    namesIn(table).some((name) => listed.has(name) && !isSerial(table, name)) ||
    (leadsWithDate(table) && table.columns.id === undefined);
  return tables.filter((table) => !mayBeLog(table) || !isLog(table));
}
