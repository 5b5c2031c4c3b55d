import { createHash, randomUUID } from 'node:crypto';
import path from 'node:path';
import { Queue } from 'bullmq';
import type { Seat } from '../engine/cluster';
import { readJson, writeWhole } from '../engine/files';
import { explain } from '../i18n/errors';
import { verbatim, type Phrase } from '../i18n/phrase';
import { delay, wakingTimer, type WakingTimer } from '../workspace/clock';
import type { Repository } from '../workspace/repository';
import { Lookout } from './lookout';
import { PostRoom, type Errand } from './post-room';
import { mailboxOf, type Answer, type Assignment, type Rest, type Work } from './protocol';
import { connect, queueName, type Server } from './server';
import { within } from './within';

const ROUND_EVERY_MS = 100;
const ROUNDS_PER_CENSUS = 5;
/** How long a worker has, after a stop, to hand in the work so far. */
const STOP_PATIENCE_MS = 10_000;
/** A job is given up after this many leases with no server or no worker. */
const LEASES_OF_PATIENCE = 4;
/** For a coordinator that never comes back. One that does removes each job as soon as its end is journalled. */
const KEPT = { age: 7 * 24 * 3600 };

export type Ending =
  | { readonly kind: 'answered'; readonly answer: Answer }
  /** Its worker lost the lease, or the server lost the job. */
  | { readonly kind: 'lost' }
  | { readonly kind: 'stopped' }
  /** It was taken back, since every worker rests. */
  | { readonly kind: 'postponed'; readonly rest: Rest }
  | { readonly kind: 'crashed' | 'unserved'; readonly message: Phrase };

interface Awaited extends Errand {
  readonly end: (ending: Ending) => void;
  readonly patience: WakingTimer;
  isQueued: boolean;
}

/** The coordinator's end of the queue: it sends jobs out, and looks after them until each has an ending. */
export class Exchange {
  readonly lookout: Lookout;
  private readonly awaited = new Map<string, Awaited>();
  private readonly queues: Record<Work['kind'], Queue<Assignment, Answer>>;
  private readonly postRoom: PostRoom;
  private readonly closing = new AbortController();
  private readonly rounds: Promise<void>;

  private constructor(
    private readonly server: Server,
    private readonly seat: Seat,
    /** Tells this checkout's jobs from those of another coordinator that shares the workers. */
    private readonly owner: string,
  ) {
    const { redis: connection, prefix } = server;
    const open = (kind: Work['kind']): Queue<Assignment, Answer> =>
      new Queue<Assignment, Answer>(queueName(kind), { connection, prefix }).on('error', () => undefined);
    this.queues = { attempt: open('attempt'), gates: open('gates') };
    this.lookout = new Lookout(server, seat);
    this.postRoom = new PostRoom(server, mailboxOf(this.mailbox), seat, this.awaited);
    this.rounds = this.keepGoing();
  }

  static async open(seat: Seat): Promise<Exchange> {
    const owner = await ownerOf(seat.repository);
    return new Exchange(await connect(seat), seat, owner);
  }

  /** Queues a job, unless an earlier coordinator has, and waits for its ending. Never rejects. */
  async follow(errand: Errand, { isQueued }: { isQueued: boolean }): Promise<Ending> {
    const { id, signal } = errand;
    if (signal.aborted && !isQueued) return { kind: 'stopped' };
    let end!: (ending: Ending) => void;
    const ended = new Promise<Ending>((resolve) => (end = resolve));
    const patience = wakingTimer(LEASES_OF_PATIENCE * this.server.address.leaseMs, () =>
      end({ kind: 'unserved', message: this.lookout.trouble ?? verbatim(this.server.address.shown) }),
    );
    let lastCall: WakingTimer | undefined;
    const stop = (): void => void (lastCall = wakingTimer(STOP_PATIENCE_MS, () => end({ kind: 'stopped' })));
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);

