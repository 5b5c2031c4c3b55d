import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { isLoopback } from './addresses';
import type { Confined, Policy } from './policy';
import { proxyEnvironment, startProxy } from './relays';

/** Users and groups, logging, temp folders and file watching. Not the keychain, the pasteboard or the app launcher. */
const SYSTEM_SERVICES = [
  'com.apple.system.opendirectoryd.libinfo',
  'com.apple.system.opendirectoryd.membership',
  'com.apple.system.notification_center',
  'com.apple.system.logger',
  'com.apple.logd',
  'com.apple.bsd.dirhelper',
  'com.apple.FSEvents',
  'com.apple.fonts',
];

/** Checking certificates and reading the network's settings. */
const NETWORK_SERVICES = [
  'com.apple.trustd.agent',
  'com.apple.SystemConfiguration.configd',
  'com.apple.SystemConfiguration.DNSConfiguration',
];

const NAME_LOOKUP = '(allow network-outbound (literal "/private/var/run/mDNSResponder"))';

/** `kern.procargs` would give the environment of other processes, and with it the API key. */
const BASICS = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-shm ipc-posix-sem pseudo-tty system-socket iokit-get-properties)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow process-info* signal (target same-sandbox))
(allow file-read*)
(allow file-write* file-ioctl (regex #"^/dev/(null|zero|ptmx|dtracehelper|stdout|stderr|fd/[0-9]+)$"))`;

/** macOS: the system's own sandbox, with a profile written for this command. */
export async function confine(argv: readonly string[], policy: Policy): Promise<Confined> {
  const { services = [], hosts = [] } = policy.network === 'open' ? {} : policy.network;
  const refused = new Set<string>();
  // Listed before the proxy starts, so that its port is not among them.
  const takenPorts = policy.network === 'open' ? [] : listeningPorts(await netstat());
  const proxy = hosts.length > 0 ? await startProxy({ host: '127.0.0.1', port: 0 }, hosts, refused) : undefined;
  return {
    argv: ['/usr/bin/sandbox-exec', '-p', profileOf(policy, takenPorts), ...argv],
    env: { TMPDIR: policy.temp, ...(proxy?.port && proxyEnvironment(proxy.port, services)) },
    refused,
    close: () => Promise.resolve(proxy?.close()),
  };
}

/** Of two rules that match, the later wins. */
export function profileOf(policy: Policy, takenPorts: readonly number[]): string {
  return [BASICS, lookups(SYSTEM_SERVICES), ...fileRules(policy), ...networkRules(policy, takenPorts)].join('\n');
}

/** The TCP ports in `netstat -an` at which something listens. */
export function listeningPorts(table: string): number[] {
  return [...new Set([...table.matchAll(/^tcp\S* .*\.(\d+) +\*\.\* +LISTEN/gm)].map(([, port]) => Number(port)))];
}

/** Hidden folders can still be passed through, which finding a real path needs, but not listed or read. */
function fileRules({ hidden, readable, writable, standIns, temp }: Policy): string[] {
  const rule = (text: string) => (at: string) => ({ at, text: `(${text} (subpath ${quoted(at)}))` });
  const rules = [
    ...hidden.map(rule('deny file-read-data file-write*')),
    ...readable.flatMap((at) => [rule('allow file-read-data')(at), rule('deny file-write*')(at)]),
    ...[...writable, temp].map(rule('allow file-read-data file-write*')),
    ...standIns.map(({ file }) => rule('deny file-read-data')(file)),
  ];
  return rules.sort((a, b) => a.at.length - b.at.length).map(({ text }) => text);
}

/** There is one loopback for the whole machine, so the ports that are in use when the command starts are shut. */
function networkRules({ network, writable, temp }: Policy, takenPorts: readonly number[]): string[] {
  const own = [...writable, temp].flatMap((at) => [
    `(allow network-bind network-inbound (local unix-socket (subpath ${quoted(at)})))`,
    `(allow network-outbound (remote unix-socket (subpath ${quoted(at)})))`,
  ]);
  const common = [...own, '(allow network-bind network-inbound (local ip "*:*"))'];
  const outbound = (action: string, address: string): string => `(${action} network-outbound (remote ip "${address}"))`;
  if (network === 'open') return [...common, lookups(NETWORK_SERVICES), NAME_LOOKUP, outbound('allow', '*:*')];
  return [
    ...common,
    outbound('allow', 'localhost:*'),
    ...takenPorts.map((port) => outbound('deny', `localhost:${port}`)),
    // A profile can name no host but localhost.
    ...network.services.map(({ host, port }) => outbound('allow', `${isLoopback(host) ? 'localhost' : '*'}:${port}`)),
    ...(network.services.every(({ host }) => isLoopback(host)) ? [] : [NAME_LOOKUP]),
    ...(network.hosts.length > 0 ? [lookups(NETWORK_SERVICES)] : []),
  ];
}

function lookups(names: readonly string[]): string {
  return `(allow mach-lookup ${names.map((name) => `(global-name "${name}")`).join(' ')})`;
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

async function netstat(): Promise<string> {
  return (await promisify(execFile)('/usr/sbin/netstat', ['-an', '-p', 'tcp'], { maxBuffer: Infinity })).stdout;
}
