import { runAttempt } from '../../attempt/interpreter';
import type { AttemptEvent, AttemptJob, AttemptResult, Progress } from '../../attempt/job';
import { NO_PROGRESS } from '../../attempt/progress';
import type { Workshop } from '../../attempt/workshop';
import { joinPhrases, phrase } from '../../i18n/phrase';
import type { Stage } from '../../journal/records';
import { dropRefs } from '../../workspace/changes';
import { wakingTimer } from '../../workspace/clock';
import { BundleTooLarge, pack } from '../bundles';
import { commitsOf } from '../protocol';
import type { Uplink } from './uplink';

const SPARE_MINUTES = 1;

/** Runs the same attempt as a local run does, with its events and its commits sent to the coordinator. */
export async function attemptHere(
  workshop: Workshop,
  job: AttemptJob,
  uplink: Uplink,
): Promise<{ result: AttemptResult; bundle?: string }> {
  const { repository } = workshop.workspace;
  const task = job.task.id;
  let stage: Stage | undefined;
  let saving: Promise<void> = Promise.resolve();
  let packed: { readonly commit: string; readonly bundle: Promise<string | undefined> } | undefined;

  const bundleOf = async ({ change }: Progress): Promise<string | undefined> => {
    if (!change) return undefined;
    const { commit } = change;
    if (packed?.commit !== commit)
      packed = { commit, bundle: pack(repository, [commit], commitsOf({ kind: 'attempt', job })) };
    return packed.bundle;
  };
  const save = async (progress: Progress): Promise<void> => {
    const isNew = progress.change?.commit !== packed?.commit;
    const bundle = await bundleOf(progress);
    uplink.report({ task, event: { type: 'progress', progress }, bundle: isNew ? bundle : undefined });
  };
  const emit = (event: AttemptEvent): void => {
    if (event.type === 'stage-started') stage = event.stage;
    // A point to resume from that cannot be sent is no reason to stop.
    if (event.type === 'progress') saving = saving.then(() => save(event.progress)).catch(() => undefined);
    else if (event.type !== 'worktree') uplink.report({ task, stage, event });
  };

  // The coordinator keeps the time. This is for one that has died.
  const limit = wakingTimer((job.settings.limits.minutes + SPARE_MINUTES) * 60_000, uplink.stop);
  const control = {
    signal: uplink.signal,
    allowanceUsd: () => uplink.allowanceUsd(),
    refreshAllowance: uplink.catchUp,
    emit,
  };
  const result = await runAttempt(workshop, job, control).finally(() => limit.cancel());
  await saving;
  try {
    return { result, bundle: await bundleOf(result.progress) };
  } catch (error) {
    if (error instanceof BundleTooLarge) return { result: tooLarge(job, error) };
    throw error;
  } finally {
    // The coordinator keeps the work, and no housekeeping runs here.
    await dropRefs(repository, `stages/${job.id}`);
  }
}

/** The change stays behind, so the task goes back to where this attempt found it. */
function tooLarge({ progress = NO_PROGRESS }: AttemptJob, { problem }: BundleTooLarge): AttemptResult {
  const cure = phrase('Do the task again without adding large files.', '请重做这个任务，不要加入大文件。');
  const reasons = [{ rule: 'bundle-size', message: joinPhrases([problem, cure]) }];
  return { outcome: { kind: 'rejected', reasons }, progress };
}
