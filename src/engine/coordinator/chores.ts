import { explain, ReinsError } from '../../i18n/errors';
import { scanWith } from '../scan';
import { writeDailyNotes } from './daily-notes';
import type { DispatchOptions } from './dispatcher';
import type { Occupancy } from './occupancy';
import type { Preflight } from './preflight';
import type { Session } from './session';

const SAVE_EVERY_MS = 60_000;

/** Names that no task can have, since an id holds no line break. */
const SAVING = '\nsaving';
const SCANNING = '\nscanning';

/** What a long run does now and then besides its tasks. */
export class Chores {
  private savedAt = Date.now();
  private scannedTip?: string;

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
    private readonly preflight: Preflight,
    private readonly options: DispatchOptions,
  ) {}

  takeDue({ isIdle }: { isIdle: boolean }): void {
    const { occupancy, session } = this;
    if (Date.now() - this.savedAt > SAVE_EVERY_MS && !occupancy.has(SAVING)) {
      void occupancy.occupy(SAVING, () => this.save());
    }
    if (isIdle && this.options.watch && session.project.settings.scan !== 'off') void this.scanIfMoved();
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
        await this.preflight.trusted();
        await scanWith(project, { gatekeeper: workshop.gatekeeper, commit, signal });
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof ReinsError)) throw error;
        board.tell({ kind: 'info', message: explain(error) });
      }
    });
  }
}
