import { stripVTControlCharacters } from 'node:util';
import { explain } from '../../i18n/errors';
import type { BackEnd, Environment } from '../../settings/device';
import { delay } from '../../workspace/clock';
import { NO_INHERITED_REPOSITORY } from '../../workspace/git';
import { runProcess } from '../../workspace/processes/run';
import type { AgentRequest } from '../agent';
import { silent, type Stop } from '../failures';
import { watchSilence } from '../silence';
import { transcribe } from '../transcript';
import { lineSplitter, type LineSplitter } from './lines';

const POLL_MS = 200;

export interface Launch {
  readonly backEnd: BackEnd;
  /** An argument list, or a shell command. The prompt is never part of it. */
  readonly command: string | readonly string[];
  readonly env: Environment;
  readonly input: string;
  /** Hears each line of stdout. A result ends the program at once, and is the conversation's. */
  readonly onLine: (line: string) => Stop | undefined;
  /** The same for what the program tells only through files. It is called several times a second, and once at the end. */
  readonly poll?: () => Promise<Stop | undefined>;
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
  const heed = (stop: Stop | undefined): void => {
    stopped ??= stop;
    if (stop) watch.stop();
  };
  const stopPolling = launch.poll && startPolling(launch.poll, heed);
  const stdoutLines = lineSplitter((line) => heed(launch.onLine(line)));
  const stderrLines = lineSplitter((line) => {
    stderr = `${stderr}${line}\n`.slice(-4000);
    transcribe(request, line);
  });
  const hear = (lines: LineSplitter) => (text: string) => {
    watch.alive();
    lines.add(text);
  };

  try {
    const { exitCode, output } = await runProcess(launch.command, {
      cwd: request.worktree.path,
      env: { ...launch.env, ...NO_INHERITED_REPOSITORY, REINS_SLOT: String(request.worktree.slot) },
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
    await stopPolling?.();
  }
}

function startPolling(poll: () => Promise<Stop | undefined>, heed: (stop?: Stop) => void): () => Promise<void> {
  const ended = new AbortController();
  const polling = (async () => {
    while (!ended.signal.aborted) {
      await delay(POLL_MS, ended.signal);
      heed(await poll());
    }
    await poll();
  })();
  return () => {
    ended.abort();
    return polling;
  };
}
