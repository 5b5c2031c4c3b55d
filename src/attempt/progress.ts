// Pure steps on a task's progress, for attempts and for the coordinator between them.
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Change } from '../journal/records';
import type { Progress } from './job';

export const NO_PROGRESS: Progress = { workflow: 'auto', finished: [], files: {}, decisions: [], pitfalls: [] };

/** Winds a held or verified task back to the stage that must answer a rejection. */
export function sendBack(progress: Progress): Progress {
  return progress.returnTo ? sendBackTo(progress, progress.returnTo) : progress;
}

export function sendBackTo(progress: Progress, stage: string): Progress {
  return { ...windBack(progress, stage), sentBackTo: stage, returnTo: undefined };
}

/** Has a finished stage and all after it run again. The work and the hand-off files are kept for them to amend. */
export function resumeFrom(progress: Progress, stage: string): Progress {
  if (progress.finished.includes(stage)) return sendBackTo(progress, stage);
  const { finished } = progress;
  throw new InputError(
    phrase(`This task has no finished stage called "${stage}".`, `这个任务没有名为 "${stage}" 的已完成阶段。`),
    finished.length > 0
      ? phrase(`Use one of: ${finished.join(', ')}.`, `可用的有：${finished.join('、')}。`)
      : phrase('Retry it without naming a stage.', '请不要指定阶段，直接重试。'),
  );
}

/** A person's work: to be verified as it is or, as a skeleton, to be filled in by an agent first. */
export function submittedProgress(
  change: Change,
  { skeleton }: { skeleton: boolean },
  earlier: Progress = NO_PROGRESS,
): Progress {
  const { files, decisions, pitfalls, approvedInterfaces } = earlier;
  const finished = skeleton ? [] : ['generator'];
  return { workflow: 'quick', finished, change, skeleton, files, decisions, pitfalls, approvedInterfaces };
}

export function windBack(progress: Progress, stage: string): Progress {
  const index = progress.finished.indexOf(stage);
  return index === -1 ? progress : { ...progress, finished: progress.finished.slice(0, index) };
}
