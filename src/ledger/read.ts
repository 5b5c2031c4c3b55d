import { InputError } from '../i18n/errors';
import { phrase, type Language } from '../i18n/phrase';
import { checkLimit } from './limits';
import { splitLines, splitRow } from './markdown/cells';
import { findTables, type Structure } from './markdown/tables';
import { lazy } from './memo';
import type { TaskTable } from './reading/columns';
import { readDependencies, remarksOf } from './reading/dependencies';
import { nameKey } from './reading/ids';
import { readLegend } from './reading/legend';
import { Names } from './reading/names';
import { findProblems, type Findings } from './reading/problems';
import { cellOf, RowReader, type Draft, type TaskRow } from './reading/rows';
import { chooseTaskTables, layOut } from './reading/task-tables';
import { ROWS_PER_STEP, type Steps } from './steps';
import type { Task } from './task';
import { hasChinese } from './vocabulary/fold';
import { vocabularyWith, type OwnWords, type Vocabulary } from './vocabulary/vocabulary';

export interface ReadOptions {
  readonly vocabulary?: OwnWords;
  /** The text of the note that finished rows were moved to. */
  readonly archive?: string;
  /** An earlier reading of the same note. Where only statuses, owners or remarks differ, just those rows are read. */
  readonly previous?: Ledger;
}

/** A note's tasks. A task's position is its place in `tasks`, which `archived` continues. */
export interface Ledger extends Findings {
  /** In document order. */
  readonly tasks: readonly Task[];
  readonly archived: readonly Task[];
  /** The language of the headers. */
  readonly language: Language;
  /** By id, else by unique title, in constant time; archived tasks too. Of a repeated id, the first. */
  find(name: string): Task | undefined;
  at(position: number): Task | undefined;

  readonly text: string;
  /** Each with its line end. */
  readonly lines: readonly string[];
  readonly tables: readonly TaskTable[];
  /** By position. */
  readonly rows: readonly TaskRow[];
  /** By position, the positions of the tasks that must be done first. */
  readonly needs: readonly (readonly number[])[];
  readonly names: Names;
  readonly reader: RowReader;
  readonly archive: Archive;
}

interface Archive {
  readonly text: string;
  readonly tables: readonly TaskTable[];
  readonly rows: readonly TaskRow[];
  readonly tasks: readonly Task[];
}

/** Thrown for a note that has no task table. */
export class NoTaskTableError extends InputError {
  constructor(note = phrase('The note', '这篇笔记')) {
    super(
      phrase(`${note.en} has no task table.`, `${note.zh} 里没有任务表。`),
      phrase(
        'Reins looked, outside code and comments, for a Markdown table with a status column (Status, State, 状态) and an id or title column (ID, Task, Title, 任务ID, 任务). Other headers can be named under vocabulary in reins.md.',
        'Reins 在代码块和注释之外查找的是这样的 Markdown 表格：有状态列（状态、Status），并有编号列或标题列（任务ID、任务、标题、ID、Task）。其他表头可以写在 reins.md 的 vocabulary 里。',
      ),
    );
  }
}

/** Throws a NoTaskTableError, or an InputError for a note that is past a limit. */
export function readLedger(text: string, options?: ReadOptions): Ledger {
  const steps = readLedgerInSteps(text, options);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `readLedger`, but it yields wherever a caller on the UI thread may give way. */
export function* readLedgerInSteps(text: string, options: ReadOptions = {}): Steps<Ledger> {
  checkLimit('bytes', text.length);
  const vocabulary = vocabularyWith(options.vocabulary);
  const { archive = '' } = options;
  const isComparable = options.previous?.reader.vocabulary === vocabulary && options.previous.archive.text === archive;
  const previous = isComparable ? options.previous : undefined;
  if (previous?.text === text) return previous;
  const lines = splitLines(text);
  return (
    (previous && readChangedRows(text, lines, previous)) ??
    (yield* readWhole(text, lines, vocabulary, previous?.archive ?? (yield* readArchive(archive, vocabulary))))
  );
}

function* readWhole(text: string, lines: readonly string[], vocabulary: Vocabulary, archive: Archive): Steps<Ledger> {
  const structure = yield* findTables(lines);
  const tables = chooseTaskTables(structure.tables, vocabulary, archive.tables);
  if (tables.length === 0) throw new NoTaskTableError();
  const { reader, rows, tasks } = yield* readTables(structure, tables, vocabulary);
  const archived = withoutRestored(archive.tasks, tasks);
  const names = new Names([...tasks, ...archived]);

  const dependencies = yield* readDependencies(rows, names);
  tasks.forEach((task, position) => {
    const stated = dependencies.stated[position] ?? [];
    if (stated.length > 0)
      task.dependsOn = stated.map((other) => (typeof other === 'number' ? names.idAt(other) : other));
  });
  yield;
  const findings = findProblems({ ...dependencies, tasks, archived, rows, names, conflicted: structure.conflicted });
  const language = hasChinese(tables[0]?.signature ?? '') ? 'zh' : 'en';
  const { needs } = dependencies;
  return withLookups({
    ...findings,
    tasks,
    archived,
    language,
    text,
    lines,
    tables,
    rows,
    needs,
    names,
    reader,
    archive,
  });
}

function* readArchive(text: string, vocabulary: Vocabulary): Steps<Archive> {
  const structure = yield* findTables(splitLines(text));
  const tables = layOut(structure.tables, vocabulary);
  const { rows, tasks } = yield* readTables(structure, tables, vocabulary);
  tasks.forEach((task, position) => {
    if (task.status === 'unknown') task.status = rows[position]?.sectionStatus ?? 'unknown';
  });
  return { text, tables, rows, tasks };
}

function* readTables(
  structure: Structure,
  tables: readonly TaskTable[],
  vocabulary: Vocabulary,
): Steps<{ reader: RowReader; rows: TaskRow[]; tasks: Draft[] }> {
  const legend = lazy(() => {
    const taskHeaders = new Set(tables.map(({ header }) => header));
    const otherRows = structure.tables.flatMap(({ header, rows }) => (taskHeaders.has(header) ? [] : rows));
    return readLegend([...structure.prose, ...otherRows.map(({ cells }) => cells.join('|'))], vocabulary);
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

/** Undefined unless each changed line is a sound row whose change cannot touch any other task. */
function readChangedRows(text: string, lines: readonly string[], previous: Ledger): Ledger | undefined {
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
  const linking = (['id', 'title', 'dependsOn', 'blocks'] as const).map((column) => cellOf(place, column));
  return [start, cells.length, hasBarePipe, remarksOf(place), ...linking].join('\n');
}

function withLookups(ledger: Omit<Ledger, 'find' | 'at'>): Ledger {
  const { tasks, archived, names } = ledger;
  const at = (position: number): Task | undefined => tasks[position] ?? archived[position - tasks.length];
  return { ...ledger, at, find: (name) => at(names.find(name) ?? -1) };
}
