// For hosts that watch a run, their own or another's.
import { unwatchFile, watchFile } from 'node:fs';
import path from 'node:path';
import { delay } from '../workspace/clock';
import { liveFile } from './coordinator/live-board';
import { currentCoordinator } from './coordinator/lock';
import { readJson } from './files';
import { Inbox } from './inbox';
import type { LiveRun } from './live';
import type { Project } from './project';

const WATCH_EVERY_MS = 300;
const STOP_PATIENCE_MS = 30_000;

export async function liveRun({ repository }: Pick<Project, 'repository'>): Promise<LiveRun | undefined> {
  const facts = await currentCoordinator(repository);
  if (!facts) return undefined;
  const shown = await readJson<LiveRun>(liveFile(repository));
  // A killed run leaves its file behind.
  return shown?.startedAt === facts.startedAt ? shown : { ...facts, tasks: [], landed: [], waiting: [], costUsd: 0 };
}

/** Calls back when a run starts, moves on or ends, and when the ledger changes. Gives the function that ends the watch. */
export function watchProject({ repository, ledgerFile }: Project, onChange: () => void): () => void {
  const files = [liveFile(repository), path.join(repository.stateDir, 'coordinator'), ledgerFile];
  const listener = (): void => onChange();
  for (const file of files) watchFile(file, { interval: WATCH_EVERY_MS, persistent: false }, listener);
  return () => files.forEach((file) => unwatchFile(file, listener));
}

/**
 * Stops one task's agent, or the whole run, and waits for the run to end. The work so far is kept.
 * `late` means that the run has been told, and is still there.
 */
export async function stop(
  { repository }: Pick<Project, 'repository'>,
  task?: string,
): Promise<'stopped' | 'late' | 'none'> {
  const run = (await currentCoordinator(repository))?.startedAt;
  if (!run) return 'none';
  await new Inbox(repository).post({ type: 'stop', run, task });
  const deadline = Date.now() + STOP_PATIENCE_MS;
  while (task === undefined && (await currentCoordinator(repository))?.startedAt === run) {
    if (Date.now() > deadline) return 'late';
    await delay(50);
  }
  return 'stopped';
}
