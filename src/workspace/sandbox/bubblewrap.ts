import type { Environment } from '../../settings/device';
import { isWithin } from '../folders';
import type { Bridge } from './bridge';
import { requireProgram } from './install';
import type { Confined, Policy } from './policy';
import { reachableSockets } from './sockets';

/** Short, because the path of a Unix socket in it may have only about 100 bytes. */
const TEMP = '/run/reins/tmp';

/** Programs expect to write here. Each command gets its own, empty. */
const SHARED_TEMP = ['/tmp', '/var/tmp'];

/** As root a command would otherwise keep its capabilities. */
const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];

interface Mount {
  readonly at: string;
  readonly args: readonly string[];
  readonly hides?: boolean;
}

/** Linux: the command gets its own mounts, processes and network. `env` is where bubblewrap and socat are sought. */
export async function confine(
  argv: readonly string[],
  cwd: string,
  policy: Policy,
  env: Environment,
): Promise<Confined> {
  const bwrap = await requireProgram('bwrap', env);
  const mounts = mountsOf(policy);
  const sockets = await reachableSockets((file) => isExposed(file, mounts, policy));
  const files = [
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...mounts.flatMap(({ args }) => args),
    ...sockets.flatMap((socket) => ['--ro-bind', '/dev/null', socket]),
  ];
  const refused = new Set<string>();
  const bridge = await bridgeFor(policy, env, refused);
  const sealed = policy.hidden
    .filter((place) => !SHARED_TEMP.includes(place))
    .flatMap((place) => ['--remount-ro', place]);
  return {
    argv: [
      ...[bwrap, ...ISOLATION, ...(policy.network === 'open' ? ['--share-net'] : [])],
      ...[...files, '--bind', policy.temp, TEMP, ...(bridge?.mounts ?? []), ...sealed],
      ...['--chdir', cwd, '--', ...(bridge?.launcher ?? []), ...argv],
    ],
    env: { TMPDIR: TEMP, ...bridge?.env },
    refused,
    wasOutdated: (output) => /^bwrap: .*\n$/.test(output) && sockets.some((socket) => output.includes(socket)),
    close: async () => bridge?.close(),
  };
}

/** Later mounts cover earlier ones, so the outer come first. */
function mountsOf({ hidden, readable, writable, standIns }: Policy): Mount[] {
  return [
    ...hidden.map((at) => ({ at, args: ['--tmpfs', at], hides: true })),
    ...readable.map((at) => ({ at, args: ['--ro-bind-try', at, at] })),
    ...writable.map((at) => ({ at, args: ['--bind', at, at] })),
    ...standIns.map(({ file, copy }) => ({ at: file, args: ['--ro-bind', copy, file] })),
  ].sort((a, b) => a.at.length - b.at.length);
}

/** Whether a file is in the command's sight without being its own. */
function isExposed(file: string, mounts: readonly Mount[], { writable }: Policy): boolean {
  const isHidden = mounts.findLast(({ at }) => isWithin(at, file))?.hides;
  return !isHidden && !['/dev', ...writable].some((place) => isWithin(place, file));
}

async function bridgeFor({ network }: Policy, env: Environment, refused: Set<string>): Promise<Bridge | undefined> {
  if (network === 'open' || network.services.length + network.hosts.length === 0) return undefined;
  const { openBridge } = await import('./bridge');
  return openBridge(await requireProgram('socat', env), network.services, network.hosts, refused);
}
