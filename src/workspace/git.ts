import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { Readable } from 'node:stream';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Environment } from '../settings/device';
import { wakingTimer } from './clock';
import { killGroup } from './processes/signals';
import { startFailure } from './programs';
import type { Repository } from './repository';

/** The user's repository, or one of our own checkouts of it. */
export interface GitPlace extends Pick<Repository, 'root' | 'gitDir' | 'env'> {
  /** Settings such as `core.ignoreStat=false` that override the user's. */
  readonly config?: readonly string[];
  /** Variables that give git an index and objects other than the repository's own. */
  readonly storage?: Environment;
}

export interface GitOptions {
  readonly input?: string | Buffer | Readable;
  /** Gives undefined, instead of throwing, where git exits with an error. */
  readonly allowFailure?: boolean;
  /** Lets git finish even if our whole process group is killed, so that it leaves no lock file. */
  readonly detached?: boolean;
  /** In waking time. Git is then ended with all that it started, such as a signer. */
  readonly timeoutMs?: number;
  readonly env?: Environment;
  /** Takes the output as it comes, which is then not kept. */
  readonly onStdout?: (chunk: Buffer) => void;
}

export interface GitResult {
  readonly exitCode?: number;
  readonly timedOut: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

export class GitError extends ReinsError {
  constructor(
    args: readonly string[],
    readonly result: GitResult,
  ) {
    const command = `git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg))}`;
    const said = result.stderr.trim() || result.stdout.toString().trim();
    super(
      result.timedOut
        ? phrase(`${command} did not finish in time. ${said}`.trim(), `${command} 未能按时完成。${said}`)
        : phrase(`${command} failed: ${said}`, `${command} 失败：${said}`),
    );
  }
}

/** Those that our commands can set off. Newer gits also take hooks from the config, whatever `core.hooksPath` says. */
const HOOK_EVENTS = [
  'reference-transaction',
  'post-index-change',
  'post-checkout',
  'post-merge',
  'pre-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-commit',
];

const CONFIG = [
  `core.hooksPath=${devNull}`,
  ...HOOK_EVENTS.map((event) => `hook.${event}.enabled=false`),
  'core.fsmonitor=false',
  'core.quotePath=false',
  'color.ui=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
];

/** Unsets what a git hook that runs Reins hands down, which would point git at other files than those we name. */
export const NO_INHERITED_REPOSITORY: Environment = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_PREFIX: undefined,
};

const UNATTENDED: Environment = { GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LANGUAGE: 'en' };

/** Git's output without its last newline. Throws a `GitError` with git's own message. */
export function git(
  place: GitPlace,
  args: readonly string[],
  options?: GitOptions & { allowFailure?: false },
): Promise<string>;
export function git(place: GitPlace, args: readonly string[], options: GitOptions): Promise<string | undefined>;
export async function git(
  place: GitPlace,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string | undefined> {
  const result = await runGit(place, args, options);
  if (result.exitCode === 0) return result.stdout.toString().replace(/\n$/, '');
  if (options.allowFailure) return undefined;
  throw new GitError(args, result);
}

/** The fields of a command that was given `-z`. */
export async function gitFields(
  place: GitPlace,
  args: readonly string[],
  options?: Omit<GitOptions, 'allowFailure'>,
): Promise<string[]> {
  return (await git(place, args, options)).split('\0').slice(0, -1);
}

/** For callers that need the exit code or the bytes. No hook runs, and no `.git` file is believed. */
export function runGit(place: GitPlace, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, timeoutMs, onStdout } = options;
  const config = [...CONFIG, ...(place.config ?? [])].flatMap((setting) => ['-c', setting]);
  const child = spawn('git', [`--git-dir=${place.gitDir}`, `--work-tree=${place.root}`, ...config, ...args], {
    cwd: place.root,
    env: { ...place.env, ...NO_INHERITED_REPOSITORY, ...UNATTENDED, ...place.storage, ...options.env },
    detached: process.platform !== 'win32' && (options.detached || timeoutMs !== undefined),
    windowsHide: true,
  });
  const stdout: Buffer[] = [];
  let stderr = '';
  let timedOut = false;
  const giveUp = (): void => {
    timedOut = true;
    killGroup(child.pid, 'SIGTERM');
    // A signer's agent may outlive it and hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const limit = timeoutMs === undefined ? undefined : wakingTimer(timeoutMs, giveUp);

  child.stdout.on('data', onStdout ?? ((chunk: Buffer) => stdout.push(chunk)));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  // Git may exit without reading its input; its exit code then says why.
  child.stdin.on('error', () => undefined);
  if (input instanceof Readable) input.pipe(child.stdin);
  else child.stdin.end(input);

  return new Promise<GitResult>((resolve, reject) => {
    child.on('error', (error) => reject(startFailure(error, 'git', place.root, place.env)));
    child.on('close', (code) =>
      resolve({ exitCode: code ?? undefined, timedOut, stdout: Buffer.concat(stdout), stderr }),
    );
  }).finally(() => limit?.cancel());
}
