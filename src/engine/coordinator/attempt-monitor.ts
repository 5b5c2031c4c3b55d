import type { AttemptControl, AttemptEvent } from '../../attempt/job';
import type { StageActions } from '../../journal/records';
import { spentLastDay, type TaskRecord } from '../../journal/state';
import { inputTokens } from '../../review/period';
import { appendTranscript, saveProgress } from '../task-store';
import type { Session } from './session';

export interface MonitorOptions {
  readonly signal: AbortSignal;
  /** The writing is over, so another task may start. */
  readonly onVerifying: () => void;
  /** The back end has answered. */
  readonly onCall: () => void;
}

/** The coordinator's end of one attempt: it meters the spending, and records and shows what happens. */
export class AttemptMonitor implements AttemptControl {
  /** One for each stage so far. */
  readonly actions: StageActions[] = [];
  private readonly controller = new AbortController();
  private writes: Promise<void> = Promise.resolve();
  private failure?: Error;

  constructor(
    private readonly session: Session,
    private readonly record: TaskRecord,
    private readonly attempt: string,
    private readonly options: MonitorOptions,
  ) {
    if (options.signal.aborted) this.abort();
    options.signal.addEventListener('abort', () => this.abort());
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  abort(): void {
    this.controller.abort();
  }

  readonly allowanceUsd = (): number => {
    const { budget } = this.session.project.settings;
    return Math.min(budget.task - this.record.spentUsd, budget.day - spentLastDay(this.session.journal.state));
  };

  readonly emit = (event: AttemptEvent): void => {
    try {
      this.handle(event);
    } catch (error) {
      this.fail(error);
    }
  };

  /** Waits for what is still being written. Rejects if anything could not be, as on a full disk. */
  async settled(): Promise<void> {
    await this.writes;
    if (this.failure) throw this.failure;
  }

  private handle(event: AttemptEvent): void {
    const { journal, board, project } = this.session;
    const task = this.record.id;
    const current = this.actions.at(-1);
    switch (event.type) {
      case 'call':
        journal.append({ ...event, task, stage: current?.stage });
        if (current) current.model = event.call.model;
        this.options.onCall();
        return board.spend(task, inputTokens(event.call.usage) + event.call.usage.output, event.call.costUsd);
      case 'action':
        if (current) current.uses[event.tool] = (current.uses[event.tool] ?? 0) + 1;
        return board.update(task, { action: `${event.tool} ${event.target}` });
      case 'stage-started':
        this.actions.push({ stage: event.stage, uses: {} });
        journal.append({ ...event, task });
        return board.update(task, { stage: event.stage.skill, action: undefined });
      case 'stage-skipped':
        return journal.append({ ...event, task });
      case 'notice':
        journal.append({ ...event, task });
        return board.tell({ kind: 'info', task, message: event.message });
      case 'verifying':
        this.options.onVerifying();
        return board.update(task, { stage: 'verifying', action: undefined });
      case 'worktree':
        // A worktree is struck from the journal only once the progress that holds its work is on disk.
        return this.inOrder(() => journal.append({ ...event, task }));
      case 'progress':
        return this.inOrder(() => saveProgress(project.repository, task, event.progress));
      case 'transcript':
        return this.inOrder(() => appendTranscript(project.repository, task, this.attempt, event.text));
    }
  }

  private inOrder(write: () => void | Promise<void>): void {
    this.writes = this.writes.then(write).catch((error: unknown) => this.fail(error));
  }

  /** An attempt whose spending or progress cannot be recorded must not go on. */
  private fail(error: unknown): void {
    this.failure ??= error as Error;
    this.abort();
  }
}
