import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { explain } from '../../i18n/errors';
import type { BackEnd, Environment } from '../../settings/device';
import { runProcess } from '../../workspace/process';
import type { AgentRequest } from '../agent';
import { silent, type Stop } from '../failures';
import { watchSilence } from '../silence';

/** A line is passed on in pieces beyond this, so that a program that never ends one cannot fill the memory. */
const LONGEST_LINE = 8_000_000;

export interface Launch {
  readonly backEnd: BackEnd;
  /** An argument list, or a shell command. The prompt is never part of it. */
  readonly command: string | readonly string[];
  readonly env: Environment;
  readonly input: string;
  /** Hears each line of stdout. A result ends the program at once, and is the conversation's. */
  readonly onLine: (line: string) => Stop | undefined;
}

export interface Exit {
  readonly kind: 'exited';
  readonly exitCode?: number;
  readonly output: string;
  readonly stderr: string;
}

/** Runs an agent's program in the worktree until it exits, falls silent, is cancelled or must be stopped. */
export async function supervise(request: AgentRequest<unknown>, launch: Launch): Promise<Exit | Stop> {
  const watch = watchSilence(request);
  let stopped: Stop | undefined;
  let stderr = '';
  const stdoutLines = lineSplitter((line) => {
    stopped ??= launch.onLine(line);
    if (stopped) watch.stop();
  });
  const stderrLines = lineSplitter((line) => {
    stderr = `${stderr}${line}\n`.slice(-4000);
    request.emit({ type: 'transcript', text: `${line}\n` });
  });
  const hear = (lines: LineSplitter) => (text: string) => {
    watch.alive();
    lines.add(text);
  };

  try {
    const { exitCode, output } = await runProcess(launch.command, {
      cwd: request.worktree.path,
      env: { ...launch.env, REINS_SLOT: String(request.worktree.slot) },
      input: launch.input,
      signal: watch.signal,
      onStdout: hear(stdoutLines),
      onStderr: hear(stderrLines),
    });
    stdoutLines.end();
    stderrLines.end();
    if (request.signal.aborted) return { kind: 'cancelled' };
    if (watch.signal.aborted) return stopped ?? silent(request.silenceMs);
    return { kind: 'exited', exitCode, output: stripVTControlCharacters(output), stderr };
  } catch (error) {
    return { kind: 'fault', fault: { kind: 'fatal', backEnd: launch.backEnd, message: explain(error) } };
  } finally {
    watch.end();
  }
}

/** A private folder outside the worktree, for the files that a program is handed or hands back. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'reins-agent-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

interface LineSplitter {
  add(text: string): void;
  end(): void;
}

function lineSplitter(onLine: (line: string) => void): LineSplitter {
  let pending = '';
  const end = (): void => {
    if (pending !== '') onLine(pending);
    pending = '';
  };
  return {
    add(text) {
      const [first = '', ...rest] = text.split('\n');
      pending += first;
      for (const line of rest) {
        onLine(pending);
        pending = line;
      }
      if (pending.length > LONGEST_LINE) end();
    },
    end,
  };
}
