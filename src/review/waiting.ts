import { phrase, verbatim } from '../i18n/phrase';
import type { FinishedTask } from '../journal/finished-tasks';
import type { Action, Reason } from '../journal/records';
import type { JournalState, TaskRecord } from '../journal/state';
import type { Status, Task } from '../ledger/task';
import type { WaitingItem } from './review';

/** A row with any other status has been closed or set aside by a person, and Reins leaves it alone. */
export const OPEN_STATUSES: readonly Status[] = ['todo', 'running', 'review'];

export type Wait = Pick<WaitingItem, 'kind' | 'reasons'>;

const ACTIONS: Record<WaitingItem['kind'], readonly Action[]> = {
  held: ['approve', 'reject', 'take', 'cancel'],
  question: ['answer', 'take', 'cancel'],
  failed: ['retry', 'reject', 'take', 'cancel'],
  obstructed: ['approve', 'reject', 'take', 'cancel'],
  taken: ['submit', 'cancel'],
  row: ['approve', 'reject', 'cancel'],
  reopened: ['restore', 'retry'],
  foreign: ['hand-over'],
};

/** What needs a person; what blocks most comes first. */
export function waitingItems(
  rows: readonly Task[],
  state: JournalState,
  blocks: (id: string) => number,
): WaitingItem[] {
  const items = rows.flatMap((row): WaitingItem[] => {
    const wait = waitOf(row, state);
    if (!wait) return [];
    const costUsd = state.open.get(row.id)?.totalUsd ?? 0;
    return [{ id: row.id, title: row.title, ...wait, blocks: blocks(row.id), actions: ACTIONS[wait.kind], costUsd }];
  });
  const rank = (item: WaitingItem): number => (item.kind === 'foreign' ? -1 : item.blocks);
  return items.sort((a, b) => rank(b) - rank(a));
}

/** Why a row waits for a person, if it does. */
export function waitOf(row: Task, state: JournalState): Wait | undefined {
  if (!OPEN_STATUSES.includes(row.status)) return undefined;
  const record = state.open.get(row.id);
  if (record) return waitOfRecord(record) ?? (isAtRest(record) ? waitOfRow(row) : undefined);
  const finished = state.finished.get(row.id);
  return finished ? { kind: 'reopened', reasons: [reopenedReason(row, finished)] } : waitOfRow(row);
}

export function waitOfRecord({ id, phase }: TaskRecord): Wait | undefined {
  switch (phase.kind) {
    case 'held':
    case 'failed':
    case 'obstructed':
      return { kind: phase.kind, reasons: phase.reasons };
    case 'asked':
      return { kind: 'question', reasons: [{ rule: 'question', message: verbatim(phase.question) }] };
    case 'taken': {
      const message = phrase(
        `You have taken ${id} over, in ${phase.worktree}. Submit it when it is ready.`,
        `你已接手 ${id}，工作目录是 ${phase.worktree}。做完后请提交。`,
      );
      return { kind: 'taken', reasons: [{ rule: 'taken', message }] };
    }
    default:
      return undefined;
  }
}

/** Reins has nothing under way for the task, so what its cell says is someone else's doing. */
function isAtRest({ phase, recorded }: TaskRecord): boolean {
  return recorded && (phase.kind === 'queued' || phase.kind === 'split');
}

function waitOfRow({ status }: Task): Wait | undefined {
  if (status === 'review') {
    const message = phrase('The ledger says that this waits for your confirmation.', '台账标记此任务等待你确认。');
    return { kind: 'row', reasons: [{ rule: 'marked-for-review', message }] };
  }
  if (status === 'running') {
    const message = phrase('It is marked as running, but not by Reins.', '它标记为进行中，但不是 Reins 在做。');
    return { kind: 'foreign', reasons: [{ rule: 'running-elsewhere', message }] };
  }
  return undefined;
}

function reopenedReason(row: Task, { title, commit }: FinishedTask): Reason {
  const shown = commit ? ` (${commit.slice(0, 7)})` : '';
  if (row.title !== title) {
    const message = phrase(
      `Reins has finished "${title}"${shown} under this id. If the row is that task, restore it; if it is a new one, retry it.`,
      `Reins 已用这个编号完成了“${title}”${shown}。如果该行就是那个任务，请恢复状态；如果是新任务，请重试。`,
    );
    return { rule: 'id-reused', message };
  }
  const message = phrase(
    `Reins has finished this${shown}, but its row is open again, perhaps after a stash or a sync. Restore the cell, or retry the task.`,
    `Reins 已完成此任务${shown}，但该行又变回未完成，可能是 stash 或同步造成的。请恢复状态，或重做此任务。`,
  );
  return { rule: 'reopened', message };
}
