import { phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import type { Skill } from '../../skills/skill';
import type { WorkflowStage } from '../../skills/workflow';
import { matcherOf } from '../../verify/inspections/globs';
import type { Attempt } from '../attempt';
import type { Part } from '../job';

/** Why a stage is not to run, if it is not. */
export function reasonToSkip(attempt: Attempt, { skill, when, paths }: WorkflowStage): Reason | undefined {
  const part = partOf(skill);
  if (part && attempt.job.without?.includes(part)) {
    return { rule: 'without', message: phrase(`This trial runs without the ${part}.`, `本次试验去掉了 ${part}。`) };
  }
  if (!when && !paths) return undefined;

  const signals = signalsFor(attempt, skill);
  if (when?.some((signal) => signals.includes(signal))) return undefined;
  if (paths && attempt.progress.change?.files.some(matcherOf(paths))) return undefined;
  const conditions = [...(when ?? []), ...(paths ?? [])];
  const message = phrase(
    `It runs only for: ${conditions.join(', ')}.`,
    `此阶段只在以下情况运行：${conditions.join('、')}。`,
  );
  return { rule: 'not-needed', message };
}

/** What earlier stages raised, the rules that the change tripped, and whether work was sent back to this stage. */
function signalsFor({ records, progress }: Attempt, skill: Skill): string[] {
  return [
    ...records.flatMap(({ signals }) => signals ?? []),
    ...(progress.evidence?.findings.map(({ rule }) => rule) ?? []),
    ...(progress.sentBackTo === skill.name ? ['sent-back'] : []),
  ];
}

function partOf({ name, kind }: Skill): Part | undefined {
  if (kind === 'judge') return 'evaluator';
  if (name === 'planner') return 'planner';
  return name.startsWith('contract-') ? 'contract' : undefined;
}
