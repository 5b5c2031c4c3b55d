// Which decisions make sense for a task as it stands. Pure.
import { InputError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Action } from '../../journal/records';
import type { JournalState } from '../../journal/state';
import type { Ledger } from '../../ledger/read';
import type { Task } from '../../ledger/task';
import type { WaitingItem } from '../../review/review';
import { OPEN_STATUSES, waitOf } from '../../review/waiting';
import type { Decision } from '../inbox';
import { requireUnarchived } from '../ledger/require-task';

interface Situation {
  readonly row: Task;
  readonly wait?: WaitingItem['kind'];
  readonly isUnderWay: boolean;
  readonly isFinished: boolean;
  readonly hasCommit: boolean;
}

const IN_HAND = phrase('is being worked on.', '正在进行中。');

/** Each gives the objection to a decision, or nothing. */
const OBJECTIONS: Record<Action, (situation: Situation) => Phrase | false> = {
  approve: ({ wait }) =>
    wait === 'failed'
      ? phrase(
          'has not passed verification, and an approval cannot change that. Retry it, or take it over.',
          '没有通过验证，批准也无法改变这一点。请重试或接手。',
        )
      : !isOneOf(wait, 'held', 'obstructed', 'row') && phrase('does not wait for approval.', '不在等待批准。'),
  reject: ({ wait }) =>
    !isOneOf(wait, 'held', 'obstructed', 'failed', 'question', 'row') &&
    phrase('has no work that waits for you.', '没有等你处理的工作。'),
  answer: ({ wait }) => wait !== 'question' && phrase('has asked no question.', '没有提问。'),
  retry: ({ isUnderWay, wait }) => (isUnderWay || wait === 'taken') && IN_HAND,
  take: ({ row, isFinished }) =>
    (isFinished || row.status === 'done') && phrase('is done. Retry it first.', '已经完成。请先重试它。'),
  submit: ({ wait }) => wait !== 'taken' && phrase('has not been taken over.', '尚未被接手。'),
  // A change may land in the moment before its cell says so.
  cancel: ({ row, wait, isFinished }) =>
    (row.status === 'done' || (isFinished && wait !== 'reopened')) &&
    phrase('is done. Revert it instead.', '已经完成。请改用撤销。'),
  revert: ({ hasCommit }) => !hasCommit && phrase('has no commit that Reins landed.', '没有由 Reins 合入的提交。'),
  restore: ({ isFinished }) => !isFinished && phrase('has not been finished by Reins.', '不是由 Reins 完成的。'),
  'hand-over': ({ row, isUnderWay, wait }) => {
    if (isUnderWay || wait === 'taken') return IN_HAND;
    if (!OPEN_STATUSES.includes(row.status)) {
      return phrase('is not open. Set it to to-do first.', '不是未完成的任务。请先把它改为待办。');
    }
    return (
      !isOneOf(wait, undefined, 'foreign', 'row') &&
      phrase('waits for another decision. See the review.', '在等你做别的决定。请查看回顾。')
    );
  },
};

/** The row that a decision is about. Throws an InputError where the decision makes no sense. */
export function checkDecision({ action, id, text }: Decision, ledger: Ledger, state: JournalState): Task {
  const row = requireUnarchived(ledger, id);
  const phase = state.open.get(row.id)?.phase.kind;
  const objection = OBJECTIONS[action]({
    row,
    wait: waitOf(row, state)?.kind,
    isUnderWay: phase === 'working' || phase === 'verified' || phase === 'splitting',
    isFinished: phase === 'finished' || state.finished.has(row.id),
    hasCommit: state.finished.get(row.id)?.commit !== undefined,
  });
  if (objection) throw new InputError(phrase(`${row.id} ${objection.en}`, `${row.id} ${objection.zh}`));
  if ((action === 'reject' || action === 'answer') && !text?.trim()) {
    throw new InputError(phrase('The agent needs your words, and they are empty.', '内容为空，Agent 需要你的说明。'));
  }
  return row;
}

function isOneOf(wait: Situation['wait'], ...kinds: Situation['wait'][]): boolean {
  return kinds.includes(wait);
}
