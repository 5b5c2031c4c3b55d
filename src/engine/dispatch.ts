import type { Phrase } from '../i18n/phrase';
import { readState } from '../journal/checkpoint';
import { spentLastDay } from '../journal/state';
import type { Ledger } from '../ledger/read';
import type { Task } from '../ledger/task';
import { effectiveDependencies } from '../schedule/graph';
import { isVague } from '../schedule/vague';
import { interruptedTasks } from './interrupted';
import { openLedger } from './ledger/file';
import { scheduleOf } from './next';
import type { Project } from './project';
import { targetBranch } from './target-branch';

export interface DispatchPlan {
  readonly branch: string;
  /** In dispatch order. */
  readonly ready: readonly Task[];
  readonly waiting: readonly { readonly id: string; readonly reason: Phrase }[];
  /** Rows that the run may reach, and that say too little to work from. */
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
    vague: (ids?.length ? ready : ledger.tasks.filter((task) => isInLine(ledger, task))).filter(
      (task) => isVague(task) && !state.open.has(task.id) && !state.finished.has(task.id),
    ),
    interrupted: await interruptedTasks(repository, ledger, state),
    budget: { ...settings.budget, spentUsd: spentLastDay(state) },
  };
}

/** An agent's row that is ready, or waits only for agents' rows that are to do. */
function isInLine(ledger: Ledger, task: Task): boolean {
  const isQueued = ({ status, forAgent }: Task): boolean => status === 'todo' && forAgent;
  return (
    isQueued(task) && effectiveDependencies(ledger, task.id).every((need) => need.status === 'done' || isQueued(need))
  );
}
