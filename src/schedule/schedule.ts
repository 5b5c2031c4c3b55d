import { phrase, type Phrase } from '../i18n/phrase';
import type { Ledger } from '../ledger/ledger';
import { lazy } from '../ledger/memo';
import { someOf } from '../ledger/reading/problems';
import type { Status, Task } from '../ledger/task';
import { graphOf, isFinished } from './graph';
import { inDispatchOrder } from './order';
import { reservationsOf } from './reservations';

export interface ScheduleOptions {
  /** Consider only these tasks, whoever owns them. Empty or unset, consider all. */
  readonly named?: readonly string[];
  /** Tasks that the journal holds back, by id, each with the reason. */
  readonly withheld?: ReadonlyMap<string, Phrase>;
}

export interface Waiting {
  readonly id: string;
  readonly reason: Phrase;
}

export interface Schedule {
  /** In dispatch order. */
  readonly ready: Task[];
  /** Every other open or named task, in row order. The reasons are worded at first use. */
  readonly waiting: Waiting[];
}

const STATUS_REASONS: Record<Exclude<Status, 'todo'>, Phrase> = {
  running: phrase('It is marked as in progress.', '已标为进行中。'),
  review: phrase('It waits for a person.', '等待人工确认。'),
  blocked: phrase('It is marked as blocked.', '已标为阻塞。'),
  deferred: phrase('It is deferred.', '已暂缓。'),
  done: phrase('It is done already.', '已经完成。'),
  cancelled: phrase('It is cancelled.', '已取消。'),
  unknown: phrase('Its status is unknown.', '状态无法识别。'),
};

/** A task is ready when it is to do, is an agent's, has a sound row, and all that it depends on is done. */
export function schedule(ledger: Ledger, { named = [], withheld }: ScheduleOptions = {}): Schedule {
  const { tasks, faults, disputed } = ledger;
  const graph = graphOf(ledger);
  const chosen = new Set(named.map((name) => ledger.names.find(name)));
  const isMet = (position: number): boolean => ledger.at(position)?.status === 'done' && !disputed.has(position);
  const reservation = reservationsOf(ledger);
  const ownReason = (task: Task, position: number): Phrase | undefined =>
    faults.get(position) ??
    withheld?.get(task.id) ??
    (task.status === 'todo' ? undefined : STATUS_REASONS[task.status]);

  const ready: number[] = [];
  const others: number[] = [];
  tasks.forEach((task, position) => {
    if (named.length > 0 ? !chosen.has(position) : isFinished(task)) return;
    const isFree = !ownReason(task, position) && graph.needs[position]?.every(isMet);
    const mayStart = isFree && (named.length > 0 || (task.forAgent && !reservation(position)));
    (mayStart ? ready : others).push(position);
  });

  const reasonFor = (task: Task, position: number): Phrase => {
    const own = ownReason(task, position);
    if (own) return own;
    const unmet = graph.needs[position]?.filter((other) => !isMet(other)) ?? [];
    if (!task.forAgent && named.length === 0) return notAnAgents(task);
    return (unmet.length === 0 ? reservation(position) : undefined) ?? waitsFor(ledger, position, unmet);
  };
  const waiting = lazy(() => [
    ...others.map((position) => ({
      id: ledger.names.idAt(position),
      reason: reasonFor(tasks[position] as Task, position),
    })),
    ...named.flatMap((name) => notInLedger(ledger, name)),
  ]);
  return {
    ready: inDispatchOrder(ready, tasks, graph).map((position) => tasks[position] as Task),
    get waiting() {
      return waiting();
    },
  };
}

function waitsFor(ledger: Ledger, position: number, unmet: readonly number[]): Phrase {
  const stuck = unmet.find((other) => ledger.disputed.has(other) || ledger.at(other)?.status === 'cancelled');
  if (stuck !== undefined) {
    const id = ledger.names.idAt(stuck);
    return ledger.disputed.has(stuck)
      ? phrase(`It depends on ${id}, which is a duplicate or in conflict.`, `它依赖的 ${id} 重复或有冲突。`)
      : phrase(
          `It depends on ${id}, which is cancelled. Remove the dependency.`,
          `它依赖的 ${id} 已取消。请去掉这个依赖。`,
        );
  }
  const { en, zh } = someOf(unmet.map((other) => ledger.names.idAt(other)));
  return unmet.some((other) => ledger.needs[position]?.includes(other))
    ? phrase(`It waits for ${en}.`, `等待 ${zh} 完成。`)
    : phrase(`It waits for ${en}, which comes before it in its module.`, `等待同一模块中排在前面的 ${zh} 完成。`);
}

function notAnAgents({ owner }: Task): Phrase {
  return owner === ''
    ? phrase('It has no owner. Give it to Agent, or name it to run it.', '没有负责人。请交给 Agent，或点名运行。')
    : phrase(
        `Its owner is "${owner}". Give it to Agent, or name it to run it.`,
        `负责人是“${owner}”。请交给 Agent，或点名运行。`,
      );
}

function notInLedger(ledger: Ledger, name: string): Waiting[] {
  const position = ledger.names.find(name);
  if (position === undefined)
    return [{ id: name, reason: phrase('The ledger has no such task.', '台账里没有这个任务。') }];
  return position < ledger.tasks.length ? [] : [{ id: name, reason: phrase('It is archived.', '已归档。') }];
}
