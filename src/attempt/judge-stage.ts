import * as z from 'zod/mini';
import type { Evidence, Finding } from '../journal/records';
import { weightedScore, weightsFor, type Rubric, type Weights } from '../skills/rubric';
import type { Skill } from '../skills/skill';
import { evaluationFindings, evaluatorReport, foundEvaluation, type EvaluatorReport } from '../verify/evaluation';
import { treeAt } from '../workspace/tree';
import type { Attempt, Step } from './attempt';
import type { Checks } from './checks';
import { diffSection } from './diff-section';
import { evaluationReport } from './documents';
import { describeReason } from './feedback';
import { approvedInterfaces } from './holds';
import type { Section } from './prompt';
import { runSkill } from './run-skill';
import { stageCall } from './stage-call';

const MAX_FLAGS = 20;
const FLAG_DETAIL_CHARS = 400;

/** A verdict on the change from a fresh context, which is shown nothing that the change's author said. */
export async function runJudge(attempt: Attempt, skill: Skill, checks: Checks): Promise<Step> {
  const { job, progress, workflow, repository, library } = attempt;
  const rubric = library.rubric();
  const weights = weightsFor(rubric, workflow.name);
  const hasCriteria = skill.inputs.some(({ name }) => progress.files[name]) || Boolean(job.task.acceptance);
  const sections = [
    await diffSection(attempt),
    ...evidenceSections(progress.evidence, approvedInterfaces(attempt)),
    ...(hasCriteria ? [CRITERIA] : []),
    ...rubricSections(rubric, weights),
  ];
  const report = judgeReport(hasCriteria, weights);
  const call = { ...(await stageCall(attempt, skill)), sections, report };
  const { result } = await runSkill(attempt.workshop, call, attempt.control);
  if (result.kind !== 'reported') return attempt.stopped(skill, result);

  const before = treeAt(repository, progress.splitAt ?? job.base);
  const founded = await foundEvaluation(result.report, treeAt(repository, attempt.tip), before);
  const evaluation = { ...founded, score: weightedScore(founded.scores ?? {}, weights) };
  const findings = evaluationFindings(evaluation).filter((finding) => !isSettled(attempt, finding));
  attempt.record(skill, { findings });
  checks.gather(findings, evaluation);
  attempt.addFiles({ [skill.outputs[0] ?? '40-evaluation-report']: evaluationReport(attempt, skill, evaluation) });

  const faults = findings.filter(({ verdict }) => verdict === 'reject');
  if (faults.length > 0) return attempt.reject(faults);
  attempt.update({ judgedPatch: progress.change?.patch });
  await attempt.finish(skill);
  return undefined;
}

const CRITERIA: Section = {
  title: 'Criteria',
  text: 'Answer each acceptance criterion under `criteria`, with your evidence: a line that you read or a command that you ran.',
};

/** The fields that this judgement has no use for are not sent. */
function judgeReport(hasCriteria: boolean, weights: Weights): z.ZodMiniType<EvaluatorReport> {
  if (hasCriteria || Object.keys(weights).length > 0) return evaluatorReport;
  return z.omit(evaluatorReport, { criteria: true });
}

function evidenceSections(evidence: Evidence | undefined, interfaces: readonly string[]): Section[] {
  const { gates = [], findings = [] } = evidence ?? {};
  const lines = [
    ...gates.map(({ name, outcome, tests }) => `- ${name}: ${outcome}${tests ? `, ${tests.run} tests` : ''}`),
    ...findings.slice(0, MAX_FLAGS).map((finding) => describeReason(finding, FLAG_DETAIL_CHARS)),
    ...(interfaces.length > 0 ? [`- A person has approved changes to: ${interfaces.join(', ')}`] : []),
  ];
  return lines.length > 0 ? [{ title: 'Checks that Reins ran', text: lines.join('\n') }] : [];
}

export function rubricSections({ guidance }: Rubric, weights: Weights): Section[] {
  const dimensions = Object.keys(weights);
  if (dimensions.length === 0) return [];
  return [{ title: 'Rubric', text: `${guidance}\n\nUnder \`scores\`, give: ${dimensions.join(', ')}.`.trim() }];
}

/** A person is not asked twice: not about what a feature's rows have landed, nor what its design named. */
function isSettled(attempt: Attempt, { verdict, rule, file, detail = '' }: Finding): boolean {
  if (verdict !== 'hold') return false;
  const { splitAt, change } = attempt.progress;
  if (splitAt && !change?.files.includes(file)) return true;
  const words = new Set([file, ...detail.split(/[^\p{L}\d_$]+/u)]);
  return rule === 'architecture' && approvedInterfaces(attempt).some((name) => words.has(name));
}
