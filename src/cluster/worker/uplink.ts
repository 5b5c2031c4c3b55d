import type { Redis } from 'ioredis';
import { delay } from '../../workspace/clock';
import type { Delivery, Mailbox, Report } from '../protocol';

const LISTEN_EVERY_MS = 200;
const DELIVERY_POLL_MS = 40;
const RESEND_AFTER_MS = 1000;
const CATCH_UP_PATIENCE_MS = 3000;

/** One job's line to its coordinator. It goes on working while the coordinator is away. */
export class Uplink {
  private readonly controller = new AbortController();
  private grantedUsd = 0;
  /** This job's calls that the grant does not take into account yet, with their ids once they are sent. */
  private uncounted: { readonly costUsd: number; id?: string }[] = [];
  private sent: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly redis: Redis,
    private readonly mailbox: Mailbox,
    private readonly job: string,
    private readonly stops: readonly AbortSignal[],
  ) {}

  /** Aborts on the coordinator's stop too. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  async open(): Promise<void> {
    for (const stop of this.stops) {
      if (stop.aborted) this.stop();
      stop.addEventListener('abort', this.stop);
    }
    await this.listen();
    this.keepListening().catch(this.stop);
  }

  /** Waits until the server has every report, so that a job's spending is never lost with its lease. */
  async close(): Promise<void> {
    this.stop();
    for (const stop of this.stops) stop.removeEventListener('abort', this.stop);
    await this.sent;
  }

  readonly stop = (): void => this.controller.abort();

  allowanceUsd(): number {
    return this.uncounted.reduce((left, { costUsd }) => left - costUsd, this.grantedUsd);
  }

  /**
   * Waits until the coordinator has counted this job's calls, so that no job is more than one call ahead of the
   * day's total. Where it is away, the share that it last granted is the limit.
   */
  readonly catchUp = async (): Promise<void> => {
    const deadline = Date.now() + CATCH_UP_PATIENCE_MS;
    while (this.uncounted.length > 0 && !this.signal.aborted && Date.now() < deadline) {
      await delay(DELIVERY_POLL_MS, this.signal);
    }
  };

  report(report: Omit<Report, 'job'>): void {
    const { event } = report;
    const call: Uplink['uncounted'][number] = { costUsd: event.type === 'call' ? event.call.costUsd : 0 };
    if (call.costUsd > 0) this.uncounted.push(call);
    const json = JSON.stringify({ ...report, job: this.job });
    const sending = this.send(json, { insists: event.type === 'call' }).then((id) => (call.id = id));
    this.sent = Promise.all([this.sent, sending]).then(() => undefined);
  }

  /** Tells the coordinator which commits are here, and waits for the rest. Undefined after a stop. */
  async askForCommits(here: readonly string[]): Promise<Delivery | undefined> {
    const { redis, mailbox, job, signal } = this;
    await redis.hset(mailbox.wants, job, here.join(' '));
    let json: string | null = null;
    while (!json && !signal.aborted) {
      await delay(DELIVERY_POLL_MS, signal);
      json = await redis.get(mailbox.delivery(job));
    }
    await Promise.all([redis.hdel(mailbox.wants, job), redis.del(mailbox.delivery(job))]);
    return json ? (JSON.parse(json) as Delivery) : undefined;
  }

  /** A job whose spending cannot be recorded, as on a server that is full, must not go on. */
  private async send(json: string, { insists }: { insists: boolean }): Promise<string | undefined> {
    for (;;) {
      const id = await this.redis.xadd(this.mailbox.reports, '*', 'report', json).catch(() => null);
      if (id || !insists || this.redis.status === 'end') return id ?? undefined;
      this.stop();
      await delay(RESEND_AFTER_MS);
    }
  }

  private async keepListening(): Promise<void> {
    const { signal } = this;
    while (!signal.aborted) {
      await delay(LISTEN_EVERY_MS, signal);
      if (!signal.aborted) await this.listen();
    }
  }

  /** In this order: the allowance is then at least as new as the count. */
  private async listen(): Promise<void> {
    const { redis, mailbox, job } = this;
    const [counted, allowance] = await Promise.all([redis.get(mailbox.counted), redis.hget(mailbox.allowances, job)]);
    if (allowance === null) return this.stop();
    this.grantedUsd = Number(allowance);
    const isCounted = (id?: string): boolean =>
      id !== undefined && counted !== null && id.localeCompare(counted, 'en', { numeric: true }) <= 0;
    this.uncounted = this.uncounted.filter(({ id }) => !isCounted(id));
  }
}
