// On Linux a command has a network of its own. A socat inside it listens at each service's address,
// and passes connections through a Unix socket to a relay outside.
import { mkdtemp, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Environment } from '../../settings/device';
import { remove } from '../folders';
import { isLoopback, type Address } from './addresses';
import { proxyEnvironment, relayToService, startProxy, type Relay } from './relays';

const INSIDE = '/run/reins/bridge';
const PROXY: Address = { host: '127.0.0.1', port: 31280 };

/** Starts a socat for each pair of arguments before `--`, waits until all listen, and runs the rest. */
const LAUNCHER = `
count=0
while [ "$1" != -- ]; do ("$0" -t 3600 "$1" "$2" </dev/null >/dev/null 2>&1 &); count=$((count + 1)); shift 2; done
shift
tries=0
while [ "$(cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | grep -c ' 0A ')" -lt $count ] && [ $tries -lt 400 ]; do
  sleep 0.005; tries=$((tries + 1))
done
exec "$@"`;

export interface Bridge {
  /** Arguments for bubblewrap. */
  readonly mounts: readonly string[];
  /** Goes before the command. */
  readonly launcher: readonly string[];
  readonly env: Environment;
  close(): Promise<void>;
}

export async function openBridge(
  socat: string,
  services: readonly Address[],
  hosts: readonly string[],
  refused: Set<string>,
): Promise<Bridge> {
  const names = [...new Set(services.map(({ host }) => host).filter((host) => !isLoopback(host)))];
  const ends = services.map(({ host, port }) => ({ host: addressInside(host, names), port }));
  // A socket's path may have only about 100 bytes, so these cannot lie with the worktree.
  const folder = await mkdtemp(path.join(tmpdir(), 'reins-'));
  const relays: Relay[] = [];
  const close = (): Promise<void> => {
    for (const relay of relays) relay.close();
    return remove(folder);
  };

  try {
    for (const service of services) relays.push(await relayToService(path.join(folder, `${relays.length}`), service));
    if (hosts.length > 0) {
      relays.push(await startProxy({ path: path.join(folder, `${relays.length}`) }, hosts, refused));
      ends.push(PROXY);
    }
    const named = names.map((name) => `${addressInside(name, names)} ${name}\n`);
    await writeFile(path.join(folder, 'hosts'), [`127.0.0.1 localhost ${hostname()}\n`, ...named].join(''));
  } catch (error) {
    await close();
    throw error;
  }

  return {
    mounts: ['--ro-bind', folder, INSIDE, '--ro-bind', path.join(folder, 'hosts'), '/etc/hosts'],
    launcher: ['/bin/sh', '-c', LAUNCHER, socat, ...listeners(ends), '--'],
    env: hosts.length > 0 ? proxyEnvironment(PROXY.port, services) : {},
    close,
  };
}

/** Socat's two addresses for each end. `localhost:5432` and `127.0.0.1:5432` are one end. */
function listeners(ends: readonly Address[]): string[] {
  const listen = ({ host, port }: Address): string =>
    `${isIP(host) === 6 ? `TCP6-LISTEN:${port},bind=[${host}]` : `TCP4-LISTEN:${port},bind=${host}`},fork,reuseaddr,nodelay,backlog=512`;
  return [...new Map(ends.map((end, index) => [listen(end), `UNIX-CONNECT:${INSIDE}/${index}`]))].flat();
}

/** Another machine's name gets a loopback address of its own. */
function addressInside(host: string, names: readonly string[]): string {
  if (isLoopback(host)) return host === 'localhost' ? '127.0.0.1' : host;
  if (!isIP(host)) return `127.0.77.${names.indexOf(host) + 1}`;
  throw new InputError(
    phrase(
      `The sandbox cannot offer a service at the bare address ${host}.`,
      `沙箱无法提供位于 IP 地址 ${host} 的服务。`,
    ),
    phrase(
      'Use a host name for it, in "services" and in the tests, or forward it to a port of localhost.',
      '请在 "services" 和测试里改用主机名，或把它转发到 localhost 的某个端口。',
    ),
  );
}
