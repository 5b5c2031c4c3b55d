import { randomBytes } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import { version } from '../../../package.json';
import { localRunner } from '../../attempt/local-runner';
import type { RunNews } from '../../engine/live';
import type { Project } from '../../engine/project';
import { trustRequest } from '../../engine/setup/trust';
import { openWorkshop } from '../../engine/workshop';
import { InputError, ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase, verbatim, type Phrase } from '../../i18n/phrase';
import { delay } from '../../workspace/clock';
import { keepAwake } from '../../workspace/processes/awake';
import type { Answer, Assignment, Work } from '../protocol';
import { signOut, type Member } from '../roster';
import { connect, queueName, type Server } from '../server';
import { within } from '../within';
import { Leases } from './leases';
import { Shift } from './shift';

export interface ServeOptions {
  /** Attempts at once. Default: the project's `jobs`. */
  readonly jobs?: number;
  /** Ends the worker. It hands in the work so far, for another to go on with. */
  readonly signal: AbortSignal;
  readonly onNews?: (news: RunNews) => void;
}

/** How long an ending worker waits for a server that does not answer. */
const HAND_IN_LIMIT_MS = 15_000;
const RETRY_AFTER_MS = 1000;
const SIGN_INS_PER_LEASE = 4;

/** Works for the queue until it is stopped. Throws where this machine cannot work, at the start or later. */
export async function serve(project: Project, options: ServeOptions): Promise<{ attempts: number }> {
  const { signal, jobs = project.settings.jobs, onNews = () => undefined } = options;
  const tell = (message: Phrase): void => onNews({ kind: 'info', message });
  const member = await qualify(project, jobs, tell);
  const server = await connect(project);
  const shift = new Shift(project, server, member, onNews);
  const { ending } = shift;
  setMaxListeners(0, ending.signal);
  const ended = once(ending.signal, 'abort');
  if (signal.aborted) ending.abort();
  signal.addEventListener('abort', () => ending.abort());

  const letSleep = keepAwake(project.device.env);
  const workers = [listen(server, shift, 'attempt', jobs), listen(server, shift, 'gates', 1)];
  void staySignedIn(shift, server.address.leaseMs);
  announce(server, member, tell);
  await ended;

  const handedIn = Promise.allSettled([signOut(server, member.name), ...workers.map((worker) => worker.close())]);
  await within(server.redis.status === 'ready' ? HAND_IN_LIMIT_MS : 0, handedIn);
  server.redis.disconnect();
  await shift.close().finally(letSleep);
  if (shift.failure) throw shift.failure;
  return { attempts: shift.attempts };
}

/** The prechecks of a local run, so that a machine that cannot work never takes a job. */
async function qualify(project: Project, jobs: number, tell: (message: Phrase) => void): Promise<Member> {
  const { trusted, items } = await trustRequest(project);
  if (!trusted) {
    const heading = phrase('You have not trusted these settings on this device:', '你尚未在本设备上信任这些设置：');
    throw new InputError(
      joinPhrases([heading, ...items], verbatim('\n  ')),
      phrase('\nIf they are right, run "reins worker --trust".', '\n确认无误后，请运行 "reins worker --trust"。'),
    );
  }
  const workshop = await openWorkshop(project);
  try {
    for (const { name, state, message, cure } of await localRunner(workshop).precheck()) {
      if (state === 'failed') throw new ReinsError(message, cure);
      if (state === 'warning' || name === 'back-end') tell(message);
    }
    (await workshop.workspace.tidy()).forEach(tell);
    const onSubscription = ['generator', 'evaluator'].some((role) => workshop.crew.billingFor(role) === 'subscription');
    // Containers often share a host name and a pid.
    const name = `${hostname()}-${randomBytes(3).toString('hex')}`;
    return { name, version, jobs, onSubscription, trusted: items.map(({ en }) => en) };
  } finally {
    await workshop.close();
  }
}

function listen(server: Server, shift: Shift, kind: Work['kind'], concurrency: number): Worker<Assignment, Answer> {
  const { leaseMs } = server.address;
  const leases = new Leases(leaseMs);
  const worker: Worker<Assignment, Answer> = new Worker<Assignment, Answer>(
    queueName(kind),
    async (job) => {
      const answer = await leases.hold(job.id ?? '', (lost) => shift.take(job, lost));
      if (answer.rest) void shift.rests.sitOut(worker, shift.ending.signal);
      return answer;
    },
    {
      connection: server.options,
      prefix: server.prefix,
      concurrency,
      lockDuration: leaseMs,
      lockRenewTime: leaseMs / 3,
      stalledInterval: Math.round(leaseMs / 3),
      // A stalled job fails and is not run again as it was: the next attempt starts from the progress that it reported.
      maxStalledCount: 0,
      runRetryDelay: RETRY_AFTER_MS,
    },
  );
  leases.watch(worker);
  // A lost server and a lost lease are told of once each, and not for every retry.
  return worker.on('error', () => undefined);
}

async function staySignedIn(shift: Shift, leaseMs: number): Promise<void> {
  const { signal } = shift.ending;
  while (!signal.aborted) {
    await shift.signIn().catch(() => undefined);
    await delay(leaseMs / SIGN_INS_PER_LEASE, signal);
  }
}

function announce(
  { redis, address: { shown } }: Server,
  { name, jobs }: Member,
  tell: (message: Phrase) => void,
): void {
  const ready = (): void => {
    tell(
      phrase(
        `The worker ${name} waits for work from ${shown}, ${jobs} at once.`,
        `worker ${name} 正在等待来自 ${shown} 的任务，可同时处理 ${jobs} 个。`,
      ),
    );
    redis.once('reconnecting', () => {
      tell(phrase(`Lost the queue at ${shown}. Waiting for it.`, `与队列 ${shown} 失去联系，正在等待它恢复。`));
      redis.once('ready', ready);
    });
  };
  ready();
}
