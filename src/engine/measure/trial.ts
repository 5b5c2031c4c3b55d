// One suite task, worked once. It needs no coordinator, which is why no real run can lose a part.
import * as z from 'zod/mini';
import { runAttempt } from '../../attempt/interpreter';
import type { AttemptControl, AttemptJob, AttemptOutcome, Part } from '../../attempt/job';
import { limitsOf } from '../../attempt/run-skill';
import type { Change } from '../../journal/records';
import { wakingTimer } from '../../workspace/clock';
import { reportOf } from '../skill-report';
import { Meter, type Lab } from './lab';
import { inScratch, passesHidden, type Scratch } from './scratch';
import type { SuiteTask } from './suite';

/** The whole harness, the harness less one part, or the agent alone. */
export type Arm = 'full' | `without ${Part}` | 'bare';

export interface TrialPlan {
  readonly task: SuiteTask;
  readonly arm: Arm;
  /** From 1. */
  readonly repeat: number;
  readonly workflow: string;
}

export interface Trial {
  readonly task: string;
  readonly arm: Arm;
  readonly repeat: number;
  /**
   * `solved` and `false-done` would have landed, and the hidden test tells them apart. `held` waits for a person
   * to confirm it, `asked` put a question or a split instead, and `failed` ran out of attempts, time or its budget.
   */
  readonly outcome: 'solved' | 'false-done' | 'held' | 'asked' | 'failed';
  readonly costUsd: number;
  readonly durationMs: number;
}

interface Work {
  readonly kind: AttemptOutcome['kind'];
  readonly change?: Change;
}

const UNFINISHED: Partial<Record<Work['kind'], Trial['outcome']>> = { held: 'held', asked: 'asked', split: 'asked' };

const bareReport = z.object({ status: z.enum(['done', 'blocked']), summary: z.string() });

/** Throws where the trial says nothing about the agent: at the cap, on a fault of the back end, or on a stop. */
export function runTrial(lab: Lab, plan: TrialPlan): Promise<Trial> {
  const { task, arm, repeat } = plan;
  const { signal } = lab.control;
  return inScratch(lab, task, async (scratch) => {
    const timeLimit = new AbortController();
    const timer = wakingTimer(lab.settings.limits.minutes * 60_000, () => timeLimit.abort());
    const meter = new Meter(lab.control, lab.settings.budget.task, AbortSignal.any([signal, timeLimit.signal]));
    const startedMs = Date.now();
    const work = arm === 'bare' ? workAlone : workInHarness;
    const { kind, change } = await work(lab, scratch, plan, meter).finally(() => timer.cancel());
    const durationMs = Date.now() - startedMs;

    signal.throwIfAborted();
    if (kind === 'out-of-budget' && lab.control.allowanceUsd() <= 0) return reportOf<never>({ kind });
    const result = { task: task.brief.id, arm, repeat, costUsd: meter.spentUsd, durationMs };
    if (kind !== 'passed') return { ...result, outcome: UNFINISHED[kind] ?? 'failed' };
    const isSolved = await passesHidden(scratch, task, change?.commit ?? scratch.base, signal);
    return { ...result, outcome: isSolved ? 'solved' : 'false-done' };
  });
}

async function workInHarness(
  { settings }: Lab,
  { workshop, base, notes }: Scratch,
  { task, arm, workflow }: TrialPlan,
  control: AttemptControl,
): Promise<Work> {
  let job: AttemptJob = {
    id: task.brief.id,
    task: { ...task.brief, workflow },
    number: 1,
    base,
    feedback: [],
    approved: [],
    settings,
    notes,
    protectedPaths: [],
    language: 'en',
    without: arm === 'full' ? [] : [arm.replace('without ', '') as Part],
  };
  for (;;) {
    const { outcome, progress } = await runAttempt(workshop, job, control);
    if (outcome.kind === 'fault') return reportOf<never>(outcome);
    if (outcome.kind !== 'rejected' || job.number >= settings.limits.attempts) {
      return { kind: outcome.kind, change: progress.change };
    }
    const feedback = [...job.feedback, { kind: 'rejection', reasons: outcome.reasons } as const];
    job = { ...job, number: job.number + 1, progress, feedback };
  }
}

/** One conversation with the task and the tools, and nothing else. Its word that it is done is taken. */
async function workAlone(
  { settings }: Lab,
  { workshop, base }: Scratch,
  { task: { brief } }: TrialPlan,
  control: AttemptControl,
): Promise<Work> {
  const worktree = await workshop.workspace.forAgent(base, { signal: control.signal });
  try {
    const result = await workshop.crew.agentFor('generator').run({
      ...limitsOf(settings, control),
      taskId: brief.id,
      role: 'generator',
      tier: 'mid',
      worktree,
      instructions: 'Do the task in this repository.',
      prompt: `${brief.title}\n\n${brief.description}`,
      tools: ['read', 'search', 'edit', 'write', 'run'],
      report: bareReport,
      contextTokens: Infinity,
    });
    if (result.kind === 'fault') return reportOf<never>(result);
    if (result.kind !== 'reported') return { kind: result.kind === 'out-of-budget' ? result.kind : 'rejected' };
    return { kind: result.report.status === 'done' ? 'passed' : 'asked', change: await worktree.snapshot(base) };
  } finally {
    await worktree.release();
  }
}
