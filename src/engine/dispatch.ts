import type { Phrase } from '../i18n/phrase';
import { readState } from '../journal/checkpoint';
import { spentLastDay } from '../journal/state';
import type { Task } from '../ledger/task';
import { isVague } from '../schedule/schedule';
import { interruptedTasks } from './interrupted';
import { openLedger } from './ledger-file';
import { scheduleOf } from './next';
import type { Project } from './project';
import { targetBranch } from './target-branch';

export interface DispatchPlan {
  readonly branch: string;
  /** In dispatch order. */
  readonly ready: readonly Task[];
  readonly waiting: readonly { readonly id: string; readonly reason: Phrase }[];
  /** Ready rows that say too little to work from. */
  readonly vague: readonly Task[];
  readonly interrupted: readonly string[];
  readonly budget: { readonly task: number; readonly day: number; readonly spentUsd: number };
}

/** What a run would do now. It changes nothing. */
export async function planDispatch(project: Project, ids?: readonly string[]): Promise<DispatchPlan> {
  const { repository, settings } = project;
  const [ledger, state] = await Promise.all([openLedger(project).read(), readState(repository.stateDir)]);
  const { ready, waiting } = scheduleOf(ledger, state, ids);
  return {
    branch: settings.branch ?? (await targetBranch(project)).name,
    ready,
    waiting,
    vague: ready.filter((task) => isVague(task) && !state.open.has(task.id)),
    interrupted: await interruptedTasks(repository, ledger, state),
    budget: { ...settings.budget, spentUsd: spentLastDay(state) },
  };
}
