import { addTo } from '../lists';
import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { wordKey } from '../vocabulary/fold';
import { EXAMPLE_HEADINGS, FOREIGN_HEADINGS } from '../vocabulary/headers';
import { keyOf, type Vocabulary } from '../vocabulary/vocabulary';
import { findColumns, hasStatusColumn, type Columns, type DependencyLayout, type TaskTable } from './columns';
import { findDependencyLayout } from './dependency-layout';
import { gradeOf, GRADES, isLegend, isUnderHeading } from './grade';
import { isIdLike, nameKey } from './ids';
import { mendTables } from './mended-tables';
import { statusOfHeading } from './status';

type Layout = DependencyLayout & { readonly columns: Columns };

/** Tells the task tables from legends, risks, releases, summaries and logs. `known` are layouts that were settled before. */
export function chooseTaskTables(
  tables: readonly TaskTable[],
  vocabulary: Vocabulary,
  known: readonly TaskTable[],
): TaskTable[] {
  const graded = tables.map((table) => ({ table, grade: gradeOf(table, vocabulary) }));
  const best = GRADES.find((wanted) => graded.some(({ grade }) => grade === wanted));
  const chosen = graded.filter(({ grade }) => best && grade === best).map(({ table }) => table);
  const signatures = new Set([...chosen, ...known].map(({ signature }) => signature));
  const kept = graded.filter(({ table, grade }) => {
    const isSibling = signatures.has(table.signature) && grade !== 'doubtful';
    // On a board, the rows under a heading that names no known status are still tasks.
    if (grade === undefined) return isSibling && isPartOfBoard(table);
    return grade === best || isSibling;
  });
  return withoutLogs(kept.map(({ table }) => table));
}

/** Tables with the same headers have the same columns, which the longest of them shows best. */
export function layOut(found: readonly Table[], vocabulary: Vocabulary, known: readonly TaskTable[] = []): TaskTable[] {
  const tables = mendTables(found, vocabulary).map((table) => ({
    ...table,
    signature: table.header.cells.map(keyOf).join('|'),
  }));
  const kinBySignature = new Map<string, Table[]>();
  for (const table of [...known, ...tables]) addTo(kinBySignature, table.signature, table);
  const layouts = new Map<string, Layout>();
  for (const table of tables.toSorted((a, b) => b.rows.length - a.rows.length)) {
    if (layouts.has(table.signature)) continue;
    const settled = known.find(
      ({ signature, rows }) => signature === table.signature && rows.length > table.rows.length,
    );
    const columns = settled?.columns ?? findColumns(table, vocabulary);
    const kin = kinBySignature.get(table.signature) ?? [];
    layouts.set(table.signature, { columns, ...findDependencyLayout(table, kin, columns, vocabulary) });
  }

  const hasOneTitle = new Set(tables.map(({ headings }) => headings.at(-1))).size === 1;
  return tables.map((table) => {
    const sectionStatus = (hasOneTitle ? withoutTitleOfNote(table.headings) : table.headings)
      .map((heading) => statusOfHeading(heading, vocabulary))
      .find(Boolean);
    return { ...table, ...(layouts.get(table.signature) as Layout), sectionStatus };
  });
}

function isPartOfBoard(table: TaskTable): boolean {
  const isAside = isUnderHeading(table, FOREIGN_HEADINGS) || isUnderHeading(table, EXAMPLE_HEADINGS);
  return table.columns.id !== undefined && !hasStatusColumn(table) && !isAside;
}

/** A note called "TODO" says nothing of each of its sections. */
function withoutTitleOfNote(headings: readonly string[]): readonly string[] {
  const isTitle = headings.length > 1 && /todo|backlog|待办/.test(wordKey(headings.at(-1) ?? ''));
  return isTitle ? headings.slice(0, -1) : headings;
}

/** A log or an overview speaks of tasks that other tables list. It leads with dates or statuses, or has no titles. */
function withoutLogs(tables: readonly TaskTable[]): TaskTable[] {
  const leadsWithDate = ({ columns, rows }: TaskTable): boolean =>
    columns.updated === 0 || /^\W*\d{4}[-/.年]\d/.test(rows[0]?.cells[0] ?? '');
  const hasOnlyRemarks = ({ columns }: TaskTable): boolean =>
    columns.dependsOn === undefined && columns.title === columns.notes;
  const mayBeLog = (table: TaskTable): boolean =>
    leadsWithDate(table) || hasOnlyRemarks(table) || isLegend(table) || isUnderHeading(table, FOREIGN_HEADINGS);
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
