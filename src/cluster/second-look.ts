// The coordinator takes a worker's word for nothing that it can find out itself.
import { Attempt } from '../attempt/attempt';
import { inspectAttempt } from '../attempt/checks';
import { holdForFindings, holdForManifests } from '../attempt/holds';
import type { AttemptControl, AttemptJob, AttemptResult, Progress } from '../attempt/job';
import type { Workshop } from '../attempt/workshop';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Finding } from '../journal/records';
import { loadLibrary } from '../skills/library';
import { changeOfTree, describeChange, markRef } from '../workspace/changes';
import { git } from '../workspace/git';
import type { Repository } from '../workspace/repository';
import { present, unpack } from './bundles';

/** Brings a worker's progress into this repository. Its change is described afresh from the commits themselves. */
export async function takeIn(
  repository: Repository,
  job: AttemptJob,
  progress: Progress,
  bundle?: string,
): Promise<Progress> {
  if (bundle) await unpack(repository, bundle);
  if (!progress.change) return progress;
  const { base, commit } = progress.change;
  if ((await present(repository, [base, commit])).length < 2) {
    throw new ReinsError(phrase("A worker's change came without its commit.", 'worker 交回的改动缺少对应的提交。'));
  }
  // Landing carries a commit's difference from its parent, so that must be the difference that is inspected.
  const isOnBase = (await git(repository, ['rev-parse', `${commit}^@`])) === base;
  const change = await (isOnBase
    ? describeChange(repository, base, commit)
    : changeOfTree(repository, `${commit}^{tree}`, base));
  if (change) await markRef(repository, `stages/${job.id}/returned`, change.commit);
  return { ...progress, change };
}

/** Inspects a change that could land with no further attempt, and overrules a worker that missed something. */
export async function secondLook(
  workshop: Workshop,
  job: AttemptJob,
  control: AttemptControl,
  result: AttemptResult,
): Promise<AttemptResult> {
  const { outcome, progress } = result;
  const mayLand = outcome.kind === 'passed' || (outcome.kind === 'held' && outcome.then === 'land');
  if (!mayLand || !progress.change) return result;

  const library = loadLibrary(job.notes);
  const workflow = library.workflow(progress.workflow);
  const attempt = new Attempt(workshop, job, control, library, workflow, withoutFalseApprovals(job, progress));
  const found = await inspectAttempt(attempt, progress.change);
  const { evidence = { findings: [], gates: [] } } = progress;
  const told = evidence.findings.filter((finding) => !found.some((own) => isSame(own, finding)));
  attempt.update({ evidence: { ...evidence, findings: [...found, ...told] } });

  const faults = found.filter(({ verdict }) => verdict === 'reject');
  const own =
    faults.length > 0
      ? attempt.reject(faults)
      : ((await holdForManifests(attempt)) ?? (await holdForFindings(attempt)));
  return { outcome: own ?? outcome, progress: attempt.progress };
}

/** An attempt may widen an approval only where a person gave one of that kind. */
function withoutFalseApprovals({ approved }: AttemptJob, progress: Progress): Progress {
  const hasApproved = (kind: string): boolean => approved.some((key) => key.startsWith(`${kind}:`));
  return {
    ...progress,
    approvedInterfaces: hasApproved('plan') ? progress.approvedInterfaces : undefined,
    extendedApprovals: hasApproved('manifests') ? progress.extendedApprovals : undefined,
  };
}

function isSame(one: Finding, other: Finding): boolean {
  return one.rule === other.rule && one.file === other.file && one.line === other.line;
}
