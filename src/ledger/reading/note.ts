import { NoTaskTableError, withLookups, type Archive, type Ledger, type ReadOptions } from '../ledger';
import { checkLimit } from '../limits';
import { splitLines } from '../markdown/cells';
import type { CodeFinder } from '../markdown/hidden-lines';
import { findTables, type Structure } from '../markdown/tables';
import { lazy } from '../memo';
import { forEachInSteps, ROWS_PER_STEP, type Steps } from '../steps';
import type { Task } from '../task';
import { hasChinese } from '../vocabulary/fold';
import { vocabularyWith, type Vocabulary } from '../vocabulary/vocabulary';
import { readChangedRows } from './changed-rows';
import type { TaskTable } from './columns';
import { readDependencies } from './dependencies';
import { findGroups } from './groups';
import { nameKey } from './ids';
import { readLegend } from './legend';
import { Names } from './names';
import { findProblems } from './problems';
import { RowReader, type Draft, type TaskRow } from './rows';
import type { SideNotes } from './side-notes';
import { chooseTaskTables, layOut } from './task-tables';

/** As `readLedger`, but it yields wherever a caller on the UI thread may give way. */
export function* readLedgerInSteps(text: string, findCode: CodeFinder, options: ReadOptions = {}): Steps<Ledger> {
  checkLimit('bytes', text.length);
  const vocabulary = vocabularyWith(options.vocabulary);
  const { archive = '' } = options;
  const isComparable = options.previous?.reader.vocabulary === vocabulary && options.previous.archive.text === archive;
  const previous = isComparable ? options.previous : undefined;
  if (previous?.text === text) return previous;
  const lines = splitLines(text);
  const patched = previous && readChangedRows(text, lines, previous);
  if (patched) return patched;
  const structure = yield* findTables(lines, findCode);
  const note = { text, lines, archive: previous?.archive ?? (yield* readArchive(archive, vocabulary)) };
  return yield* readWhole(note, structure, vocabulary);
}

function* readWhole(
  note: Pick<Ledger, 'text' | 'lines' | 'archive'>,
  structure: Structure,
  vocabulary: Vocabulary,
): Steps<Ledger> {
  const { archive } = note;
  const allTables = layOut(structure.tables, vocabulary, archive.tables);
  const tables = chooseTaskTables(allTables, vocabulary, archive.tables);
  if (tables.length === 0) throw new NoTaskTableError();
  const chosen = new Set(tables);
  const sideNotes = { ...structure, tables: allTables.filter((table) => !chosen.has(table)) };
  const { reader, rows, tasks } = yield* readTables(tables, sideNotes, vocabulary);
  const archived = withoutRestored(archive.tasks, tasks);
  const names = new Names(
    [...tasks, ...archived],
    lazy(() => findGroups(tables, rows, archive.rows)),
  );
  yield;

  const dependencies = yield* readDependencies(rows, sideNotes, names);
  yield* forEachInSteps(tasks, (task, position) => {
    const stated = dependencies.stated[position] ?? [];
    if (stated.length > 0)
      task.dependsOn = stated.map((other) => (typeof other === 'number' ? names.idAt(other) : other));
  });
  const findings = findProblems({ ...dependencies, tasks, archived, rows, names, conflicted: structure.conflicted });
  const language = hasChinese(tables[0]?.signature ?? '') ? 'zh' : 'en';
  const { needs } = dependencies;
  return withLookups({ ...note, ...findings, tasks, archived, language, tables, rows, needs, names, reader });
}

function* readArchive(text: string, vocabulary: Vocabulary): Steps<Archive> {
  const structure = yield* findTables(splitLines(text), () => []);
  const tables = layOut(structure.tables, vocabulary);
  const { rows, tasks } = yield* readTables(tables, { ...structure, tables: [] }, vocabulary);
  tasks.forEach((task, position) => {
    if (task.status === 'unknown') task.status = rows[position]?.sectionStatus ?? 'unknown';
  });
  return { text, tables, rows, tasks };
}

function* readTables(
  tables: readonly TaskTable[],
  sideNotes: SideNotes,
  vocabulary: Vocabulary,
): Steps<{ reader: RowReader; rows: TaskRow[]; tasks: Draft[] }> {
  const legend = lazy(() => {
    const otherRows = sideNotes.tables.flatMap(({ rows }) => rows.map(({ cells }) => cells.join('|')));
    return readLegend([...sideNotes.prose, ...otherRows], vocabulary);
  });
  const reader = new RowReader(vocabulary, legend);
  const rows: TaskRow[] = [];
  const tasks: Draft[] = [];
  for (const table of tables) {
    for (const { place, draft } of reader.readTable(table)) {
      rows.push(place);
      if (tasks.push(draft) % ROWS_PER_STEP === 0) yield;
    }
  }
  return { reader, rows, tasks };
}

/** A checkout or a crash can bring an archived row back. The one in the ledger then counts. */
function withoutRestored(archived: readonly Task[], tasks: readonly Task[]): Task[] {
  if (archived.length === 0) return [];
  const titles = new Map(tasks.map(({ id, title }) => [nameKey(id), title]));
  const latest = new Map(archived.map((task) => [nameKey(task.id), task]));
  return [...latest].flatMap(([id, task]) => (titles.get(id) === task.title ? [] : task));
}
