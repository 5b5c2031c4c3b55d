import type { Worker } from 'bullmq';
import { backOffMs } from '../../engine/coordinator/faults';
import type { Fault } from '../../journal/records';
import { delay } from '../../workspace/clock';
import type { Rest } from '../protocol';
import { isResting } from '../roster';

const LOOK_EVERY_MS = 500;

/** A worker whose back end is at a limit, or down, takes no attempt for a while, and leaves them to the others. */
export class Rests {
  current?: Rest;
  private inARow = 0;

  begin(fault: Fault): Rest {
    const now = Date.now();
    const resetMs = Date.parse(fault.resetsAt ?? '') || 0;
    // Attempts side by side all meet the same fault.
    if (isResting(this.current) && Date.parse(this.current.resetsAt) >= resetMs) return this.current;
    const untilMs = resetMs > now ? resetMs : now + backOffMs(this.inARow++);
    return (this.current = { ...fault, resetsAt: new Date(untilMs).toISOString() });
  }

  answered(): void {
    this.inARow = 0;
  }

  /** Keeps the worker from the queue while a rest lasts. The attempts that it has go on. */
  async sitOut(worker: Pick<Worker, 'isPaused' | 'pause' | 'resume'>, signal: AbortSignal): Promise<void> {
    if (!isResting(this.current) || worker.isPaused()) return;
    await worker.pause(true);
    while (isResting(this.current) && !signal.aborted) await delay(LOOK_EVERY_MS, signal);
    if (!signal.aborted) await worker.resume();
  }
}
