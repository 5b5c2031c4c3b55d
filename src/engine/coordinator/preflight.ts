import { ReinsError } from '../../i18n/errors';
import { joinPhrases, verbatim } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import type { Task } from '../../ledger/task';
import { basePrecheck } from '../../verify/gates/base';
import type { GateRun } from '../../verify/gates/gate-run';
import { mendsBase } from '../../verify/gates/mending';
import type { Session } from './session';

/** A failed precheck, as the reason that a run stops. */
export class PrecheckError extends ReinsError {
  constructor(readonly precheck: Precheck) {
    super(precheck.message, precheck.cure);
  }
}

interface RedBase {
  readonly precheck: Precheck;
  readonly run: GateRun;
}

/** What must hold before a token is spent. Each check is made once, when it is first needed. */
export class Preflight {
  private backEnds?: Promise<void>;
  private base?: { readonly tip: string; readonly red?: RedBase };

  constructor(private readonly session: Session) {}

  /** Those of the tasks that may start on the branch as it is now; or, where none may, why not. */
  async admit(tasks: readonly Task[], signal: AbortSignal): Promise<readonly Task[] | PrecheckError> {
    await this.session.requireTrust();
    await (this.backEnds ??= this.checkBackEnds());
    const red = await this.redBase(signal);
    if (!red) return tasks;
    const menders = tasks.filter((task) => mendsBase(task, red.run));
    return menders.length > 0 ? menders : new PrecheckError(red.precheck);
  }

  private async checkBackEnds(): Promise<void> {
    const prechecks = await this.session.runner.precheck();
    const failed = prechecks.find(({ state }) => state === 'failed');
    if (failed) throw new PrecheckError(failed);
    for (const precheck of prechecks) this.mention(precheck);
  }

  /** The user commits all day, so each tip is checked. The gates' own cache makes most checks free. */
  private async redBase(signal: AbortSignal): Promise<RedBase | undefined> {
    const { branch, workshop, landing } = this.session;
    const tip = await branch.tip();
    if (tip === landing.provenTip) return undefined;
    if (tip !== this.base?.tip) {
      const checked = await basePrecheck(workshop.gatekeeper, tip, signal);
      if (!this.base) this.mention(checked.precheck);
      this.base = { tip, red: checked.run.passed ? undefined : checked };
    }
    return this.base.red;
  }

  private mention({ name, state, message, cure }: Precheck): void {
    if (state !== 'warning' && name !== 'back-end' && name !== 'queue') return;
    this.session.board.tell({ kind: 'info', message: joinPhrases([message, cure ?? verbatim('')]) });
  }
}
