// What Claude Code's and Codex's own sandboxes must be told in order to keep the promises of ours.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { quote } from 'shell-quote';
import type { Environment } from '../../settings/device';
import { bareHost, isLoopback, parseService, type Address } from '../../workspace/sandbox/addresses';
import { SECRET_NAME } from '../../workspace/sandbox/credentials';
import { confinedEnvironment, redirected } from '../../workspace/sandbox/environment';
import type { Worktree } from '../../workspace/worktree';
import type { Setup } from '../back-end';

export interface Fence {
  /** Variables that the program may need, and its commands must not see. */
  readonly withheld: readonly string[];
  /** `host` or `host:port`: what commands may reach through the sandbox's proxy. */
  readonly reachable: readonly string[];
  /** For the shell of each command to read first. It lies alone in its folder, under the name that zsh looks for. */
  readonly startup: string;
}

/** The sandboxes set these themselves. */
const SANDBOX_VARIABLES = /^(HOME|TMPDIR|\w+_proxy)$/i;

/**
 * On Linux a command has a network of its own, whose one way out is a proxy that a database client does not speak.
 * So a socat listens at each service's port, and tunnels through that proxy.
 */
const FORWARD = `
reins_forward() {
  reins_proxy=\${HTTP_PROXY#http://}
  case $reins_proxy in *@*) reins_login=",proxyauth=\${reins_proxy%@*}" ;; *) reins_login= ;; esac
  reins_listening=$(printf ':%04X 00000000:0000 0A' "$2")
  grep -q "$reins_listening" /proc/net/tcp && return
  (socat -t 3600 "TCP4-LISTEN:$2,bind=127.0.0.1,fork,reuseaddr" \\
    "PROXY:127.0.0.1:$1:$2,proxyport=\${reins_proxy##*:}$reins_login" </dev/null >/dev/null 2>&1 &)
  for reins_try in $(seq 100); do grep -q "$reins_listening" /proc/net/tcp && return; sleep 0.01; done
}`;

export async function raiseFence(worktree: Worktree, env: Environment, setup: Setup, scratch: string): Promise<Fence> {
  const { device, settings } = setup;
  const services = settings.services.map(parseService);
  const visible = redirected(confinedEnvironment(env, services), path.dirname(worktree.gitCommonDir), worktree.path);
  const isWithheld = (name: string): boolean =>
    device.sandbox === 'off' ? SECRET_NAME.test(name) : !(name in visible) && !SANDBOX_VARIABLES.test(name);

  const startup = path.join(scratch, 'shell', '.zshenv');
  await mkdir(path.dirname(startup));
  await writeFile(startup, startupScript(env, visible, services));
  return {
    withheld: Object.keys(env).filter(isWithheld),
    reachable: [...settings.services, ...settings.hosts.map(bareHost)],
    startup,
  };
}

function startupScript(env: Environment, visible: Environment, services: readonly Address[]): string {
  const changed = Object.entries(visible).filter(([name, value]) => value !== env[name]);
  const forwarded = process.platform === 'linux' ? services.filter(({ host }) => isLoopback(host)) : [];
  return [
    // Scripts that the command starts read this file again.
    'if [ -z "${REINS_FENCED-}" ]; then',
    'export REINS_FENCED=1 GOCACHE="${TMPDIR:-/tmp}/go-build" NO_PROXY=localhost,127.0.0.1,::1 no_proxy=localhost,127.0.0.1,::1',
    ...changed.map(([name, value = '']) => `export ${name}=${quote([value])}`),
    FORWARD,
    ...forwarded.map(({ host, port }) => `[ -z "\${HTTP_PROXY-}" ] || reins_forward ${host} ${port}`),
    'fi\n',
  ].join('\n');
}
