import { delay } from '../workspace/clock';
import { landBatch, obstruction, type LandingTools } from './batch';
import type { Candidate, LandingOutcome } from './candidate';

interface Waiting extends Candidate {
  readonly settle: (outcome: LandingOutcome) => void;
  refusals: number;
}

/** Git refuses a landing while the user's own git command runs, which is soon over. */
const REFUSALS_BEFORE_GIVING_UP = 5;
const PAUSE_AFTER_REFUSAL_MS = 200;

/**
 * Lands changes in the order they came. Those that arrive while the gates run are gated together next;
 * a red batch is halved until the culprit stands alone.
 */
export class LandingQueue {
  /** The last commit that this queue gated and moved the branch to. */
  provenTip?: string;
  private readonly waiting: Waiting[] = [];
  private draining = false;

  constructor(private readonly tools: LandingTools) {}

  /** Never rejects. */
  land(candidate: Candidate): Promise<LandingOutcome> {
    return new Promise((settle) => {
      this.waiting.push({ ...candidate, settle, refusals: 0 });
      if (!this.draining) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.draining = true;
    while (this.waiting.length > 0) await this.landAll(this.waiting.splice(0));
    this.draining = false;
  }

  private async landAll(batch: readonly Waiting[]): Promise<void> {
    const open = new Set(batch);
    const settle = (candidate: Waiting, outcome: LandingOutcome): void => {
      open.delete(candidate);
      if (outcome.kind === 'landed') this.provenTip = outcome.commit ?? this.provenTip;
      candidate.settle(outcome);
    };
    try {
      while (open.size > 0) {
        this.tools.signal.throwIfAborted();
        const round = await landBatch(this.tools, [...open], settle);
        if (round.kind === 'again') continue;
        const [only] = open;
        if (open.size > 1) return await this.landHalves([...open]);
        if (only && ++only.refusals < REFUSALS_BEFORE_GIVING_UP) await delay(PAUSE_AFTER_REFUSAL_MS * only.refusals);
        else throw round.error;
      }
    } catch (error) {
      for (const candidate of open)
        candidate.settle(this.tools.signal.aborted ? { kind: 'withdrawn' } : obstruction(error));
    }
  }

  private async landHalves(batch: readonly Waiting[]): Promise<void> {
    const half = batch.length >> 1;
    await this.landAll(batch.slice(0, half));
    await this.landAll(batch.slice(half));
  }
}
