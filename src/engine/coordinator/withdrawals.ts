import { phrase } from '../../i18n/phrase';
import { currentBranch } from '../../landing/branch';
import type { Ledger } from '../../ledger/read';
import { OPEN_STATUSES } from '../../review/waiting';
import { readProgress } from '../task-store';
import type { Occupancy } from './occupancy';
import type { Session } from './session';
import { keepWork } from './work-branch';

/** A row that is cut and pasted, or stashed for a pull, is back by then. */
const DELETED_AFTER_MS = 5000;

/** Stops the agent of a row that a person has closed or deleted. Its work is kept, and nothing lands. */
export class Withdrawals {
  private readonly missingSince = new Map<string, number>();

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
  ) {}

  async heed(ledger: Ledger): Promise<void> {
    const { open } = this.session.journal.state;
    for (const id of this.occupancy.ids.filter((id) => open.get(id)?.phase.kind === 'working')) {
      const status = ledger.find(id)?.status;
      if (!status) {
        await this.stopIfDeleted(id);
        continue;
      }
      this.missingSince.delete(id);
      // A status that is being typed is unknown for a moment.
      if (status !== 'unknown' && !OPEN_STATUSES.includes(status)) this.occupancy.stop(id);
    }
  }

  private async stopIfDeleted(id: string): Promise<void> {
    const { project, branch } = this.session;
    const since = this.missingSince.get(id) ?? Date.now();
    this.missingSince.set(id, since);
    if (Date.now() - since < DELETED_AFTER_MS) return;
    this.missingSince.delete(id);
    // Another branch's ledger may be older than the row.
    if ((await currentBranch(project.repository)) !== branch.name) return;
    this.occupancy.stop(id);
    void this.occupancy.occupyNext(id, () => this.putAway(id));
  }

  /** What `publish` would do, had the task a row. */
  private async putAway(task: string): Promise<void> {
    const { project, journal, board } = this.session;
    const change = (await readProgress(project.repository, task))?.change;
    if (change) await keepWork(project.repository, task, change.commit);
    const message = phrase(
      `The row of ${task} has left the ledger, so its agent was stopped. Any work is kept, and goes on if the row comes back.`,
      `${task} 所在的行已不在台账里，因此停止了它的 Agent。已有的工作都保留着，该行恢复后会继续。`,
    );
    journal.append({ type: 'notice', kind: 'deleted', task, message });
    board.tell({ kind: 'info', message });
  }
}
