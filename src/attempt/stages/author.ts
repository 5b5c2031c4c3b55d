import { phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import { writes, type Skill } from '../../skills/skill';
import type { WorkflowStage } from '../../skills/workflow';
import type { CommandOptions, Worktree } from '../../workspace/worktree';
import type { Attempt, Step } from '../attempt';
import { keepChange, keepLessons, keepResults } from './author-results';
import type { Section } from '../prompt/briefing';
import type { AttemptOutcome, Progress } from '../job';
import { windBack } from '../progress';
import { stageReport, type AuthorReport } from '../reports';
import { reproduce } from './reproduction';
import { runSkill } from '../run-skill';
import { stageCall, workAsDiff } from './stage-call';

const QUESTION_ROUNDS = 3;
const OBJECTION_ROUNDS = 2;
const SUGGESTED = phrase('Suggested: ', '建议：');
const DEADLOCK = phrase(
  'The two sides cannot agree on these points. How should they be settled?',
  '双方对以下几点无法达成一致。应该怎么定？',
);

/** A stage that makes something: a change, documents, rows. */
export async function runAuthor(attempt: Attempt, stage: WorkflowStage): Promise<Step> {
  const { skill } = stage;
  const observed: string[] = [];
  const verify = async (report: AuthorReport, worktree: Worktree, options: CommandOptions): Promise<Reason | void> => {
    if (!report.reproduction) return;
    const seen = await reproduce(report.reproduction, worktree, options);
    if (typeof seen !== 'string') return seen;
    if (seen === 'flaky') observed.push(seen);
  };

  const mayNotAsk = skill.reports.includes('questions') && roundsOf(attempt, skill) >= QUESTION_ROUNDS;
  const call = {
    ...(await stageCall(attempt, skill)),
    sections: await workSoFar(attempt, stage),
    report: stageReport(skill, { mustSplit: stage.splits, mayNotAsk }),
    verify,
  };
  const { result, change, kept } = await runSkill(attempt.workshop, call, attempt.control);
  if (kept) await keepChange(attempt, change);
  if (writes(skill)) {
    attempt.save();
    attempt.control.emit({ type: 'worktree' });
  }
  await attempt.learnSecrets(change);
  if (result.kind !== 'reported') return attempt.stopped(skill, result);
  const report = attempt.masked(result.report);
  return actOn(attempt, stage, { ...report, signals: [...(report.signals ?? []), ...observed] });
}

async function actOn(attempt: Attempt, stage: WorkflowStage, report: AuthorReport): Promise<Step> {
  const { skill } = stage;
  keepLessons(attempt, skill, report);
  if (report.status === 'blocked') return ask(attempt, skill, report);
  if (report.objections?.length) return object(attempt, stage, report.objections);
  keepResults(attempt, skill, report);
  if (report.status === 'split') return split(attempt, stage, report);
  await attempt.finish(skill);
  return undefined;
}

function howToContinue({ skeleton }: Progress): string {
  if (skeleton === undefined) return 'Build on it.';
  return skeleton
    ? 'The user wrote a skeleton. Fill it in, and keep its structure.'
    : 'The user wrote this. Keep what they meant: do not undo it to make a check pass.';
}

async function workSoFar(attempt: Attempt, stage: WorkflowStage): Promise<Section[]> {
  const { change, conflicts, splitAt, stages } = attempt.progress;
  const sections: Section[] = [];
  if (change) {
    const lead = howToContinue(attempt.progress);
    sections.push({ title: 'Work so far', text: `${lead} It is already in: ${change.files.join(', ')}` });
  }
  if (conflicts) {
    const lead = 'The branch has moved. Resolve the conflict markers, keeping what both sides meant, in';
    sections.push({ title: 'Conflicts', text: `${lead}: ${conflicts.join(', ')}` });
  }
  // The change's own author is shown the files. A stage that follows up on it needs to see what changed.
  if (splitAt || (change && stage.skill.role !== 'generator')) sections.push(await workAsDiff(attempt));

  const reviewer = neighbour(attempt, stage, 1);
  const objections = reviewer && stages?.[reviewer.name]?.objections;
  if (objections) sections.push({ title: 'Objections', text: bullets(objections) });
  return sections;
}

function ask(attempt: Attempt, skill: Skill, report: AuthorReport): AttemptOutcome {
  attempt.record(skill, { ...attempt.progress.stages?.[skill.name], rounds: roundsOf(attempt, skill) + 1 });
  const suggested = SUGGESTED[attempt.job.language];
  const listed = report.questions?.map(
    ({ question, suggestion }, index) => `${index + 1}. ${question}\n   ${suggested}${suggestion}`,
  );
  return { kind: 'asked', question: listed?.join('\n') || report.question?.trim() || report.summary };
}

/** The stage before answers the objections. What the two cannot settle, a person does. */
function object(attempt: Attempt, stage: WorkflowStage, objections: readonly string[]): Step {
  const rounds = roundsOf(attempt, stage.skill);
  const isDeadlocked = rounds >= OBJECTION_ROUNDS;
  attempt.record(stage.skill, { objections, rounds: isDeadlocked ? 0 : rounds + 1 });
  const author = neighbour(attempt, stage, -1);
  if (author) attempt.progress = windBack(attempt.progress, author.name);
  attempt.save();
  if (!isDeadlocked) return undefined;
  return { kind: 'asked', question: `${DEADLOCK[attempt.job.language]}\n${bullets(objections)}` };
}

async function split(attempt: Attempt, { skill, splits }: WorkflowStage, report: AuthorReport): Promise<Step> {
  const subtasks = (report.subtasks ?? []).map((each) => (typeof each === 'string' ? { title: each } : each));
  await attempt.mark(skill);
  if (!splits) {
    // The rows do all the work, so what was begun here stays under its mark and never lands.
    attempt.update({ change: undefined });
    return { kind: 'split', subtasks, then: 'finish' };
  }
  // Not saved by itself: a kill must not keep the finished stage and lose its rows.
  const { finished, splitAt = attempt.job.base } = attempt.progress;
  attempt.update({ finished: [...finished, skill.name], splitAt });
  return { kind: 'split', subtasks, then: 'resume' };
}

function roundsOf({ progress }: Attempt, skill: Skill): number {
  return progress.stages?.[skill.name]?.rounds ?? 0;
}

function neighbour({ workflow: { stages } }: Attempt, stage: WorkflowStage, offset: number): Skill | undefined {
  return stages[stages.indexOf(stage) + offset]?.skill;
}

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}
