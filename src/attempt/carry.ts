import { carryChange } from '../workspace/changes';
import type { Attempt } from './attempt';
import { sendBackTo } from './progress';

/** Brings the earlier progress up to date with the branch and the workflow, and reopens what that has spoilt. */
export async function carryEarlierWork(attempt: Attempt): Promise<void> {
  const { workflow } = attempt;
  attempt.update({ workflow: workflow.name, returnTo: undefined });
  await moveOntoBase(attempt);

  if (attempt.progress.judgedPatch !== attempt.progress.change?.patch) {
    const judges = workflow.stages.filter(({ skill }) => skill.kind !== 'author').map(({ skill }) => skill.name);
    attempt.update({ finished: attempt.progress.finished.filter((name) => !judges.includes(name)) });
  }
  attempt.save();
}

async function moveOntoBase(attempt: Attempt): Promise<void> {
  const { job, workflow, progress, repository } = attempt;
  if (!progress.change || progress.change.base === job.base) return;
  const { change, conflicts } = await carryChange(repository, progress.change, job.base);
  attempt.update({ change });
  if (conflicts.length === 0) return;
  attempt.update({ conflicts });
  if (workflow.retryFrom) attempt.progress = sendBackTo(attempt.progress, workflow.retryFrom);
}
