import type { Reason } from '../journal/records';
import { writes, type Skill } from '../skills/skill';
import type { WorkflowStage } from '../skills/workflow';
import type { CommandOptions, Worktree } from '../workspace/worktree';
import type { Attempt, Step } from './attempt';
import { diffSection } from './diff-section';
import { generationReport, signed } from './documents';
import type { AttemptOutcome } from './job';
import { windBack } from './progress';
import type { Section } from './prompt';
import { stageReport, type AuthorReport } from './reports';
import { reproduce } from './reproduction';
import { failedSkillGate, runSkill } from './run-skill';
import { stageCall } from './stage-call';

const QUESTION_ROUNDS = 3;
const OBJECTION_ROUNDS = 2;

/** A stage that makes something: a change, documents, rows. */
export async function runAuthor(attempt: Attempt, stage: WorkflowStage): Promise<Step> {
  const { skill } = stage;
  const rounds = attempt.progress.stages?.[skill.name]?.rounds ?? 0;
  const mayNotAsk = skill.reports.includes('questions') && rounds >= QUESTION_ROUNDS;
  const observed: string[] = [];
  const { result, change, kept } = await runSkill(
    attempt.workshop,
    {
      ...(await stageCall(attempt, skill)),
      sections: await workSoFar(attempt, stage),
      report: stageReport(skill, { mustSplit: stage.splits, mayNotAsk }),
      verify: (report, worktree, options) => verifyClaims(skill, report, worktree, options, observed),
    },
    attempt.control,
  );

  if (kept && change?.patch !== attempt.progress.change?.patch) attempt.update({ change, evidence: undefined });
  if (writes(skill)) {
    attempt.save();
    attempt.control.emit({ type: 'worktree' });
  }
  if (result.kind !== 'reported') return attempt.stopped(skill, result);

  const { report } = result;
  keepLessons(attempt, skill, report);
  if (report.status === 'blocked') return ask(attempt, skill, report, rounds);
  if (report.objections?.length) return object(attempt, stage, report.objections, rounds);
  keepResults(attempt, skill, { ...report, signals: [...(report.signals ?? []), ...observed] });
  if (report.status === 'split') return split(attempt, stage, report);
  await attempt.finish(skill);
  return undefined;
}

async function workSoFar(attempt: Attempt, stage: WorkflowStage): Promise<Section[]> {
  const { change, conflicts, skeleton, splitAt, stages } = attempt.progress;
  const reviewer = attempt.workflow.stages[attempt.workflow.stages.indexOf(stage) + 1];
  const objections = reviewer && stages?.[reviewer.skill.name]?.objections;
  const origin = skeleton
    ? 'The user wrote a skeleton. Fill it in, and keep its structure'
    : 'Build on the work so far';
  const lines = [
    change && `${origin}. It is already in: ${change.files.join(', ')}`,
    conflicts &&
      `The branch has moved. Resolve the conflict markers, keeping what both sides meant, in: ${conflicts.join(', ')}`,
  ].filter(Boolean);

  // The change's own author is shown the files. A stage that follows up on it needs to see what changed.
  const followsUp = splitAt !== undefined || (change !== undefined && stage.skill.role !== 'generator');
  return [
    ...(lines.length > 0 ? [{ title: 'Work so far', text: lines.join('\n') }] : []),
    ...(followsUp ? [await diffSection(attempt)] : []),
    ...(objections ? [{ title: 'Objections', text: bullets(objections) }] : []),
  ];
}

/** Signals that Reins sees for itself are added to `observed`. */
async function verifyClaims(
  skill: Skill,
  report: AuthorReport,
  worktree: Worktree,
  options: CommandOptions,
  observed: string[],
): Promise<Reason | undefined> {
  if (report.status !== 'done') return undefined;
  if (report.reproduction) {
    const reproduction = await reproduce(report.reproduction, worktree, options);
    if (reproduction === 'flaky') observed.push('flaky');
    else if (reproduction !== 'steady') return reproduction;
  }
  return failedSkillGate(skill, worktree, options);
}

