import { explain, ReinsError } from '../../i18n/errors';
import type { Phrase } from '../../i18n/phrase';
import { exploreIfDue, retrospectIfDue } from '../measure/due';
import { scanWith } from '../planning/scan';
import { writeDailyNotes } from './daily-notes';
import type { DispatchOptions } from './dispatcher';
import type { Occupancy } from './occupancy';
import type { Session } from './session';

const SAVE_EVERY_MS = 60_000;

/** Names that no task can have, since an id holds no line break. */
const SAVING = '\nsaving';
const SCANNING = '\nscanning';
const IMPROVING = '\nimproving';

/** What a long run does now and then besides its tasks. */
export class Chores {
  private savedAt = Date.now();
  private scannedTip?: string;
  private finishedSeen: number;

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
    private readonly options: DispatchOptions,
  ) {
    this.finishedSeen = session.journal.state.finished.size;
  }

  takeDue({ isIdle }: { isIdle: boolean }): void {
    const { occupancy, session } = this;
    if (Date.now() - this.savedAt > SAVE_EVERY_MS && !occupancy.has(SAVING)) {
      void occupancy.occupy(SAVING, () => this.save());
    }
    if (isIdle && this.options.watch && session.project.settings.scan !== 'off') void this.scanIfMoved();
    // A run of named tasks does those and nothing else.
    const { size } = session.journal.state.finished;
    if (size > this.finishedSeen && !this.options.ids && !occupancy.has(IMPROVING)) {
      this.finishedSeen = size;
      void occupancy.occupy(IMPROVING, (signal) => this.improve(signal));
    }
  }

  /** Neither an exploration nor a retrospective is worth stopping the run for. */
  private async improve(signal: AbortSignal): Promise<void> {
    const { project, journal, board } = this.session;
    for (const takeIfDue of [exploreIfDue, retrospectIfDue]) {
      const message = await takeIfDue(project, journal.state, signal).catch((error: unknown): Phrase | undefined => {
        if (signal.aborted) return undefined;
        if (error instanceof ReinsError) return explain(error);
        throw error;
      });
      if (!message) continue;
      journal.append({ type: 'notice', kind: 'improvement', message });
      board.tell({ kind: 'info', message });
    }
  }

  private async save(): Promise<void> {
    const since = this.savedAt;
    this.savedAt = Date.now();
    await this.session.journal.checkpoint();
    await writeDailyNotes(this.session, since);
  }

  private async scanIfMoved(): Promise<void> {
    const { project, branch, workshop, board } = this.session;
    const commit = await branch.tip().catch(() => this.scannedTip);
    if (!commit || commit === this.scannedTip) return;
    this.scannedTip = commit;
    await this.occupancy.occupyNext(SCANNING, async (signal) => {
      try {
        await this.session.requireTrust();
        await scanWith(project, { gatekeeper: workshop.gatekeeper, commit, signal });
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof ReinsError)) throw error;
        board.tell({ kind: 'info', message: explain(error) });
      }
    });
  }
}
