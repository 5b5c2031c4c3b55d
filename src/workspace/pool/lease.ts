import type { Change } from '../../journal/records';
import { fullId, moveTo } from '../checkout';
import type { Claim } from './pools';
import { prepare, type Provisions, type Target } from './prepare';
import type { RunCommand, Sandbox } from '../sandbox/sandbox';
import type { SlotState } from './slot';
import { snapshotOf } from './snapshot';
import type { CommandOptions, CommandResult, Worktree } from '../worktree';

export interface Lessor extends Provisions {
  readonly sandbox: Sandbox;
  readonly hidden: readonly string[];
  onRelease(lease: Lease): void;
}

/** A claimed slot, as its user sees it. */
export class Lease implements Worktree {
  readonly path: string;
  readonly slot: number;
  readonly hidden: readonly string[];
  readonly gitCommonDir: string;
  private readonly ended = new AbortController();
  private readonly running = new Set<Promise<unknown>>();
  private state: SlotState = {};
  private runCommand: RunCommand;
  private hasUnsavedWork = false;
  private released?: Promise<void>;

  /** `work` is set for an agent's worktree, whose files may come to be the only copy of a task's work. */
  constructor(
    private readonly claim: Claim,
    private readonly target: Target,
    private readonly work: SlotState['work'],
    private readonly project: Lessor,
  ) {
    this.path = claim.slot.checkout.root;
    this.slot = claim.number;
    this.hidden = project.hidden;
    this.gitCommonDir = project.repository.commonDir;
    this.runCommand = this.newSession();
  }

  run(command: string | readonly string[], options: CommandOptions): Promise<CommandResult> {
    return this.untilReleased(options.signal, (signal) => this.runCommand(command, { ...options, signal }));
  }

  async snapshot(base: string): Promise<Change | undefined> {
    this.hasUnsavedWork = true;
    const change = await snapshotOf(this.claim.slot, this.state, base);
    this.hasUnsavedWork = false;
    return change;
  }

  reset(commit: string): Promise<void> {
    return this.untilReleased(this.target.signal, async (signal) => {
      const target = { ...this.target, commit: await fullId(this.project.repository, commit), signal };
      this.state = {};
      this.state = { ...(await prepare(this.claim, target, this.project)), work: this.work };
      await this.claim.slot.write(this.state);
      this.runCommand = this.newSession();
    });
  }

  undoEdits(commit: string): Promise<void> {
    return this.untilReleased(this.target.signal, () => moveTo(this.claim.slot.checkout, commit));
  }

  release(): Promise<void> {
    return (this.released ??= this.giveBack());
  }

  /** Lets go as a dying process would, so that the work stays for `salvage`. */
  abandon(): Promise<void> {
    this.hasUnsavedWork = true;
    return this.release();
  }

  private async giveBack(): Promise<void> {
    this.ended.abort();
    await Promise.allSettled(this.running);
    try {
      const work = this.hasUnsavedWork ? this.work : undefined;
      if (this.state.commit) await this.claim.slot.write({ ...this.state, inUse: false, work });
    } finally {
      await this.claim.release();
      this.project.onRelease(this);
    }
  }

  private newSession(): RunCommand {
    return this.project.sandbox.session(this.claim.slot.site, this.slot, 'work');
  }

  /** Nothing may still run in a worktree when its next user gets it. */
  private async untilReleased<T>(outer: AbortSignal, act: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.released) throw new Error('The worktree was used after its release.');
    const either = new AbortController();
    const abort = (): void => either.abort();
    const signals = [outer, this.ended.signal];
    for (const signal of signals) signal.addEventListener('abort', abort);
    if (outer.aborted) abort();
    const acting = act(either.signal);
    this.running.add(acting);
    try {
      return await acting;
    } finally {
      this.running.delete(acting);
      for (const signal of signals) signal.removeEventListener('abort', abort);
    }
  }
}
