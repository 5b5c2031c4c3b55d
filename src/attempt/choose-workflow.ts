import * as z from 'zod/mini';
import type { TaskBrief } from '../context/brief';
import { estimateTokens } from '../context/tokens';
import { phrase } from '../i18n/phrase';
import type { Library } from '../skills/library';
import type { Workflow } from '../skills/workflow';
import type { AttemptControl, AttemptJob, AttemptOutcome } from './job';
import { runSkill } from './run-skill';
import type { Workshop } from './workshop';

const AUTO = 'auto';
/** Up to these a row is small. Should it prove vague or large after all, its generator can still ask or split. */
const SMALL = { tokens: 250, listItems: 6 };
const LIST_ITEM = /^\s*([-*+]|\d+[.)、])\s*\S/gm;
const BUG = /^\W*((hot|bug)?fix(es)?|bug|regression|crash)\b|^\P{L}*(修复|修復|修正|缺陷)/iu;

/** The workflow that the task is to follow, or the outcome where none can be chosen yet. */
export async function chooseWorkflow(
  workshop: Workshop,
  job: AttemptJob,
  control: AttemptControl,
  library: Library,
): Promise<Workflow | AttemptOutcome> {
  const name = workflowByRule(job);
  if (name === undefined) return triage(workshop, job, control, library);
  return library.workflowNames().includes(name) ? library.workflow(name) : unknownWorkflow(name, library);
}

/** The workflow's name where code can tell. One that has finished a stage is kept to. */
export function workflowByRule(job: Pick<AttemptJob, 'task' | 'settings' | 'progress' | 'parent'>): string | undefined {
  const { task, settings, progress, parent } = job;
  const begun = progress && (progress.finished.length > 0 || progress.skeleton) ? progress.workflow : undefined;
  // A feature's row has been planned already, and must not be planned as a feature again.
  const byDefault = parent?.splitAt ? 'craft' : settings.workflow;
  const named = (begun ?? task.workflow ?? byDefault).trim().toLowerCase();
  if (named !== AUTO) return named;
  if (progress && progress.workflow !== AUTO) return progress.workflow;
  if (!isSmall(task)) return undefined;
  return isBugFix(task) ? 'quick-fix' : 'quick';
}

export function isBugFix({ title }: TaskBrief): boolean {
  return BUG.test(title);
}

function isSmall({ title, description = '', acceptance = '' }: TaskBrief): boolean {
  const text = [title, description, acceptance].join('\n');
  return estimateTokens(text) <= SMALL.tokens && (text.match(LIST_ITEM)?.length ?? 0) <= SMALL.listItems;
}

async function triage(
  workshop: Workshop,
  job: AttemptJob,
  control: AttemptControl,
  library: Library,
): Promise<Workflow | AttemptOutcome> {
  const offered = library
    .workflowNames()
    .map((name) => library.workflow(name))
    .filter(({ whenToUse }) => whenToUse);
  const report = z.object({
    reason: z.optional(z.string()),
    workflow: z.enum(offered.map(({ name }) => name)),
    question: z.optional(z.string()),
  });
  const text = offered.map(({ name, whenToUse }) => `- ${name}: ${whenToUse}`).join('\n');
  const call = { ...job, commit: job.base, skill: library.skill('triage'), sections: [{ title: 'Workflows', text }] };
  const { result } = await runSkill(workshop, { ...call, report }, control);

  if (result.kind === 'failed') return library.workflow('quick');
  if (result.kind === 'cancelled') return { kind: 'interrupted' };
  if (result.kind !== 'reported') return result;
  const { workflow, question } = result.report;
  const answered = job.feedback.some(({ kind }) => kind === 'answer');
  return question?.trim() && !answered ? { kind: 'asked', question } : library.workflow(workflow);
}

/** A typo in one row holds up that row alone. */
function unknownWorkflow(name: string, library: Library): AttemptOutcome {
  const known = [AUTO, ...library.workflowNames()];
  const message = phrase(
    `There is no workflow called "${name}". Change it to one of ${known.join(', ')}, then approve.`,
    `没有名为 "${name}" 的工作流。请改成 ${known.join('、')} 之一，然后批准。`,
  );
  return { kind: 'held', reasons: [{ rule: 'workflow', message }], keys: [], then: 'resume' };
}
