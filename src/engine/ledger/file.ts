import path from 'node:path';
import { addColumns } from '../../ledger/editing/add-columns';
import { addRows, splitRowInto, type Addition } from '../../ledger/editing/add-rows';
import { archiveRows } from '../../ledger/editing/archive';
import type { IsRetired } from '../../ledger/editing/new-ids';
import { addToCell, giveToAgent, isEditable } from '../../ledger/editing/set-cells';
import {
  parseStatus,
  restoreCells,
  setStatuses,
  statusCells,
  type StatusCells,
  type StatusChange,
} from '../../ledger/editing/set-status';
import type { Ledger } from '../../ledger/ledger';
import type { NewTask, Status, Task } from '../../ledger/task';
import type { Column, NewColumn } from '../../ledger/vocabulary/headers';
import type { OwnWords } from '../../ledger/vocabulary/vocabulary';
import { graphOf } from '../../schedule/graph';
import type { Host } from '../host';
import type { Project } from '../project';
import { archiveFileOf } from './archive-file';
import { requireTask } from './require-task';
import { findSyncCopies } from './search';
import { LedgerStore } from './store';

export interface Condition {
  /** Edit the row only if it is there, is sound and has one of these statuses. */
  readonly onlyFrom?: readonly Status[];
}

export function openLedger({ ledgerFile, host, settings, docs, repository }: Project): LedgerFile {
  return new LedgerFile(ledgerFile, host, settings.vocabulary, [docs, repository.root], repository.stateDir);
}

/** A ledger on its own, with no repository and no settings. */
export function openLedgerFile(file: string, host: Host): LedgerFile {
  const absolute = path.resolve(host.cwd, file);
  return new LedgerFile(absolute, host, undefined, [path.dirname(absolute)]);
}

/** Each edit is one atomic write to the ledger as it is at that moment, and finds its row by id, else by unique title. */
export class LedgerFile {
  readonly archiveFile: string;
  private readonly store: LedgerStore;

  constructor(
    readonly file: string,
    host: Host,
    vocabulary: OwnWords | undefined,
    /** Where linked notes may lie. */
    private readonly folders: readonly string[],
    /** Where the journal is, if the ledger is a project's. */
    private readonly stateDir?: string,
  ) {
    this.archiveFile = archiveFileOf(file);
    this.store = new LedgerStore(file, host, vocabulary);
  }

  /** The very same object for as long as the file is unchanged. */
  read(): Promise<Ledger> {
    return this.store.read();
  }

  /** Dates the row. Undefined where `onlyFrom` did not hold. */
  async setStatus(id: string, status: Status, { onlyFrom }: Condition = {}): Promise<Task | undefined> {
    const [task] = await this.setStatuses([{ id, status, onlyFrom }]);
    return task;
  }

  /** In one write; a result for each change. */
  setStatuses(changes: readonly (StatusChange & Condition)[]): Promise<(Task | undefined)[]> {
    return this.changeStatuses(() => changes);
  }

  /** Takes a status's name or the ledger's own word for it. */
  async setStatusByWord(id: string, word: string): Promise<Task> {
    const [task] = await this.changeStatuses((ledger) => [{ id, ...parseStatus(ledger, word) }]);
    return task as Task;
  }

  /** The row's status and date as they are written, for `restoreCells`. */
  async statusCells(id: string): Promise<StatusCells | undefined> {
    const ledger = await this.read();
    return isEditable(ledger, id) ? statusCells(ledger, id) : undefined;
  }

  async restoreCells(id: string, saved: StatusCells, condition: Condition = {}): Promise<Task | undefined> {
    const { edit, ledger } = await this.store.edit((before) => {
      const isMet = meets(before, id, condition);
      return { isMet, text: isMet ? restoreCells(before, id, saved) : before.text };
    });
    return edit.isMet ? ledger.find(id) : undefined;
  }

  /** After what the cell says already. The text stays text. Throws where there is no such column. */
  addToCell(id: string, column: Column, text: string): Promise<Task> {
    return this.editRow(id, (ledger) => addToCell(ledger, id, column, text));
  }

  /** Makes the row an agent's. Its status stays. */
  handToAgent(id: string): Promise<Task> {
    return this.editRow(id, (ledger) => giveToAgent(ledger, id));
  }

