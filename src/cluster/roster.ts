// Who is there to work. It serves the dispatcher and the messages alone: a job's lease is BullMQ's.
import { version } from '../../package.json';
import { trustItems } from '../engine/setup/trust-items';
import { joinPhrases, phrase, verbatim, type Phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import type { ProjectSettings } from '../settings/project';
import type { Rest } from './protocol';
import type { Server } from './server';

/** Other versions read this too, so `name`, `version` and `untilMs` must keep their meaning. */
export interface Member {
  readonly name: string;
  readonly version: string;
  readonly jobs: number;
  readonly onSubscription: boolean;
  /** The trust items that its owner has accepted, in English. */
  readonly trusted: readonly string[];
  readonly rest?: Rest;
}

interface Entry extends Member {
  /** By the server's clock. */
  readonly untilMs: number;
}

const HOW_TO_TRUST = phrase(
  'Commit reins.md and the skills, pull them into the worker\'s clone, and run "reins worker --trust" there.',
  '请提交 reins.md 和技能，在 worker 的克隆里拉取，再在那里运行 "reins worker --trust"。',
);

/** Lists a worker for the length of a lease. */
export async function signIn(server: Server, member: Member): Promise<void> {
  const entry: Entry = { ...member, untilMs: (await nowMs(server)) + server.address.leaseMs };
  await server.redis.hset(keyOf(server), member.name, JSON.stringify(entry));
}

export async function signOut(server: Server, ...names: string[]): Promise<void> {
  await server.redis.hdel(keyOf(server), ...names);
}

export async function readRoster(server: Server): Promise<Member[]> {
  const [now, values] = await Promise.all([nowMs(server), server.redis.hvals(keyOf(server))]);
  const entries = values.map((value) => JSON.parse(value) as Entry);
  const gone = entries.filter(({ untilMs }) => untilMs < now).map(({ name }) => name);
  if (gone.length > 0) await signOut(server, ...gone);
  return entries.filter(({ untilMs }) => untilMs >= now);
}

/** The workers that can take this project's jobs, and a precheck that says so and names those that cannot. */
export function judgeRoster(
  { address: { shown } }: Server,
  members: readonly Member[],
  settings: ProjectSettings,
): { fit: Member[]; precheck: Precheck } {
  const needed = trustItems(settings, []);
  const fit = members.filter((member) => !unfitness(member, needed));
  const problems = members.flatMap((member) => unfitness(member, needed) ?? []);
  const report = (state: Precheck['state'], summary: Phrase, cure?: Phrase): { fit: Member[]; precheck: Precheck } => ({
    fit,
    precheck: { name: 'queue', state, message: joinPhrases([summary, ...problems], verbatim('\n')), cure },
  });
  if (fit.length === 0) {
    const start = phrase(
      'Run "reins worker" in a clone of this repository, or unset REINS_QUEUE to work here.',
      '请在这个仓库的克隆里运行 "reins worker"，或取消 REINS_QUEUE 以在本机运行。',
    );
    const none = phrase(`No worker is ready on the queue at ${shown}.`, `队列 ${shown} 上没有可用的 worker。`);
    return report('failed', none, problems.length > 0 ? undefined : start);
  }
  const jobs = jobsOf(fit);
  return report(
    problems.length > 0 ? 'warning' : 'ok',
    phrase(
      `The queue at ${shown} has ${fit.length} ${fit.length === 1 ? 'worker' : 'workers'}, for ${jobs} at once.`,
      `队列 ${shown} 上有 ${fit.length} 个 worker，可同时处理 ${jobs} 个任务。`,
    ),
  );
}

export function jobsOf(members: readonly Member[]): number {
  return members.reduce((sum, { jobs }) => sum + jobs, 0);
}

export function isResting(rest: Rest | undefined): rest is Rest {
  return rest !== undefined && Date.parse(rest.resetsAt) > Date.now();
}

/** Names the items that a worker's owner has not accepted, if there are any. */
export function distrust({ name, trusted }: Member, needed: readonly Phrase[]): Phrase | undefined {
  const missing = needed.filter(({ en }) => !trusted.includes(en));
  if (missing.length === 0) return undefined;
  const heading = phrase(`The worker ${name} has not trusted:`, `worker ${name} 尚未信任：`);
  return joinPhrases([joinPhrases([heading, ...missing], verbatim('\n  ')), HOW_TO_TRUST], verbatim('\n'));
}

function unfitness(member: Member, needed: readonly Phrase[]): Phrase | undefined {
  if (member.version === version) return distrust(member, needed);
  return phrase(
    `The worker ${member.name} has version ${member.version} of Reins, and gets no work. Install ${version} there.`,
    `worker ${member.name} 的 Reins 版本是 ${member.version}，不会分到任务。请在那里安装 ${version}。`,
  );
}

function keyOf({ prefix }: Server): string {
  return `${prefix}:workers`;
}

async function nowMs({ redis }: Server): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Number(microseconds) / 1000;
}
