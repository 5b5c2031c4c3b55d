import type { Worker } from 'bullmq';

/**
 * BullMQ refuses the result of a job whose lease has run out, but lets the job run on. This gives each job a
 * signal that aborts when a renewal fails, or when none has succeeded for a whole lease, as in a partition.
 */
export class Leases {
  private readonly held = new Map<string, { readonly timer: NodeJS.Timeout; readonly lose: () => void }>();

  constructor(private readonly leaseMs: number) {}

  watch(worker: Pick<Worker, 'on'>): void {
    worker.on('locksRenewed', ({ jobIds }) => jobIds.forEach((id) => this.held.get(id)?.timer.refresh()));
    worker.on('lockRenewalFailed', (jobIds) => jobIds.forEach((id) => this.held.get(id)?.lose()));
  }

  async hold<Result>(jobId: string, work: (lost: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const lose = (): void => controller.abort();
    const timer = setTimeout(lose, this.leaseMs);
    this.held.set(jobId, { timer, lose });
    return work(controller.signal).finally(() => {
      clearTimeout(timer);
      this.held.delete(jobId);
    });
  }
}
