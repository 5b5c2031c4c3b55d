import type { Seat } from '../engine/cluster';
import { explain } from '../i18n/errors';
import { pack } from './bundles';
import { commitsOf, type Delivery, type Mailbox, type Report, type Work } from './protocol';
import type { Server } from './server';

const REPORTS_AT_ONCE = 500;
const DELIVERY_KEPT_SECONDS = 3600;

/** A job that the coordinator waits for. */
export interface Errand {
  readonly id: string;
  readonly work: Work;
  readonly signal: AbortSignal;
  allowanceUsd(): number;
  onReport?(report: Report): void;
}

/** The coordinator's end of its mailbox: it takes in reports, and hands out allowances and commits. */
export class PostRoom {
  private counted?: string;
  /** Reports for attempts that an earlier coordinator began and this one has yet to pick up. */
  private early: Report[] = [];
  private readonly delivering = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly mailbox: Mailbox,
    private readonly seat: Seat,
    private readonly errands: ReadonlyMap<string, Errand>,
  ) {}

  async sort(): Promise<void> {
    await this.takeReports();
    await Promise.all([this.renewAllowances(), this.serveWants()]);
  }

  /** Each attempt gets an equal share of the day's money, so together they keep to the cap even if nobody watches. */
  allowanceOf(errand: Errand, dayLeftUsd = this.seat.dayLeftUsd()): string {
    return String(Math.min(errand.allowanceUsd(), dayLeftUsd / this.errands.size));
  }

  private async takeReports(): Promise<void> {
    const { redis } = this.server;
    for (const report of this.early.splice(0)) this.route(report);
    for (;;) {
      const entries = await redis.xrange(this.mailbox.reports, '-', '+', 'COUNT', REPORTS_AT_ONCE);
      if (entries.length === 0) return;
      for (const [id, [, json = '']] of entries) {
        this.route(JSON.parse(json) as Report);
        this.counted = id;
      }
      // Only now, so that a kill may count a call twice but never loses one.
      await redis.xdel(this.mailbox.reports, ...entries.map(([id]) => id));
      if (entries.length < REPORTS_AT_ONCE) return;
    }
  }

  private route(report: Report): void {
    const { job, task, stage, event } = report;
    const errand = this.errands.get(job);
    if (errand) errand.onReport?.(report);
    else if (event.type === 'call') this.seat.countCall(task, event.call, stage);
    else if (this.seat.isInFlight(job)) this.early.push(report);
  }

  private async renewAllowances(): Promise<void> {
    const { redis } = this.server;
    const { allowances, counted } = this.mailbox;
    const given = await redis.hgetall(allowances);
    const dayLeftUsd = this.seat.dayLeftUsd();
    const changes = redis.multi();
    for (const id of Object.keys(given)) {
      const errand = this.errands.get(id);
      const isWanted = errand ? !errand.signal.aborted : this.seat.isInFlight(id);
      const allowance = errand && this.allowanceOf(errand, dayLeftUsd);
      if (!isWanted) changes.hdel(allowances, id);
      else if (allowance && allowance !== given[id]) changes.hset(allowances, id, allowance);
    }
    if (this.counted) changes.set(counted, this.counted);
    this.counted = undefined;
    await changes.exec();
  }

  private async serveWants(): Promise<void> {
    for (const [id, theirs] of Object.entries(await this.server.redis.hgetall(this.mailbox.wants))) {
      const errand = this.errands.get(id);
      if (!errand || this.delivering.has(id)) continue;
      this.delivering.add(id);
      // One that fails is still wanted in the next round.
      this.deliver(errand, theirs.split(' '))
        .finally(() => this.delivering.delete(id))
        .catch(() => undefined);
    }
  }

  private async deliver({ id, work }: Errand, theirs: readonly string[]): Promise<void> {
    const delivery: Delivery = await pack(this.seat.repository, commitsOf(work), theirs).then(
      (bundle) => ({ bundle }),
      (error: unknown) => ({ problem: explain(error) }),
    );
    const { redis } = this.server;
    await redis.set(this.mailbox.delivery(id), JSON.stringify(delivery), 'EX', DELIVERY_KEPT_SECONDS);
    await redis.hdel(this.mailbox.wants, id);
  }
}
