import { TIERS, type Tier } from '../settings/device';
import type { Skill } from '../skills/skill';
import type { Attempt } from './attempt';
import { personalFeedback } from './feedback';
import { manifestsApproved } from './holds';
import { inheritedFiles } from './inputs';
import type { SkillCall } from './run-skill';

/** What every stage of an attempt is run with. */
export async function stageCall(attempt: Attempt, skill: Skill): Promise<Omit<SkillCall<never>, 'report' | 'verify'>> {
  const { job, progress, workflow } = attempt;
  const { task, settings, notes, language, protectedPaths, without, base } = job;
  const isAuthor = skill.kind === 'author';
  const isRetried = isAuthor && skill.name === (progress.sentBackTo ?? workflow.retryFrom);
  // A row's tier and owner say who does the work. They have no say in who judges it.
  const tier = (isAuthor && task.tier) || skill.tier;
  return {
    ...{ skill, task, settings, notes, language, protectedPaths, without, base },
    commit: attempt.tip,
    manifestsApproved: await manifestsApproved(attempt),
    files: progress.files,
    inherited: inheritedFiles(job.parent),
    changed: progress.change?.files,
    feedback: isRetried ? job.feedback : personalFeedback(job.feedback),
    tier: isRetried ? raised(tier, job.number - 1) : tier,
    backEnd: isAuthor ? task.backEnd : undefined,
  };
}

function raised(tier: Tier, steps: number): Tier {
  return TIERS[TIERS.indexOf(tier) + steps] ?? 'top';
}
