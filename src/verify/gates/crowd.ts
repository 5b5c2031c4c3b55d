import { delay } from '../../workspace/clock';

/** The others get this many times the longest known run to finish, so that one that hangs holds up nobody for long. */
const PATIENCE = 2;

/**
 * The gate runs of one process. They go side by side, but a failure may come of just that: a shared database or port,
 * or a machine too busy for a test's time limit. So a second try is made alone.
 */
export class Crowd {
  private readonly running = new Set<Promise<unknown>>();
  private arrivals = 0;
  private longestMs = 0;
  private lastAlone: Promise<unknown> = Promise.resolve();

  /** Tells how long a run of the gates is known to take. */
  expect(durationMs: number): void {
    this.longestMs = Math.max(this.longestMs, durationMs);
  }

  /** Does the work beside the others', and says whether there were any. */
  async together<T>(signal: AbortSignal, work: () => Promise<T>): Promise<{ result: T; wasCrowded: boolean }> {
    for (let awaited; awaited !== this.lastAlone;) {
      awaited = this.lastAlone;
      await waitFor(awaited, signal);
    }
    const foundOthers = this.running.size > 0;
    const arrival = ++this.arrivals;
    const run = work();
    this.running.add(run);
    try {
      return { result: await run, wasCrowded: foundOthers || this.arrivals > arrival };
    } finally {
      this.running.delete(run);
    }
  }

  /** Does the work once those under way have ended, and lets no new ones begin until it has. */
  alone<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const earlier = this.lastAlone;
    const run = (async () => {
      await waitFor(earlier, signal);
      await waitFor(Promise.allSettled(this.running), signal, PATIENCE * this.longestMs);
      return work();
    })();
    this.lastAlone = Promise.allSettled([earlier, run]).then(() => undefined);
    return run;
  }
}

/** Until the event or the limit. It rejects as soon as the signal aborts. */
async function waitFor(event: Promise<unknown>, signal: AbortSignal, limitMs = 2 ** 31 - 1): Promise<void> {
  const over = new AbortController();
  const end = (): void => over.abort();
  signal.throwIfAborted();
  signal.addEventListener('abort', end);
  void event.then(end);
  await delay(limitMs, over.signal);
  signal.removeEventListener('abort', end);
  signal.throwIfAborted();
}
