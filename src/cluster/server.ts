import { once } from 'node:events';
import type { RedisOptions } from 'bullmq';
import { Redis } from 'ioredis';
import { version } from '../../package.json';
import type { Project } from '../engine/project';
import { explain, InputError, ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { git } from '../workspace/git';
import { readAddress, type Address } from './address';
import type { Work } from './protocol';

const CONNECT_LIMIT_MS = 10_000;
const RECONNECT_EVERY_MS = 500;

/** A connection to the queue's server. While that is lost, commands wait for it to come back. */
export interface Server {
  readonly address: Address;
  readonly redis: Redis;
  /** For BullMQ's own connections. */
  readonly options: RedisOptions;
  /** What all of this repository's keys start with, so that projects can share a server. */
  readonly prefix: string;
}

/** A worker of another version listens on another queue, and so never takes a job that it might misread. */
export function queueName(kind: Work['kind']): string {
  return `${kind}-${version}`;
}

export async function connect(project: Pick<Project, 'device' | 'repository' | 'settings'>): Promise<Server> {
  const address = readAddress(project.device.queue ?? '');
  const prefix = `reins:${await firstCommit(project)}`;
  const options = {
    ...address.server,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_EVERY_MS,
    keepAlive: address.leaseMs,
    disconnectTimeout: 0,
  };
  // Each failed try to reconnect is an error event.
  const redis = new Redis(options).on('error', () => undefined);
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_LIMIT_MS) });
    return { address, redis, options, prefix };
  } catch (error) {
    redis.disconnect();
    throw unreachable(address, error as NodeJS.ErrnoException);
  }
}

/** All clones of a repository agree on this, whatever they are called and wherever they came from. */
async function firstCommit({ repository, settings }: Pick<Project, 'repository' | 'settings'>): Promise<string> {
  if ((await git(repository, ['rev-parse', '--is-shallow-repository'])) === 'true') {
    throw new InputError(
      phrase('A shallow clone cannot be part of a cluster.', '浅克隆不能加入集群。'),
      phrase('Run "git fetch --unshallow".', '请运行 "git fetch --unshallow"。'),
    );
  }
  const args = ['rev-list', '--first-parent', '--max-parents=0'];
  const ofBranch =
    settings.branch && (await git(repository, [...args, `refs/heads/${settings.branch}`], { allowFailure: true }));
  return (ofBranch || (await git(repository, [...args, 'HEAD']))).slice(0, 16);
}

function unreachable({ shown }: Address, error: NodeJS.ErrnoException): ReinsError {
  const cause = error.name === 'AbortError' ? 'ETIMEDOUT' : explain(error).en || error.code;
  return new ReinsError(
    phrase(`Cannot use the queue at ${shown} (${cause}).`, `无法使用队列 ${shown}（${cause}）。`),
    phrase(
      'Check that its server runs, and the address and password in REINS_QUEUE. For a private certificate, set NODE_EXTRA_CA_CERTS.',
      '请确认服务器在运行，并检查 REINS_QUEUE 里的地址和密码。使用自签证书时，请设置 NODE_EXTRA_CA_CERTS。',
    ),
  );
}
