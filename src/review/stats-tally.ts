// Folds the journal, one event at a time, into a tally for each task.
import type { EventOf, JournalEvent, Phase } from '../journal/events';
import type { Stage } from '../journal/records';
import { inputTokens } from './period';

/** What tokens are spent on. Each token has exactly one purpose; `other` is work outside any task. */
export const PURPOSES = ['context', 'generation', 'evaluation', 'fixLoops', 'docs', 'other'] as const;
export type Purpose = (typeof PURPOSES)[number];

const DOCS_SKILLS = ['doc-scribe', 'module-summarizer'];
const NEEDS_PERSON: readonly Phase['kind'][] = ['held', 'asked', 'failed', 'obstructed', 'taken'];
/** An attempt that ended like this says nothing about the task. */
const CUT_SHORT = ['fault', 'interrupted'];

export interface Spend {
  costUsd: number;
  input: number;
  cacheRead: number;
  reads: number;
  writes: number;
  readonly tokens: Record<Purpose, number>;
}

export interface TaskTally {
  readonly id: string;
  title: string;
  module?: string;
  tried: boolean;
  /** When it finished; unset while it is open, and after a revert. */
  finishedAt?: string;
  /** Why its work was sent back, by Reins or by a person. */
  readonly setbacks: { readonly rule: string; readonly message: string }[];
  neededPerson: boolean;
  workMs: number;
  score?: number;
  readonly spend: Spend;
  /** By `name vVersion`, and by model. */
  readonly skills: Map<string, Spend>;
  readonly models: Map<string, Spend>;
  /** The size of the context that its present stage was given, and the time of its attempt's last event. */
  contextTokens: number;
  seenMs: number;
}

export class Tally {
  readonly tasks = new Map<string, TaskTally>();
  readonly outsideTasks = noSpend();

  readonly add = (event: JournalEvent): void => {
    if (event.type === 'call') return this.addCall(event);
    if (!('task' in event) || event.task === undefined) return;
    const task = this.taskOf(event.task);
    if (event.type === 'attempt-started') {
      Object.assign(task, { title: event.title, module: event.module, seenMs: Date.parse(event.at) });
    }
    if (event.type === 'stage-started') startStage(task, event);
    if (event.type === 'attempt-ended') endAttempt(task, event);
    if ('phase' in event && event.phase) {
      task.finishedAt = event.phase.kind === 'finished' ? event.at : undefined;
      task.neededPerson ||= NEEDS_PERSON.includes(event.phase.kind) || event.type === 'decided';
    }
    if ('feedback' in event && event.feedback?.kind === 'rejection') {
      // A conflict is caused by another task's landing.
      const own = event.feedback.reasons.filter(({ rule }) => rule !== 'conflict');
      task.setbacks.push(...own.map(({ rule, message }) => ({ rule, message: message.en })));
    }
  };

  private addCall(event: EventOf<'call'>): void {
    const { task: id, stage, call } = event;
    const task = id === undefined ? undefined : this.taskOf(id);
    const input = inputTokens(call.usage);
    const purpose = purposeOf(stage, task);
    // The context is sent again with every call of its conversation.
    const context =
      purpose === 'generation' || purpose === 'evaluation' ? Math.min(input, task?.contextTokens ?? 0) : 0;

    for (const spend of task ? accountsOf(task, stage, call.model) : [this.outsideTasks]) {
      spend.costUsd += call.costUsd;
      spend.input += input;
      spend.cacheRead += call.usage.cacheRead;
      spend.tokens.context += context;
      spend.tokens[purpose] += input + call.usage.output - context;
    }
    if (task) passTime(task, event.at);
  }

  private taskOf(id: string): TaskTally {
    const task = this.tasks.get(id) ?? newTally(id);
    this.tasks.set(id, task);
    return task;
  }
}

export function noSpend(): Spend {
  const tokens = { context: 0, generation: 0, evaluation: 0, fixLoops: 0, docs: 0, other: 0 };
  return { costUsd: 0, input: 0, cacheRead: 0, reads: 0, writes: 0, tokens };
}

function newTally(id: string): TaskTally {
  const counts = { workMs: 0, contextTokens: 0, seenMs: Infinity };
  const accounts = { spend: noSpend(), skills: new Map<string, Spend>(), models: new Map<string, Spend>() };
  return { id, title: id, tried: false, neededPerson: false, setbacks: [], ...counts, ...accounts };
}

function startStage(task: TaskTally, { stage, context, at }: EventOf<'stage-started'>): void {
  accountOf(task.skills, skillName(stage));
  task.contextTokens = context.reduce((sum, { tokens }) => sum + tokens, 0);
  passTime(task, at);
}

function endAttempt(task: TaskTally, { outcome, actions = [], score, at }: EventOf<'attempt-ended'>): void {
  for (const { stage, model, uses } of actions) {
    const { read = 0, search = 0, edit = 0, write = 0 } = uses;
    for (const spend of accountsOf(task, stage, model)) {
      spend.reads += read + search;
      spend.writes += edit + write;
    }
  }
  task.score = score ?? task.score;
  task.tried ||= !CUT_SHORT.includes(outcome);
  // After a kill, the end is written only at the next start.
  if (outcome !== 'interrupted') passTime(task, at);
  task.seenMs = Infinity;
}

function passTime(task: TaskTally, at: string): void {
  const atMs = Date.parse(at);
  if (atMs < task.seenMs) return;
  task.workMs += atMs - task.seenMs;
  task.seenMs = atMs;
}

function purposeOf(stage: Stage | undefined, task: TaskTally | undefined): Purpose {
  if (stage && DOCS_SKILLS.includes(stage.skill)) return 'docs';
  if (!task) return 'other';
  if (task.setbacks.length > 0) return 'fixLoops';
  return stage?.role === 'evaluator' ? 'evaluation' : 'generation';
}

function skillName({ skill, version }: Stage): string {
  return `${skill} v${version}`;
}

/** All that a stage's use of a model counts toward. */
function accountsOf({ spend, skills, models }: TaskTally, stage?: Stage, model?: string): Spend[] {
  return [spend, ...(stage ? [accountOf(skills, skillName(stage))] : []), ...(model ? [accountOf(models, model)] : [])];
}

function accountOf(accounts: Map<string, Spend>, name: string): Spend {
  const spend = accounts.get(name) ?? noSpend();
  accounts.set(name, spend);
  return spend;
}
