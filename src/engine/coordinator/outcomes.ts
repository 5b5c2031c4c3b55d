// Where each way of ending takes a task. Pure.
import type { AttemptOutcome, Progress } from '../../attempt/job';
import { dollars } from '../../i18n/format';
import { phrase } from '../../i18n/phrase';
import type { Phase } from '../../journal/events';
import type { Feedback, Reason } from '../../journal/records';
import type { TaskRecord } from '../../journal/state';
import type { ProjectSettings } from '../../settings/project';
import { maskSecrets, maskSecretsIn } from '../../syntax/secrets';

/** Each subtask has a budget of its own, so a split into more than this many needs a person. */
const MOST_SUBTASKS = 12;
/** Every change has a note of its coverage, and a flaky gate has a notice of its own. */
const ROUTINE_NOTES = ['coverage', 'flaky-gate'];

export interface Passage {
  readonly phase: Phase;
  readonly feedback?: Feedback;
  /** Whether the task's count of failed attempts goes up. */
  readonly spent: boolean;
}

export const REQUEUED: Passage = { phase: { kind: 'queued' }, spent: false };

export function afterAttempt(outcome: AttemptOutcome, record: TaskRecord, settings: ProjectSettings): Passage {
  const free = (phase: Phase): Passage => ({ phase, spent: false });
  switch (outcome.kind) {
    case 'passed':
      return free({ kind: 'verified' });
    case 'rejected':
      return afterRejection(outcome.reasons, record, settings);
    case 'held': {
      const next: Phase = { kind: outcome.then === 'land' ? 'verified' : 'queued' };
      return free({ kind: 'held', reasons: outcome.reasons.map(masked), keys: outcome.keys, next });
    }
    case 'asked':
      return free({ kind: 'asked', question: maskSecrets(outcome.question) });
    case 'split':
      return free(afterSplit({ kind: 'splitting', subtasks: outcome.subtasks, then: outcome.then }, record));
    case 'out-of-budget':
      // Where it is the day's cap that ran out, the task goes on another day.
      return record.spentUsd >= settings.budget.task ? free(overBudget(record, settings)) : REQUEUED;
    case 'fault':
    case 'interrupted':
      return REQUEUED;
  }
}

export function afterRejection(found: readonly Reason[], record: TaskRecord, settings: ProjectSettings): Passage {
  const reasons = found.map(masked);
  const feedback: Feedback = { kind: 'rejection', reasons };
  // Another task's landing causes a conflict, so there are never more of them than there is progress.
  if (reasons.every(({ rule }) => rule === 'conflict')) return { ...REQUEUED, feedback };

  const failures = record.failures + 1;
  if (failures < settings.limits.attempts) return { phase: { kind: 'queued' }, feedback, spent: true };
  const message = phrase(
    `Attempt ${failures} of ${settings.limits.attempts} failed, so no more are made.`,
    `第 ${failures} 次尝试（上限 ${settings.limits.attempts} 次）仍未通过，不再重试。`,
  );
  return { phase: { kind: 'failed', reasons: [{ rule: 'attempts', message }, ...reasons] }, feedback, spent: true };
}

export function finishedPhase(
  { totalFailures, totalUsd }: TaskRecord,
  title: string,
  { summary = '', evidence }: Pick<Progress, 'summary' | 'evidence'> = {},
  commit?: string,
): Phase {
  const remarks = evidence?.findings
    .filter(({ verdict, rule }) => verdict === 'note' && !ROUTINE_NOTES.includes(rule))
    .map((finding) => masked({ ...finding, detail: undefined }));
  const figures = { attempts: totalFailures + 1, costUsd: totalUsd };
  return { kind: 'finished', commit, title, summary: maskSecrets(summary), remarks, ...figures };
}

function overBudget({ spentUsd, feedback }: TaskRecord, { budget }: ProjectSettings): Phase {
  const message = phrase(
    `It has cost ${dollars(spentUsd)}, and the cap for a task is ${dollars(budget.task)}. Its work is kept, and a retry goes on from there.`,
    `已花费 ${dollars(spentUsd)}，单个任务的上限是 ${dollars(budget.task)}。已有的工作都保留着，重试会接着做。`,
  );
  const last = feedback.at(-1);
  return {
    kind: 'failed',
    reasons: [{ rule: 'budget', message }, ...(last?.kind === 'rejection' ? last.reasons : [])],
  };
}

/** Splitting must not mint budget without end. */
function afterSplit(splitting: Extract<Phase, { kind: 'splitting' }>, record: TaskRecord): Phase {
  const { subtasks } = splitting;
  if (!record.parent && record.splits === 0 && subtasks.length <= MOST_SUBTASKS) return splitting;
  const message = phrase(
    `The agent wants ${subtasks.length} more tasks, each with a budget of its own. That needs your approval for a second split, or for over ${MOST_SUBTASKS} tasks.`,
    `Agent 想再拆出 ${subtasks.length} 个任务，每个都有单独的预算。再次拆分或超过 ${MOST_SUBTASKS} 个任务时，需要你批准。`,
  );
  const detail = subtasks.map(({ title }) => `- ${title}`).join('\n');
  return { kind: 'held', reasons: [{ rule: 'split', message, detail }], keys: [], next: splitting };
}

function masked({ rule, file, line, message, detail }: Reason): Reason {
  return maskSecretsIn({ rule, file: file || undefined, line: line || undefined, message, detail });
}
