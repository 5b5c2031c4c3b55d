import { explain, ReinsError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Ledger } from '../../ledger/read';
import type { Refusal } from './admission';
import { Chores } from './chores';
import { Dispatcher, type DispatchOptions } from './dispatcher';
import { InboxClerk } from './inbox-clerk';
import type { Occupancy } from './occupancy';
import type { Session } from './session';
import { readSettledLedger } from './settled-ledger';
import { Steps } from './steps';
import type { Wakeup } from './wakeup';
import { Withdrawals } from './withdrawals';

/** How soon an edit to the ledger, or the end of a pause, is noticed. */
const LOOK_EVERY_MS = 500;
/** While the user is on a branch that has no ledger, finished work waits this long to be recorded by this run. */
const LEDGER_PATIENCE_MS = 10_000;

const CHECKING = phrase('Checking the branch and the back end.', '正在检查分支和后端。');
const WATCHING = phrase('Watching the ledger for work.', '正在等待台账里的新任务。');

/** The run loop. Each round reads the ledger afresh, takes the steps that are due, and starts what is ready. */
export class Coordinator {
  private readonly steps: Steps;
  private readonly dispatcher: Dispatcher;
  private readonly clerk: InboxClerk;
  private readonly chores: Chores;
  private readonly withdrawals: Withdrawals;
  private ledgerSeenAt = 0;
  private toldWhy?: string;

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
    private readonly wakeup: Wakeup,
    private readonly options: DispatchOptions,
  ) {
    this.steps = new Steps(session, occupancy);
    this.dispatcher = new Dispatcher(session, occupancy, options, wakeup.wake);
    this.clerk = new InboxClerk(session, occupancy, this.dispatcher);
    this.chores = new Chores(session, occupancy, options);
    this.withdrawals = new Withdrawals(session, occupancy);
  }

  /** Ends when nothing is under way and nothing can start. Gives the cap that stopped it, or throws the failure that did. */
  async run(): Promise<Phrase | undefined> {
    this.session.board.setState(CHECKING);
    await this.clerk.open();
    try {
      for (;;) {
        const hindrance = await this.round();
        if (this.isOver(hindrance)) {
          const failure = this.occupancy.failure ?? (hindrance instanceof ReinsError ? hindrance : undefined);
          if (failure) throw failure;
          return hindrance && messageOf(hindrance);
        }
        this.showState(hindrance);
        await this.wakeup.sleep(LOOK_EVERY_MS);
      }
    } finally {
      await this.clerk.close();
    }
  }

  private async round(): Promise<Hindrance | undefined> {
    const { occupancy } = this;
    try {
      const ledger = await this.readLedger();
      if (ledger instanceof ReinsError) return ledger;
      await this.withdrawals.heed(ledger);
      this.steps.takeDue(ledger);
      if (occupancy.signal.aborted) return undefined;
      const hindrance = await this.dispatcher.startReady(ledger);
      this.chores.takeDue({ isIdle: !hindrance && occupancy.ids.length === 0 });
      return hindrance;
    } catch (error) {
      // What a stop interrupts is no failure.
      if (!occupancy.signal.aborted) occupancy.fail(error);
      return undefined;
    }
  }

  private showState(hindrance: Hindrance | undefined): void {
    const { board } = this.session;
    const isIdle = this.occupancy.ids.length === 0;
    const message = hindrance && messageOf(hindrance);
    board.setState(message ?? (isIdle && this.options.watch ? WATCHING : undefined));
    // A run that waits must say why in a log too.
    if (!message || !isIdle || this.wakeup.isPending || message.en === this.toldWhy) return;
    this.toldWhy = message.en;
    board.tell({ kind: 'paused', message });
  }

  private isOver(hindrance: Hindrance | undefined): boolean {
    const { occupancy, options } = this;
    if (occupancy.ids.length > 0 || this.clerk.isBusy || this.wakeup.isPending) return false;
    if (occupancy.signal.aborted) return true;
    if (options.watch) return false;
    const sinceLedgerMs = Date.now() - this.ledgerSeenAt;
    if (hindrance instanceof LedgerUnreadable) return sinceLedgerMs > LEDGER_PATIENCE_MS;
    return options.once === true || hindrance instanceof ReinsError || !hindrance?.passes;
  }

  private async readLedger(): Promise<Ledger | LedgerUnreadable> {
    try {
      const ledger = await readSettledLedger(this.session);
      this.ledgerSeenAt = Date.now();
      return ledger;
    } catch (error) {
      if (error instanceof ReinsError) return new LedgerUnreadable(error.problem, error.cure);
      throw error;
    }
  }
}

class LedgerUnreadable extends ReinsError {}

type Hindrance = Refusal | ReinsError;

function messageOf(hindrance: Hindrance): Phrase {
  return hindrance instanceof ReinsError ? explain(hindrance) : hindrance.message;
}
