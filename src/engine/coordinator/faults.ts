import { ReinsError } from '../../i18n/errors';
import type { Fault } from '../../journal/records';
import { timestamp } from '../../journal/time';
import type { Session } from './session';

const MINUTE_MS = 60_000;
const FIRST_PAUSE_MS = MINUTE_MS / 2;
const LONGEST_PAUSE_MS = 30 * MINUTE_MS;
/** With the pauses doubling, this many add up to about two hours. */
const MOST_OUTAGES = 9;

/** Decides what a fault that is not the task's means for the run: a pause, or the end. */
export class FaultPolicy {
  /** By lane, the pauses since its back end last answered. */
  private readonly pausesInARow = new Map<string, number>();

  constructor(private readonly session: Session) {}

  answered(lane: string): void {
    this.pausesInARow.set(lane, 0);
  }

  /** Journals a pause, or throws the cause where waiting would not help. */
  handle(lane: string, { kind, message, resetsAt }: Fault): void {
    const { journal } = this.session;
    const earlier = this.pausesInARow.get(lane);
    // A back end that has never answered in this run is more likely set up wrongly than down.
    const isHopeless = kind === 'outage' && (earlier === undefined || earlier >= MOST_OUTAGES);
    if (kind === 'fatal' || isHopeless) throw new ReinsError(message);

    const now = Date.now();
    const resetMs = resetsAt ? Date.parse(resetsAt) : 0;
    // Agents in parallel all meet the same fault.
    const pausedUntil = Date.parse(journal.state.pauses.get(lane)?.until ?? '');
    if (pausedUntil > now && pausedUntil >= resetMs) return;

    const until = timestamp(new Date(resetMs > now ? resetMs : now + backOffMs(earlier ?? 0)));
    this.pausesInARow.set(lane, (earlier ?? 0) + 1);
    journal.append({ type: 'paused', lane, until, message });
  }
}

/** The length of a pause for which no reset time is given. */
export function backOffMs(pausesBefore: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** pausesBefore, LONGEST_PAUSE_MS);
}
