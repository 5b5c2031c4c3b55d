import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import type { Environment } from '../../settings/device';
import { runProcess } from './run';
import { searchPath } from '../programs';

const BOUNDARY = '_REINS_ENVIRONMENT_';
const TIME_LIMIT_MS = 10_000;

/** What describes the shell that we asked, not the user's set-up. */
const SHELL_STATE = /^(_|PWD|OLDPWD|SHLVL|REINS_PROCESS)$/;

/**
 * The environment that the user's terminal has. An app opened from the dock gets a bare one, without the
 * version managers that the shell's start-up files add. Where the shell fails or hangs, `env` comes back as it is.
 */
export async function loginEnvironment(env: Environment): Promise<Environment> {
  if (process.platform === 'win32') return env;
  const shell = env.SHELL ?? userInfo().shell ?? '/bin/sh';
  const script = `echo ${BOUNDARY}; /usr/bin/env -0; echo ${BOUNDARY}`;
  let printed = '';
  await runProcess([shell, '-i', '-l', '-c', script], {
    cwd: env.HOME ?? homedir(),
    env,
    timeoutMs: TIME_LIMIT_MS,
    // What the start-up files launch, such as ssh-agent, is the user's.
    tracked: false,
    onStdout: (text) => (printed += text),
  }).catch(() => undefined);

  const variables = printed.split(`${BOUNDARY}\n`)[1]?.split('\0') ?? [];
  const pairs = variables.map((variable) => variable.split(/=(.*)/s, 2));
  const login = Object.fromEntries(pairs.filter(([name]) => name && !SHELL_STATE.test(name))) as Environment;
  const folders = new Set([...searchPath(login), ...searchPath(env)]);
  return { ...login, ...env, PATH: [...folders].join(path.delimiter) };
}
