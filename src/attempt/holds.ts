// What waits for a person, and what their approval then covers. A key names exactly the thing that they saw.
import { digest } from '../common/digest';
import { phrase } from '../i18n/phrase';
import type { Change, Finding } from '../journal/records';
import type { Skill } from '../skills/skill';
import { isLockFile } from '../syntax/file-kinds';
import { editsIn } from '../workspace/changes';
import { feedsSetup, isManifest } from '../workspace/manifests';
import { treeAt } from '../workspace/tree';
import type { Attempt, Step } from './attempt';
import type { Progress } from './job';

const NEW_DEPENDENCY = 'new-dependency';
const MANIFESTS_SHOWN = 10;
const EDITS_SHOWN = 20;

/** The holds in the evidence that no one has lifted. */
export async function holdForFindings(attempt: Attempt): Promise<Step> {
  const packagesApproved = await manifestsApproved(attempt);
  const isSettled = ({ rule, file }: Finding): boolean =>
    packagesApproved && rule === NEW_DEPENDENCY && isManifest(file);
  const reasons = openHolds(attempt).filter((hold) => !isSettled(hold));
  if (reasons.length === 0) return undefined;
  const keys = [...new Set(reasons.map(({ rule }) => findingKey(attempt, rule)))];
  return { kind: 'held', reasons, keys, then: attempt.progress.change ? 'land' : 'resume' };
}

/**
 * `setup` runs with the network, so it may see changed manifests only once a person has.
 * They are shown the other holds too, so that one approval serves for all.
 */
export async function holdForManifests(attempt: Attempt): Promise<Step> {
  const { job, progress, workflow } = attempt;
  const { change } = progress;
  const manifests = manifestsIn(attempt, change);
  if (!change || manifests.length === 0 || (await manifestsApproved(attempt))) return undefined;

  const holds = openHolds(attempt);
  const addsPackage = holds.some(({ rule }) => rule === NEW_DEPENDENCY);
  if (!addsPackage && !job.settings.setup) return undefined;
  const reasons = addsPackage ? holds : [...(await changedManifests(attempt, change, manifests)), ...holds];
  const keys = [
    ...new Set(holds.map(({ rule }) => findingKey(attempt, rule))),
    ...(await manifestKeys(attempt, change)),
  ];
  attempt.update({ returnTo: workflow.retryFrom });
  return { kind: 'held', reasons, keys, then: 'resume' };
}

export async function manifestsApproved(attempt: Attempt): Promise<boolean> {
  const { job, progress } = attempt;
  if (job.approved.length === 0 || !progress.change || manifestsIn(attempt, progress.change).length === 0) return false;
  return (await manifestKeys(attempt, progress.change)).some((key) => approvals(attempt).includes(key));
}

/** Has what a person approved in one change cover another, which differs only by what Reins then did. */
export async function extendApprovals(attempt: Attempt, approved: Change, updated: Change): Promise<void> {
  const forPatch = approvals(attempt).filter((key) => key.endsWith(`:${approved.patch}`));
  const extended = forPatch.map((key) => key.replace(approved.patch, updated.patch));
  attempt.update({ extendedApprovals: [...extended, ...(await manifestKeys(attempt, updated))] });
}

/** A finished stage whose documents a person has yet to confirm. */
export function holdForConfirmation(attempt: Attempt): Step {
  const { job, progress, workflow } = attempt;
  for (const { skill, confirm } of workflow.stages) {
    const record = progress.stages?.[skill.name];
    if (!confirm || !record || record.skipped || !progress.finished.includes(skill.name)) continue;
    const { interfaces = [], summary } = record;
    const documents = skill.outputs.map((name) => progress.files[name]);
    const key = `plan:${digest([skill.name, documents, interfaces, summary])}`;
    if (!job.approved.includes(key)) {
      attempt.update({ returnTo: skill.name });
      const detail = documents.join('\n\n') || summary;
      return { kind: 'held', reasons: [{ ...toConfirm(skill, interfaces), detail }], keys: [key], then: 'resume' };
    }
    attempt.update({ approvedInterfaces: [...new Set([...approvedInterfaces(attempt), ...interfaces])] });
  }
  return undefined;
}

/** What the confirmed designs of this task, and of the one that it was split from, name. */
export function approvedInterfaces({ job, progress }: Attempt): string[] {
  return [...(job.parent?.approvedInterfaces ?? []), ...(progress.approvedInterfaces ?? [])];
}

function approvals({ job, progress }: Attempt): string[] {
  return [...job.approved, ...(progress.extendedApprovals ?? [])];
}

function openHolds(attempt: Attempt): Finding[] {
  const holds = attempt.progress.evidence?.findings.filter(({ verdict }) => verdict === 'hold') ?? [];
  return holds.filter(({ rule }) => !approvals(attempt).includes(findingKey(attempt, rule)));
}

function findingKey({ progress }: Attempt, rule: string): string {
  return progress.change ? patchKey(progress, rule, progress.change) : `${rule}:${digest(progress.stages ?? {})}`;
}

/** With the edition, since an edit that moves between two places that look alike keeps its patch id. */
function patchKey({ edition }: Progress, kind: string, { patch }: Change): string {
  return [kind, edition, patch].filter(Boolean).join(':');
}

/** The first outlasts a rebase; the second, a retry that leaves the manifests as they were approved. */
async function manifestKeys(attempt: Attempt, change: Change): Promise<string[]> {
  const blobs = await treeAt(attempt.repository, change.commit).files();
  const manifests = manifestsIn(attempt, change).map((file) => [file, blobs.get(file)]);
  return [patchKey(attempt.progress, 'manifests', change), `manifests:${digest(manifests)}`];
}

/** A script that `setup` names counts as one too. */
function manifestsIn({ job }: Attempt, change: Change | undefined): string[] {
  return change?.files.filter((file) => feedsSetup(file, job.settings.setup ?? '')) ?? [];
}

/** A lock file mostly follows from its manifest, so it comes last. */
function changedManifests({ repository }: Attempt, change: Change, files: readonly string[]): Promise<Finding[]> {
  const shown = files.toSorted((a, b) => Number(isLockFile(a)) - Number(isLockFile(b))).slice(0, MANIFESTS_SHOWN);
  return Promise.all(
    shown.map(async (file) => {
      const { line, lines } = await editsIn(repository, change, file);
      const message = phrase(
        `${file} decides what setup installs and runs with network access. Confirm its change, and the gates will run.`,
        `${file} 决定了 setup 联网安装和运行的内容。请确认它的改动，之后才会运行门禁。`,
      );
      const detail = [...lines.slice(0, EDITS_SHOWN), ...(lines.length > EDITS_SHOWN ? ['…'] : [])].join('\n');
      return { rule: 'manifest', verdict: 'hold', file, line, message, detail };
    }),
  );
}

function toConfirm({ name, outputs }: Skill, interfaces: readonly string[]): Pick<Finding, 'rule' | 'message'> {
  const what = outputs.join(', ') || name;
  const covers = interfaces.join(', ');
  const message = phrase(
    `Confirm ${what} before the work goes on.${covers && ` That also approves changes to: ${covers}.`}`,
    `请先确认 ${what}，工作才会继续。${covers && `确认后即同时批准修改：${covers}。`}`,
  );
  return { rule: 'confirm', message };
}
