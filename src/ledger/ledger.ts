import { InputError } from '../i18n/errors';
import { phrase, type Language } from '../i18n/phrase';
import type { TaskTable } from './reading/columns';
import type { Names } from './reading/names';
import type { Findings } from './reading/problems';
import type { RowReader, TaskRow } from './reading/rows';
import type { Task } from './task';
import type { OwnWords } from './vocabulary/vocabulary';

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

export interface Archive {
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

export function withLookups(ledger: Omit<Ledger, 'find' | 'at'>): Ledger {
  const { tasks, archived, names } = ledger;
  const at = (position: number): Task | undefined => tasks[position] ?? archived[position - tasks.length];
  return { ...ledger, at, find: (name) => at(names.find(name) ?? -1) };
}
