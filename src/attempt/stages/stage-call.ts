import { TIERS, type Tier } from '../../settings/device';
import type { Skill } from '../../skills/skill';
import type { Attempt } from '../attempt';
import type { Section } from '../prompt/briefing';
import { diffSection } from '../prompt/diff-section';
import { personalFeedback } from '../prompt/feedback';
import { manifestsApproved } from '../holds';
import { inheritedFiles, ownFiles } from '../inputs';
import type { SkillCall } from '../run-skill';

/** What every stage of an attempt is run with. */
export async function stageCall(attempt: Attempt, skill: Skill): Promise<Omit<SkillCall<never>, 'report' | 'verify'>> {
  const { job, progress, workflow } = attempt;
  const isAuthor = skill.kind === 'author';
  const isRetried = isAuthor && skill.name === (progress.sentBackTo ?? workflow.retryFrom);
  // A row's tier and owner say who does the work. They have no say in who judges it.
  const tier = (isAuthor && job.task.tier) || skill.tier;
  return {
    ...job,
    skill,
    commit: attempt.tip,
    manifestsApproved: await manifestsApproved(attempt),
    files: ownFiles(job, progress),
    inherited: inheritedFiles(job.parent),
    changed: progress.change?.files,
    feedback: isRetried ? job.feedback : personalFeedback(job.feedback),
    tier: isRetried ? raised(tier, job.number - 1) : tier,
    backEnd: isAuthor ? job.task.backEnd : undefined,
  };
}

/** The task's work so far. After a split, that takes in what its rows landed, but not what other tasks did meanwhile. */
export async function workAsDiff(attempt: Attempt): Promise<Section> {
  const { job, progress, repository, tip } = attempt;
  const { splitAt, change } = progress;
  const ours = [...job.task.dependencies.flatMap(({ files }) => files), ...(change?.files ?? [])];
  const diff = await diffSection(
    repository,
    { base: splitAt ?? job.base, commit: tip },
    splitAt ? new Set(ours) : undefined,
  );
  return { ...diff, text: attempt.masked(diff.text) };
}

function raised(tier: Tier, steps: number): Tier {
  return TIERS[TIERS.indexOf(tier) + steps] ?? 'top';
}