/** A trap that was met is worth knowing even if the stage got no further. */
function keepLessons(attempt: Attempt, skill: Skill, { pitfalls = [], summary }: AuthorReport): void {
  const { progress } = attempt;
  attempt.update({
    pitfalls: [...withoutTitles(progress.pitfalls, titlesOf(pitfalls)), ...pitfalls],
    summary: skill.role === 'generator' ? summary : (progress.summary ?? summary),
  });
}

function keepResults(attempt: Attempt, skill: Skill, report: AuthorReport): void {
  const { summary, signals, interfaces, decisions = [], documents = {} } = report;
  // A stage that runs again builds on its earlier work, so its decisions stand unless it reports new ones.
  const earlier = attempt.progress.stages?.[skill.name]?.decisions ?? [];
  const titles = decisions.length > 0 ? titlesOf(decisions) : earlier;
  const replaced = decisions.length > 0 ? [...earlier, ...titles] : [];
  attempt.update({ decisions: [...withoutTitles(attempt.progress.decisions, replaced), ...decisions] });
  attempt.record(skill, { summary, signals, interfaces, decisions: titles });

  for (const [name, text] of Object.entries(documents)) if (text) attempt.addFiles({ [name]: signed(text, skill) });
  if (!writes(skill)) return;
  attempt.update({ conflicts: undefined, skeleton: undefined });
  attempt.addFiles({ '30-generation-report': generationReport(attempt) });
}

function ask(attempt: Attempt, skill: Skill, report: AuthorReport, rounds: number): AttemptOutcome {
  attempt.record(skill, { ...attempt.progress.stages?.[skill.name], rounds: rounds + 1 });
  const suggested = attempt.job.language === 'zh' ? '建议：' : 'Suggested: ';
  const listed = report.questions?.map(
    ({ question, suggestion }, index) => `${index + 1}. ${question}\n   ${suggested}${suggestion}`,
  );
  return { kind: 'asked', question: listed?.join('\n') || report.question?.trim() || report.summary };
}

/** The stage before answers the objections. What the two cannot settle, a person does. */
function object(attempt: Attempt, stage: WorkflowStage, objections: readonly string[], rounds: number): Step {
  const { stages } = attempt.workflow;
  const author = stages[stages.indexOf(stage) - 1];
  const isDeadlocked = rounds >= OBJECTION_ROUNDS;
  attempt.record(stage.skill, { objections, rounds: isDeadlocked ? 0 : rounds + 1 });
  if (author) attempt.progress = windBack(attempt.progress, author.skill.name);
  if (!isDeadlocked) return undefined;
  const question =
    attempt.job.language === 'zh'
      ? '双方对以下几点无法达成一致。应该怎么定？'
      : 'The two sides cannot agree on these points. How should they be settled?';
  return { kind: 'asked', question: `${question}\n${bullets(objections)}` };
}

async function split(attempt: Attempt, { skill, splits }: WorkflowStage, report: AuthorReport): Promise<Step> {
  const subtasks = (report.subtasks ?? []).map((each) => (typeof each === 'string' ? { title: each } : each));
  if (splits) {
    attempt.update({ splitAt: attempt.progress.splitAt ?? attempt.job.base });
    // The stage counts as finished only in the result, along with its rows: a kill must not keep one without the other.
    attempt.update({ finished: [...attempt.progress.finished, skill.name] });
  }
  await attempt.mark(skill);
  // The rows do all the work, so what was begun here stays under its mark and never lands.
  if (!splits) attempt.update({ change: undefined });
  return { kind: 'split', subtasks, then: splits ? 'resume' : 'finish' };
}

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

function titlesOf(items: readonly { title: string }[]): string[] {
  return items.map(({ title }) => title);
}

function withoutTitles<Item extends { title: string }>(items: readonly Item[], titles: readonly string[]): Item[] {
  return items.filter(({ title }) => !titles.includes(title));
}
