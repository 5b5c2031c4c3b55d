import { planDispatch, type DispatchPlan } from '../../engine/dispatch';
import { interruptedTasks } from '../../engine/interrupted';
import { openLedger } from '../../engine/ledger/file';
import type { LiveRun, RunNews } from '../../engine/live';
import * as observe from '../../engine/observe';
import type { RunSummary } from '../../engine/run';
import * as trusting from '../../engine/setup/trust';
import { readState } from '../../journal/checkpoint';
import type { Precheck } from '../../journal/records';
import { waitingItems } from '../../review/waiting';
import { obsidianGitPrechecks } from './obsidian-git';
import { projectOf, type VaultLink } from './vault';

export type { RunSummary };

export interface RunWishes {
  /** Unset, all that is ready. */
  readonly ids?: readonly string[];
  /** Go on waiting for rows to become ready. */
  readonly watch?: boolean;
}

export interface DispatchPreview extends DispatchPlan {
  /** Of the tasks that wait or were interrupted, by id. */
  readonly titles: Readonly<Record<string, string | undefined>>;
  readonly trust: trusting.TrustRequest;
  readonly warnings: readonly Precheck[];
}

/** How things stand, at little cost. */
export interface Glance {
  readonly live?: LiveRun;
  /** How many tasks need a person. */
  readonly waiting: number;
  /** Differs whenever a review would differ in more than its spending. */
  readonly stamp: string;
}

export async function previewDispatch(vault: VaultLink, ids?: readonly string[]): Promise<DispatchPreview> {
  const project = await projectOf(vault);
  const [plan, trust, warnings] = await Promise.all([
    planDispatch(project, ids),
    trusting.trustRequest(project),
    obsidianGitPrechecks(project),
  ]);
  const ledger = await openLedger(project).read();
  const named = [...plan.interrupted, ...plan.waiting.map(({ id }) => id)];
  return { ...plan, titles: Object.fromEntries(named.map((id) => [id, ledger.find(id)?.title])), trust, warnings };
}

/** The tasks that a run left unfinished when it died. */
export async function interrupted(vault: VaultLink): Promise<readonly string[]> {
  const project = await projectOf(vault);
  const ledger = await openLedger(project).read();
  return interruptedTasks(project.repository, ledger, await readState(project.repository.stateDir));
}

export async function run(
  vault: VaultLink,
  { ids, watch }: RunWishes,
  signal: AbortSignal,
  onLive: (run: LiveRun) => void,
  onNews: (news: RunNews) => void,
): Promise<RunSummary> {
  const runs = await import('../../engine/run');
  return runs.run(await projectOf(vault), { ids, watch, signal, onLive, onNews });
}

/** Stops one task's agent, or the whole run, whichever host owns it. Gives false where nothing runs. */
export async function stop(vault: VaultLink, id?: string): Promise<boolean> {
  return (await observe.stop(await projectOf(vault), id)) !== 'none';
}

/** Calls back on each change to the run or the ledger, until the signal is aborted. */
export async function watch(vault: VaultLink, signal: AbortSignal, onChange: () => void): Promise<void> {
  const project = await projectOf(vault);
  if (!signal.aborted) signal.addEventListener('abort', observe.watchProject(project, onChange));
}

export async function glance(vault: VaultLink): Promise<Glance> {
  const project = await projectOf(vault);
  // One after another, since on a long ledger each takes much of the time that the window may be held.
  const live = await observe.liveRun(project);
  const state = await readState(project.repository.stateDir);
  const ledger = await openLedger(project).read();
  const waiting = waitingItems(ledger.tasks, state, () => 0);
  const rows = waiting.map(({ id, title, kind }) => [id, title, kind, state.open.get(id)?.since]);
  return { live, waiting: waiting.length, stamp: JSON.stringify([rows, state.finished.size, live?.startedAt]) };
}
