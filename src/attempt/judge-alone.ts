import type { AgentResult } from '../agents/agent';
import type { Change, Finding } from '../journal/records';
import { loadLibrary } from '../skills/library';
import { evaluationFindings, evaluatorReport, foundEvaluation } from '../verify/evaluation';
import { treeAt } from '../workspace/tree';
import type { AttemptControl } from './job';
import type { Briefing } from './prompt/briefing';
import { diffSection } from './prompt/diff-section';
import { runSkill } from './run-skill';
import { rubricSections } from './stages/judge';
import type { Workshop } from './workshop';

export type Judgement = AgentResult<Finding[]>;

/** A judge's findings on a change, outside any workflow. It is shown the rubric's examples, and scores nothing. */
export async function judgeAlone(
  workshop: Workshop,
  briefing: Omit<Briefing, 'commit'>,
  change: Change,
  control: AttemptControl,
): Promise<Judgement> {
  const { repository } = workshop.workspace;
  const { base, commit, files: changed } = change;
  const sections = [await diffSection(repository, change), ...rubricSections(loadLibrary(briefing.notes).rubric(), {})];
  const call = { ...briefing, base, commit, changed, sections, report: evaluatorReport };
  const { result } = await runSkill(workshop, call, control);
  if (result.kind !== 'reported') return result;
  const evaluation = await foundEvaluation(result.report, treeAt(repository, commit), treeAt(repository, base));
  return { kind: 'reported', report: evaluationFindings(evaluation) };
}
