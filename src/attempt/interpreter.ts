import { explain, ReinsError } from '../i18n/errors';
import { loadLibrary } from '../skills/library';
import type { WorkflowStage } from '../skills/workflow';
import { Attempt, type Step } from './attempt';
import { carryEarlierWork } from './carry';
import { Checks } from './checks';
import { chooseWorkflow } from './choose-workflow';
import { holdForConfirmation, holdForFindings } from './holds';
import { holdForInputs } from './inputs';
import type { AttemptControl, AttemptJob, AttemptOutcome, AttemptResult } from './job';
import { NO_PROGRESS } from './progress';
import { runAuthor } from './stages/author';
import { runChecklist } from './stages/checklist';
import { finalSummary } from './stages/documents';
import { runJudge } from './stages/judge';
import { reasonToSkip } from './stages/skip-rules';
import type { Workshop } from './workshop';

/** One try at a task: goes on with its workflow from where it stopped, until it ends or needs someone else. */
export async function runAttempt(workshop: Workshop, job: AttemptJob, control: AttemptControl): Promise<AttemptResult> {
  const earlier = job.progress ?? NO_PROGRESS;
  let attempt: Attempt | undefined;
  try {
    const library = loadLibrary(job.notes);
    const choice = await chooseWorkflow(workshop, job, control, library);
    if ('kind' in choice) return { outcome: choice, progress: earlier };
    attempt = new Attempt(workshop, job, control, library, choice, earlier);
    await carryEarlierWork(attempt);
    await attempt.learnSecrets(attempt.progress.change);
    const outcome = shown(attempt, await runStages(attempt));
    return { outcome, progress: attempt.progress };
  } catch (error) {
    return { outcome: outcomeOfError(error, control.signal), progress: attempt?.progress ?? earlier };
  }
}

/** A hold's keys are digests, which look like secrets and must stay as they are. */
function shown(attempt: Attempt, outcome: AttemptOutcome): AttemptOutcome {
  return outcome.kind === 'held' ? { ...outcome, reasons: attempt.masked(outcome.reasons) } : attempt.masked(outcome);
}

async function runStages(attempt: Attempt): Promise<AttemptOutcome> {
  const checks = new Checks(attempt);
  for (;;) {
    attempt.control.signal.throwIfAborted();
    const next = attempt.workflow.stages.find(({ skill }) => !attempt.progress.finished.includes(skill.name));
    const outcome =
      holdForConfirmation(attempt) ?? (next ? await runStage(attempt, next, checks) : await conclude(attempt, checks));
    if (outcome) return outcome;
  }
}

async function runStage(attempt: Attempt, stage: WorkflowStage, checks: Checks): Promise<Step> {
  const { skill } = stage;
  // What code can find out comes before any model's opinion, and may decide whether that is needed.
  const failed = skill.kind === 'author' ? undefined : await checks.run();
  if (failed) return failed;

  const reason = reasonToSkip(attempt, stage);
  if (reason) return void attempt.skip(skill, reason);
  const held = holdForInputs(attempt, skill);
  if (held) return held;

  if (skill.kind === 'author') return runAuthor(attempt, stage);
  return skill.kind === 'judge' ? runJudge(attempt, skill, checks) : runChecklist(attempt, skill);
}

/** Finished stages are not paid for again, but the checks always run on the commit that would land. */
async function conclude(attempt: Attempt, checks: Checks): Promise<AttemptOutcome> {
  const failed = await checks.run();
  if (failed) return failed;
  const { retryFrom, stages } = attempt.workflow;
  attempt.addFiles({ '50-final-summary': finalSummary(attempt) });
  attempt.update({ returnTo: retryFrom ?? stages[0]?.skill.name });
  return (await holdForFindings(attempt)) ?? { kind: 'passed' };
}

/** What Reins itself could not do, such as make a worktree or read a skill, is not the task's failure. */
function outcomeOfError(error: unknown, signal: AbortSignal): AttemptOutcome {
  if (signal.aborted) return { kind: 'interrupted' };
  if (error instanceof ReinsError) return { kind: 'fault', fault: { kind: 'fatal', message: explain(error) } };
  throw error;
}
