import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Environment } from '../../settings/device';
import { BoundedOutput } from './bounded-output';
import { delay, wakingTimer } from '../clock';
import { MARK_VARIABLE } from './table';
import { endProcessTree, newMark, tieToOurLife } from './tree';
import { startFailure } from '../programs';
import type { CommandResult } from '../worktree';

/** How long to wait for the last output, where something that we could not end still holds the pipes. */
const DRAIN_MS = 1000;

export interface ProcessOptions {
  readonly cwd: string;
  /** The folder by which `endLeftoverProcesses` finds it, where that is not `cwd`. */
  readonly worktree?: string;
  readonly env: Environment;
  /** Written to stdin, which is then closed. */
  readonly input?: string | Buffer;
  /** In waking time. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** These get every character as it comes, however much the result leaves out. They must not throw. */
  readonly onStdout?: (text: string) => void;
  readonly onStderr?: (text: string) => void;
  /** False leaves what the program started alone when it exits: for one that ends its own tree, as bubblewrap does. */
  readonly tracked?: boolean;
}

/**
 * Runs an argument list, which no shell sees, or a shell command given as a string. When it resolves, the whole
 * process tree has ended. The output keeps its start and its end, up to a million characters.
 * Rejects with a `ReinsError` where the program does not exist.
 */
export async function runProcess(command: string | readonly string[], options: ProcessOptions): Promise<CommandResult> {
  const { signal, timeoutMs, tracked = true } = options;
  if (signal?.aborted) return { timedOut: false, output: '' };
  const mark = newMark(options.worktree ?? options.cwd);
  const { child, pid, exited, closed } = await start(command, options, mark);
  const untie = tracked ? tieToOurLife(pid) : undefined;
  const output = collectOutput(child, options);
  // A program may exit without reading its input.
  child.stdin.on('error', () => undefined).end(options.input);

  const ending = await firstEnding(exited, timeoutMs, signal);
  const isCutShort = ending === 'timed-out' || ending === 'aborted';
  // Windows can find a tree only while its root lives.
  if (isCutShort || (tracked && process.platform !== 'win32')) await endProcessTree(pid, mark);
  untie?.();

  const drained = new AbortController();
  await Promise.race([closed, delay(DRAIN_MS, drained.signal)]);
  drained.abort();
  child.stdout.destroy();
  child.stderr.destroy();
  return { exitCode: isCutShort ? undefined : ending, timedOut: ending === 'timed-out', output: output.text() };
}

interface Started {
  readonly child: ChildProcessWithoutNullStreams;
  readonly pid: number;
  readonly exited: Promise<number | undefined>;
  readonly closed: Promise<unknown>;
}

async function start(
  command: string | readonly string[],
  { cwd, env }: ProcessOptions,
  mark: string,
): Promise<Started> {
  // It starts `.cmd` files on Windows, with their arguments escaped.
  const { default: spawn } = await import('cross-spawn');
  const [program = '', ...args] = typeof command === 'string' ? [command] : command;
  const child = spawn(program, args, {
    cwd,
    env: { ...env, [MARK_VARIABLE]: mark },
    shell: typeof command === 'string',
    detached: process.platform !== 'win32',
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const exited = new Promise<number | undefined>((resolve, reject) => {
    child.on('exit', (code) => resolve(code ?? undefined));
    child.on('error', (error) => reject(startFailure(error, program, cwd, env)));
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  // Without an id it never started, and `exited` rejects with the cause.
  if (child.pid === undefined) await exited;
  return { child, pid: Number(child.pid), exited, closed };
}

function collectOutput(child: ChildProcessWithoutNullStreams, { onStdout, onStderr }: ProcessOptions): BoundedOutput {
  const output = new BoundedOutput();
  for (const [stream, listener] of [
    [child.stdout, onStdout],
    [child.stderr, onStderr],
  ] as const) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output.add(text);
      listener?.(text);
    });
  }
  return output;
}

type Ending = number | undefined | 'timed-out' | 'aborted';

function firstEnding(exited: Promise<number | undefined>, timeoutMs?: number, signal?: AbortSignal): Promise<Ending> {
  let stopWatching: () => void;
  return new Promise<Ending>((resolve, reject) => {
    const abort = (): void => resolve('aborted');
    const limit = timeoutMs === undefined ? undefined : wakingTimer(timeoutMs, () => resolve('timed-out'));
    signal?.addEventListener('abort', abort);
    stopWatching = () => {
      limit?.cancel();
      signal?.removeEventListener('abort', abort);
    };
    if (signal?.aborted) abort();
    exited.then(resolve, reject);
  }).finally(() => stopWatching());
}