  /** Throws where a task depends on one that is neither in the ledger nor among these. */
  add(tasks: readonly NewTask[]): Promise<Task[]> {
    const needed = tasks.flatMap(({ dependsOn = [] }) => dependsOn);
    return this.insert((ledger, isRetired) => {
      for (const name of needed) if (!tasks.some(({ title }) => title === name)) requireTask(ledger, name);
      return addRows(ledger, tasks, new Date(), isRetired);
    });
  }

  /** Adds a task's parts as rows. The task then depends on them; its status stays. */
  split(id: string, parts: readonly NewTask[]): Promise<Task[]> {
    return this.insert((ledger, isRetired) => splitRowInto(ledger, id, parts, new Date(), isRetired));
  }

  /** Moves done and cancelled rows to `archiveFile`, and gives their tasks. */
  async archive(): Promise<readonly Task[]> {
    const { edit } = await this.store.edit((before) => {
      const archiving = archiveRows(before);
      const holds = (after: Ledger): boolean =>
        archiving.tasks.every(({ id, status }) => after.find(id)?.status === status);
      return { ...archiving, holds };
    });
    return edit.tasks;
  }

  /** Adds those of these columns that a table lacks. No task changes by it. */
  async addColumns(columns: readonly NewColumn[]): Promise<void> {
    await this.store.edit((before) => ({
      text: addColumns(before, columns, graphOf(before).needs),
      holds: (after) => before.tasks.every(({ id }, position) => after.tasks[position]?.id === id),
    }));
  }

  /** The paths of copies that a file sync left beside the ledger. They are never read or deleted. */
  syncCopies(): Promise<string[]> {
    return findSyncCopies(this.file);
  }

  /** The text of the notes that the row links to; empty where it has none. */
  async linkedText(task: Task): Promise<string> {
    const { readLinkedNotes } = await import('./links');
    return readLinkedNotes(task.links, this.file, this.folders);
  }

  private async changeStatuses(
    changesTo: (ledger: Ledger) => readonly (StatusChange & Condition)[],
  ): Promise<(Task | undefined)[]> {
    const { edit, ledger } = await this.store.edit((before) => {
      const changes = changesTo(before);
      const due = new Map(
        changes.filter((change) => meets(before, change.id, change)).map((change) => [change.id, change]),
      );
      const holds = (after: Ledger): boolean =>
        [...due.values()].every(({ id, status }) => after.find(id)?.status === status);
      return { changes, due, holds, text: setStatuses(before, [...due.values()], new Date()) };
    });
    return edit.changes.map(({ id }) => (edit.due.has(id) ? ledger.find(id) : undefined));
  }

  private async editRow(id: string, change: (ledger: Ledger) => string): Promise<Task> {
    const { edit, ledger } = await this.store.edit((before) => ({
      text: change(before),
      position: before.names.find(id) ?? -1,
      holds: (after) => after.tasks.length === before.tasks.length,
    }));
    return ledger.tasks[edit.position] as Task;
  }

  private async insert(change: (ledger: Ledger, isRetired: IsRetired) => Addition): Promise<Task[]> {
    const isRetired = await this.knownToJournal();
    const { edit, ledger } = await this.store.edit((before) => {
      const addition = change(before, isRetired);
      const isThere = (after: Ledger): boolean =>
        [...addition.ids, ...before.tasks.map(({ id }) => id)].every((id) => after.names.exactly(id) !== undefined);
      return {
        ...addition,
        holds: (after: Ledger) => isThere(after) && after.tasks.length === before.tasks.length + addition.ids.length,
      };
    });
    return edit.ids.map((id) => ledger.find(id) as Task);
  }

  /** A new row under such an id would inherit the old task's work, caps and commit. */
  private async knownToJournal(): Promise<IsRetired> {
    if (this.stateDir === undefined) return () => false;
    const { readState } = await import('../../journal/checkpoint');
    const { open, finished } = await readState(this.stateDir);
    return (id) => open.has(id) || finished.has(id);
  }
}

function meets(ledger: Ledger, id: string, { onlyFrom }: Condition): boolean {
  return !onlyFrom || (isEditable(ledger, id) && onlyFrom.includes(ledger.find(id)?.status ?? 'unknown'));
}