    const awaited: Awaited = { ...errand, end, patience, isQueued };
    this.awaited.set(id, awaited);
    if (!isQueued) this.send(awaited).catch((error: unknown) => end({ kind: 'unserved', message: explain(error) }));
    return ended.finally(() => {
      this.awaited.delete(id);
      signal.removeEventListener('abort', stop);
      patience.cancel();
      lastCall?.cancel();
    });
  }

  /** A last round counts what has been spent, and clears away the jobs whose ends are journalled. */
  async close(): Promise<void> {
    this.closing.abort();
    await within(this.server.redis.status === 'ready' ? this.lookout.silenceMs : 0, this.rounds);
    this.lookout.close();
    this.server.redis.disconnect();
  }

  private get mailbox(): string {
    return `${this.server.prefix}:${this.owner}`;
  }

  private jobId(id: string): string {
    return `${this.owner}-${id}`;
  }

  private async send(errand: Awaited): Promise<void> {
    const { mailbox } = this;
    const { id, work } = errand;
    await this.server.redis.hset(mailboxOf(mailbox).allowances, id, this.postRoom.allowanceOf(errand));
    const options = { jobId: this.jobId(id), removeOnComplete: KEPT, removeOnFail: KEPT };
    await this.queues[work.kind].add(id, { mailbox, work }, options);
    errand.isQueued = true;
  }

  private async keepGoing(): Promise<void> {
    const { signal } = this.closing;
    for (let count = 0, isLast = false; !isLast; count++) {
      isLast = signal.aborted;
      try {
        await this.round();
        if (!isLast && count % ROUNDS_PER_CENSUS === 0) await this.census();
      } catch (error) {
        if (!signal.aborted) this.lookout.lose(explain(error));
      }
      await delay(ROUND_EVERY_MS, signal);
    }
  }

  /** A job's reports were all sent before it finished, so they are all taken in before its ending. */
  private async round(): Promise<void> {
    const queues = Object.values(this.queues);
    const finished = await Promise.all(queues.map((queue) => queue.getRanges(['completed', 'failed'], 0, -1)));
    await this.postRoom.sort();
    for (const [at, queue] of queues.entries()) {
      const own = finished[at]?.filter((jobId) => jobId.startsWith(this.jobId(''))) ?? [];
      await Promise.all(own.map((jobId) => this.collect(queue, jobId)));
    }
  }

  private async collect(queue: Queue<Assignment, Answer>, jobId: string): Promise<void> {
    const id = jobId.slice(this.jobId('').length);
    const errand = this.awaited.get(id);
    if (!errand) return void (this.seat.isInFlight(id) || (await queue.remove(jobId)));
    const job = await queue.getJob(jobId);
    if (job?.returnvalue) errand.end({ kind: 'answered', answer: job.returnvalue });
    else if (!job || job.stalledCounter > 0) errand.end({ kind: 'lost' });
    else errand.end({ kind: 'crashed', message: verbatim(job.failedReason) });
  }

  private async census(): Promise<void> {
    await this.lookout.look();
    await Promise.all([...this.awaited.values()].map((errand) => this.checkOn(errand)));
  }

  private async checkOn({ id, work, signal, isQueued, patience, end }: Awaited): Promise<void> {
    if (!this.lookout.trouble) patience.restart();
    if (!isQueued) return;
    const queue = this.queues[work.kind];
    const jobId = this.jobId(id);
    if (!(await this.server.redis.exists(queue.toKey(jobId)))) return end({ kind: 'lost' });
    const rest = work.kind === 'attempt' ? this.lookout.commonRest : undefined;
    const ending: Ending | undefined = signal.aborted ? { kind: 'stopped' } : rest && { kind: 'postponed', rest };
    if (ending && (await queue.getJobState(jobId)) === 'waiting' && (await queue.remove(jobId))) end(ending);
  }
}

/** The same after a restart, and another for a copy of the folder. */
async function ownerOf({ stateDir }: Repository): Promise<string> {
  const file = path.join(stateDir, 'cluster.json');
  const known = await readJson<{ owner: string }>(file);
  const owner = known?.owner ?? randomUUID();
  if (!known) await writeWhole(file, JSON.stringify({ owner }));
  return createHash('sha256').update(`${owner}\n${stateDir}`).digest('hex').slice(0, 16);
}
