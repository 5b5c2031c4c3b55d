import { phrase, type Phrase } from '../../i18n/phrase';
import type { Action, WaitingItem } from '../../review/review';
import type { Tone } from '../ui/parts';

export interface Choice {
  readonly label: Phrase;
  /** The letter that chooses it. */
  readonly key: string;
  /** The choice needs a person's words, which this asks for. */
  readonly asks?: Phrase;
  /** The choice is hard to undo, so this is asked first. */
  readonly warns?: Phrase;
}

/** `skeleton` is a submit whose work an agent is to fill in. */
export type ChoiceName = Exclude<Action, 'revert'> | 'skeleton';

export function choicesFor({ actions }: WaitingItem): ChoiceName[] {
  return actions.flatMap((action): ChoiceName[] =>
    action === 'submit' ? [action, 'skeleton'] : action === 'revert' ? [] : [action],
  );
}

export const CHOICES: Record<ChoiceName, Choice> = {
  approve: { label: phrase('Approve', '批准'), key: 'a' },
  reject: { label: phrase('Send back', '退回'), key: 's', asks: phrase('What should change?', '需要改什么？') },
  answer: { label: phrase('Answer', '回答'), key: 'n', asks: phrase('Your answer', '你的回答') },
  retry: { label: phrase('Retry', '重试'), key: 'r' },
  take: { label: phrase('Take over', '接手'), key: 't' },
  submit: { label: phrase('Submit', '提交'), key: 'i' },
  skeleton: { label: phrase('Let an agent finish', '让 Agent 补完'), key: 'f' },
  restore: { label: phrase('Mark done again', '恢复为已完成'), key: 'd' },
  'hand-over': { label: phrase('Hand to an agent', '交给 Agent'), key: 'h' },
  cancel: {
    label: phrase('Cancel task', '取消任务'),
    key: 'x',
    warns: phrase('The row is marked cancelled, and nothing lands.', '该行会标为已取消，不会合入任何改动。'),
  },
};

export const KINDS: Record<WaitingItem['kind'], { label: Phrase; tone: Tone }> = {
  held: { label: phrase('To confirm', '待确认'), tone: 'warning' },
  question: { label: phrase('Question', '有疑问'), tone: 'info' },
  failed: { label: phrase('Failed', '失败'), tone: 'bad' },
  row: { label: phrase('Marked for you', '待人工'), tone: 'accent' },
  reopened: { label: phrase('Reopened', '状态回退'), tone: 'quiet' },
  foreign: { label: phrase('Started elsewhere', '他处进行中'), tone: 'quiet' },
  taken: { label: phrase('With you', '已接手'), tone: 'accent' },
  obstructed: { label: phrase('Cannot land', '暂无法合入'), tone: 'warning' },
};
