// A change may wait for days, while the user switches branches and rewrites rows.
import type { AttemptJob } from '../../attempt/job';
import { phrase } from '../../i18n/phrase';
import type { Phase } from '../../journal/events';
import type { Reason } from '../../journal/records';
import type { TaskRecord } from '../../journal/state';
import type { Task } from '../../ledger/task';
import { likeness } from '../../memory/words';
import { boundBranch } from '../target-branch';
import type { Session } from './session';

/** A mended typo or an added detail leaves more words in place. A new task under a deleted row's id does not. */
const LEAST_LIKENESS = 0.25;

/** Where a verified task goes instead of landing, if it was made for another row or another branch. */
export async function misfitOf(session: Session, record: TaskRecord, { title }: Task): Promise<Phase | undefined> {
  const key = `title:${title}`;
  const before = record.title ?? title;
  if (isAnotherTask(before, title) && !record.approved.includes(key)) {
    return { kind: 'held', reasons: [rewrittenReason(before)], keys: [key], next: { kind: 'verified' } };
  }
  const reason = await otherBranchReason(session, record.branch);
  return reason && { kind: 'obstructed', reasons: [reason] };
}

/** The title that an attempt's change counts as made for: an old row's, where it goes on from that row's work unasked. */
export function titleOfWork(record: TaskRecord | undefined, { task, progress }: AttemptJob): string {
  const before = progress?.change && !record?.decided ? record?.title : undefined;
  return before !== undefined && isAnotherTask(before, task.title) ? before : task.title;
}

export async function otherBranchReason({ project, branch }: Session, madeFor?: string): Promise<Reason | undefined> {
  const own = madeFor === branch.name ? madeFor : await boundBranch(project, madeFor);
  if (!own || own === branch.name) return undefined;
  const message = phrase(
    `This change is for "${own}", and the run lands on "${branch.name}". Decide on it once that run has ended, or run on "${own}".`,
    `这项改动属于“${own}”，而本次运行合入的是“${branch.name}”。请在本次运行结束后再处理，或切换到“${own}”后运行。`,
  );
  return { rule: 'other-branch', message };
}

function isAnotherTask(before: string, title: string): boolean {
  return before !== title && likeness(before, title) < LEAST_LIKENESS;
}

function rewrittenReason(title: string): Reason {
  const message = phrase(
    `This change was made when the row said "${title}". Approve it if it still does the task, or send it back.`,
    `做这项改动时，该行写的是“${title}”。如果它仍符合任务就批准，否则请退回。`,
  );
  return { rule: 'row-rewritten', message };
}
