import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import * as z from 'zod/mini';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { isLoopback } from '../workspace/sandbox/addresses';

/** What `REINS_QUEUE` says. */
export interface Address {
  /** The host and the port, without the password. */
  readonly shown: string;
  readonly server: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
  /** How long a silent worker keeps its job. */
  readonly leaseMs: number;
  /** Where landing gates run. */
  readonly gates: 'here' | 'workers';
}

const DEFAULT_PORT = 6379;

const optionsSchema = z.strictObject({
  lease: z._default(z.coerce.number().check(z.minimum(1), z.maximum(3600)), 30),
  gates: z._default(z.enum(['here', 'workers']), 'here'),
});

/** No message repeats the text, which may hold a password. */
export function readAddress(text: string): Address {
  const address = parsed(text);
  if (!address) {
    const form = 'redis[s]://[USER][:PASSWORD@]HOST[:PORT][/DB][?lease=SECONDS&gates=here|workers]';
    throw new InputError(
      phrase('REINS_QUEUE is not the address of a queue.', 'REINS_QUEUE 不是有效的队列地址。'),
      phrase(
        `Write it as ${form}, with any symbols in the password percent-encoded.`,
        `请写成 ${form}，密码里的符号要做百分号编码。`,
      ),
    );
  }
  const { host = '', tls, password } = address.server;
  if (isLoopback(host) || (tls && password)) return address;
  throw new InputError(
    phrase(
      `The queue at ${address.shown} is neither on loopback nor protected. It carries your code and notes, and gives workers their orders.`,
      `队列 ${address.shown} 既不在本机回环地址上，也没有受到保护。它会传输你的代码和笔记，还会向 worker 下达指令。`,
    ),
    phrase(
      'Use TLS and a password (rediss://:PASSWORD@HOST), or an SSH tunnel to loopback.',
      '请同时使用 TLS 和密码（rediss://:密码@主机），或通过 SSH 隧道连到回环地址。',
    ),
  );
}

function parsed(text: string): Address | undefined {
  try {
    const url = new URL(text);
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname)) return undefined;
    const { lease, gates } = optionsSchema.parse(Object.fromEntries(url.searchParams));
    const host = url.hostname.toLowerCase().replace(/^\[|\]$/g, '');
    const port = Number(url.port || DEFAULT_PORT);
    // Hosted servers pick their certificate by this name, which may not be an IP address.
    const tls = { servername: isIP(host) ? undefined : host };
    const server = {
      host,
      port,
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      tls: url.protocol === 'rediss:' ? tls : undefined,
    };
    return { shown: `${url.hostname}:${port}`, server, leaseMs: Math.round(lease * 1000), gates };
  } catch {
    return undefined;
  }
}
