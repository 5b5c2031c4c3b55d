import { explain, ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase } from '../../i18n/phrase';
import type { Phase } from '../../journal/events';
import type { TaskRecord } from '../../journal/state';
import type { Ledger } from '../../ledger/read';
import type { Task } from '../../ledger/task';
import { OPEN_STATUSES } from '../../review/waiting';
import { landTask } from './land';
import type { Occupancy } from './occupancy';
import { finishedPhase } from './outcomes';
import { publish } from './publish';
import type { Session } from './session';
import { splitTask } from './split';

const RETRY_AFTER_MS = 10_000;

type Step = (signal: AbortSignal) => Promise<void>;

/**
 * Carries each task on from its phase in the journal, with all that needs no agent: landing, splitting and
 * publishing. It is the same after a kill as in the ordinary course, since the phase alone says what is due.
 */
export class Steps {
  /** When a step was last tried in vain. A new phase is a new object, and is tried at once. */
  private readonly landings = new WeakMap<Phase, number>();
  private readonly writes = new WeakMap<Phase, number>();

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
  ) {}

  takeDue(ledger: Ledger): void {
    for (const record of this.session.journal.state.open.values()) {
      const row = ledger.find(record.id);
      const step = row && !this.occupancy.has(record.id) && this.due(record, row, ledger);
      if (step) void this.occupancy.occupy(record.id, step);
    }
  }

  private due(record: TaskRecord, row: Task, ledger: Ledger): Step | undefined {
    const { session } = this;
    const { phase, recorded } = record;
    const goesOn = OPEN_STATUSES.includes(row.status) && !this.occupancy.signal.aborted;
    const lands = phase.kind === 'verified' || (phase.kind === 'obstructed' && recorded);
    if (goesOn && lands && !isPostponed(this.landings, phase)) return (signal) => this.land(record, row, signal);
    if (isPostponed(this.writes, phase)) return undefined;
    if (!recorded) return () => this.write(record, publish(session, record, row, ledger.language));
    if (phase.kind === 'queued' && record.displaced && row.status === 'running' && row.forAgent) {
      return () => this.write(record, session.ledger.setStatus(row.id, 'todo', { onlyFrom: ['running'] }));
    }
    if (goesOn && phase.kind === 'splitting') return () => this.write(record, splitTask(session, row, phase));
    if (goesOn && phase.kind === 'split' && phase.then === 'finish' && isDone(ledger, phase.children)) {
      const finished = finishedPhase(record, row.title, { summary: phase.children.join(', ') });
      return () => Promise.resolve(session.journal.append({ type: 'moved', task: row.id, phase: finished }));
    }
    return undefined;
  }

  private async land(record: TaskRecord, row: Task, signal: AbortSignal): Promise<void> {
    await this.session.requireTrust();
    await landTask(this.session, record, row, signal);
    this.landings.set(record.phase, Date.now());
  }

  /** The user may be in the middle of an edit, a merge or a switch of branch. The write is then tried again later. */
  private async write({ id, phase }: TaskRecord, writing: Promise<unknown>): Promise<void> {
    try {
      await writing;
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error;
      const message = joinPhrases([phrase('is not recorded yet:', '尚未记录：'), explain(error)]);
      if (!this.writes.has(phase)) this.session.board.tell({ kind: 'info', task: id, message });
      this.writes.set(phase, Date.now());
    }
  }
}

function isPostponed(tries: WeakMap<Phase, number>, phase: Phase): boolean {
  return Date.now() < (tries.get(phase) ?? 0) + RETRY_AFTER_MS;
}

/** A person may cancel a part, but a task of which no part was done is not done. */
function isDone(ledger: Ledger, ids: readonly string[]): boolean {
  const statuses = ids.map((id) => ledger.find(id)?.status);
  return statuses.includes('done') && statuses.every((status) => status === 'done' || status === 'cancelled');
}
