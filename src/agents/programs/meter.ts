import type { Usage } from '../../journal/records';
import type { BackEnd } from '../../settings/device';
import type { AgentRequest } from '../agent';
import type { Assignment } from '../back-end';
import { tooManyTurns, type Stop } from '../failures';
import { costUsd, NO_USAGE } from '../prices';

/** Counts a program's model calls as it makes them, so that the caps hold while it runs. */
export class Meter {
  private calls = 0;
  private counted = NO_USAGE;
  private spentUsd = 0;
  private model: string;

  constructor(
    private readonly backEnd: BackEnd,
    private readonly request: AgentRequest<unknown>,
    private readonly assignment: Assignment,
  ) {
    this.model = assignment.model ?? backEnd;
  }

  count(usage: Usage, model = this.model): void {
    this.calls++;
    this.model = model;
    this.charge(usage, costUsd(model, usage, this.assignment.settings.prices));
  }

  /** Adds whatever the program's own totals hold beyond the calls that were seen, such as a compaction. */
  settle(total: Usage, totalUsd?: number): void {
    const rest = combine(total, this.counted, (all, seen) => Math.max(0, all - seen));
    if (Object.values(rest).every((tokens) => tokens === 0)) return;
    const { prices } = this.assignment.settings;
    const isOwnPriceBetter = !totalUsd || this.model in prices;
    this.charge(rest, isOwnPriceBetter ? costUsd(this.model, rest, prices) : Math.max(0, totalUsd - this.spentUsd));
  }

  /** Why the program may not make another call, if it may not. */
  get limitReached(): Stop | undefined {
    if (this.assignment.billing === 'api' && this.request.allowanceUsd() <= 0) return { kind: 'out-of-budget' };
    return this.calls >= this.request.maxTurns ? tooManyTurns(this.request.maxTurns) : undefined;
  }

  private charge(usage: Usage, priceUsd: number): void {
    const { backEnd, model } = this;
    const { billing } = this.assignment;
    this.counted = combine(this.counted, usage, (before, added) => before + added);
    this.spentUsd += priceUsd;
    const call = { backEnd, model, billing, usage, costUsd: billing === 'api' ? priceUsd : 0 };
    this.request.emit({ type: 'call', call });
  }
}

function combine(a: Usage, b: Usage, join: (a: number, b: number) => number): Usage {
  return {
    input: join(a.input, b.input),
    output: join(a.output, b.output),
    cacheRead: join(a.cacheRead, b.cacheRead),
    cacheWrite: join(a.cacheWrite, b.cacheWrite),
  };
}
