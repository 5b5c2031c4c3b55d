import * as z from 'zod/mini';
import type { Finding, GateResult } from '../../journal/records';
import { fenced } from '../../memory/inert';
import { weightedScore, weightsFor, type Rubric, type Weights } from '../../skills/rubric';
import type { Skill } from '../../skills/skill';
import { evaluationFindings, evaluatorReport, foundEvaluation, type EvaluatorReport } from '../../verify/evaluation';
import { treeAt } from '../../workspace/tree';
import type { Attempt, Step } from '../attempt';
import type { Section } from '../prompt/briefing';
import type { Checks } from '../checks';
import { gateCommand } from '../prompt/constraints';
import { evaluationReport } from './documents';
import { describeReason } from '../prompt/feedback';
import { approvedInterfaces } from '../holds';
import { DIRECTION_NOTE } from '../inputs';
import { runSkill } from '../run-skill';
import { stageCall, workAsDiff } from './stage-call';

const MAX_FLAGS = 20;
const FLAG_DETAIL_CHARS = 400;
const MAIN_REPORT = '40-evaluation-report';
const CRITERIA: Section = {
  title: 'Criteria',
  text: 'Answer each acceptance criterion under `criteria`, with your evidence: a line that you read or a command that you ran.',
};

/** Those `agreed` in a contract or a feature's spec must be answered. Those `stated` in the row are asked for. */
type Criteria = 'agreed' | 'stated' | 'none';

/** A verdict on the change from a fresh context, which is shown nothing that the change's author said. */
export async function runJudge(attempt: Attempt, skill: Skill, checks: Checks): Promise<Step> {
  const { job, progress, workflow, repository, library } = attempt;
  const [output = MAIN_REPORT] = skill.outputs;
  // A judge with a report of its own, such as the security review, answers a narrower question.
  const isMain = output === MAIN_REPORT;
  const rubric = library.rubric();
  const weights = isMain ? weightsFor(rubric, workflow.name) : {};
  const criteria = isMain ? criteriaOf(attempt) : 'none';
  const direction = job.notes.notes[DIRECTION_NOTE];
  const sections = [
    await workAsDiff(attempt),
    ...evidenceSections(attempt),
    ...(criteria === 'none' ? [] : [CRITERIA]),
    ...(isMain ? rubricSections(rubric, weights) : []),
    ...(weights.direction && direction ? [{ title: "The project's direction", text: fenced(direction.trim()) }] : []),
  ];
  const report = judgeReport(criteria, weights);
  const call = { ...(await stageCall(attempt, skill)), sections, report };
  const { result } = await runSkill(attempt.workshop, call, attempt.control);
  if (result.kind !== 'reported') return attempt.stopped(skill, result);

  const before = treeAt(repository, progress.splitAt ?? job.base);
  const founded = await foundEvaluation(result.report, treeAt(repository, attempt.tip), before);
  const evaluation = attempt.masked({ ...founded, score: weightedScore(founded.scores ?? {}, weights) });
  const findings = evaluationFindings(evaluation).filter((finding) => !isSettled(attempt, finding));
  attempt.record(skill, { findings });
  checks.gather(findings, evaluation);
  attempt.addFiles({ [output]: evaluationReport(attempt, skill, evaluation) });

  const faults = findings.filter(({ verdict }) => verdict === 'reject');
  if (faults.length > 0) return attempt.reject(faults);
  attempt.update({ judgedPatch: progress.change?.patch });
  await attempt.finish(skill);
  return undefined;
}

function criteriaOf({ job, progress }: Attempt): Criteria {
  if (progress.files['25-iteration-contract'] || progress.splitAt) return 'agreed';
  return job.task.acceptance ? 'stated' : 'none';
}

/** The schema is sent with every request, so it leaves out what the judge is not asked for. */
function judgeReport(criteria: Criteria, weights: Weights): z.ZodMiniType<EvaluatorReport> {
  const asked = z.omit(evaluatorReport, {
    ...(criteria === 'none' && { criteria: true }),
    ...(Object.keys(weights).length === 0 && { scores: true }),
  });
  if (criteria !== 'agreed') return asked;
  const isAnswered = (report: EvaluatorReport): boolean =>
    report.verdict === 'fail' || Boolean(report.criteria?.length);
  return asked.check(z.refine(isAnswered, 'a pass must answer each of the criteria'));
}

/** With each gate's command, since a judge that wants to try a case must know how the tests are run. */
function evidenceSections(attempt: Attempt): Section[] {
  const { gates = [], findings = [] } = attempt.progress.evidence ?? {};
  const interfaces = approvedInterfaces(attempt);
  const gateLine = ({ name, outcome, tests }: GateResult): string => {
    const gate = attempt.job.settings.gates[name];
    return `- ${gate ? gateCommand(gate) : name}: ${outcome}${tests ? `, ${tests.run} tests` : ''}`;
  };
  const lines = [
    ...gates.filter(({ outcome }) => outcome !== 'skipped').map(gateLine),
    ...findings.slice(0, MAX_FLAGS).map((finding) => describeReason(finding, FLAG_DETAIL_CHARS)),
    ...(interfaces.length > 0 ? [`- A person has approved changes to: ${interfaces.join(', ')}`] : []),
  ];
  return lines.length > 0 ? [{ title: 'Checks that Reins ran', text: lines.join('\n') }] : [];
}

export function rubricSections({ guidance, examples }: Rubric, weights: Weights): Section[] {
  const dimensions = Object.keys(weights).join(', ');
  return [
    { title: 'Rubric', text: dimensions && `${guidance}\n\nUnder \`scores\`, give: ${dimensions}.`.trim() },
    { title: 'How the user judged earlier changes', text: examples },
  ].filter(({ text }) => text);
}

/** A person is not asked twice: not about what a feature's rows have landed, nor what its design named. */
function isSettled(attempt: Attempt, { verdict, rule, file, detail = '' }: Finding): boolean {
  if (verdict !== 'hold') return false;
  const { splitAt, change } = attempt.progress;
  if (splitAt && !change?.files.includes(file)) return true;
  const words = new Set([file, ...detail.split(/[^\p{L}\d_$]+/u)]);
  return rule === 'architecture' && approvedInterfaces(attempt).some((name) => words.has(name));
}
