import type * as z from 'zod/mini';
import type { AgentRequest, AgentResult } from '../agents/agent';
import { InputError, ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Change, Reason } from '../journal/records';
import type { BackEnd, Tier } from '../settings/device';
import type { ProjectSettings } from '../settings/project';
import { writes } from '../skills/skill';
import type { Workspace } from '../workspace/workspace';
import type { CommandOptions, Worktree } from '../workspace/worktree';
import { missingInputs } from './inputs';
import type { AttemptControl } from './job';
import type { Briefing } from './prompt/briefing';
import { buildPrompt } from './prompt/prompt';
import { failedSkillGate, writeOutsidePaths } from './skill-limits';
import type { Workshop } from './workshop';

/** Past this a model starts to hurry and to forget, well before its window is full. */
const CONTEXT_TOKENS = 120_000;

export interface SkillCall<Report> extends Briefing {
  readonly report: z.ZodMiniType<Report>;
  /** The attempt that the worktree is lent to. */
  readonly id?: string;
  /** The branch's commit that the work is a change on. Default: `commit`. */
  readonly base?: string;
  /** Whether a person has approved the manifests in `commit`, so that `setup` may run on them. */
  readonly manifestsApproved?: boolean;
  /** Default: the skill's. */
  readonly tier?: Tier;
  readonly backEnd?: BackEnd;
  /** Looks at what an agent that claims to be done has left, before its worktree is given back. A reason fails the skill. */
  verify?(report: Report, worktree: Worktree, options: CommandOptions): Promise<Reason | void>;
}

export interface SkillRun<Report> {
  readonly result: AgentResult<Report>;
  /** All the work since `base`, however the conversation ended; undefined where there is none. */
  readonly change?: Change;
  /** Whether `change` replaces the work that the skill started from. It does not if the skill may not write there. */
  readonly kept: boolean;
}

/** One conversation by one skill, in a fresh context and a clean worktree, held to the skill's limits. */
export async function runSkill<Report>(
  workshop: Pick<Workshop, 'workspace' | 'crew'>,
  call: SkillCall<Report>,
  control: AttemptControl,
): Promise<SkillRun<Report>> {
  const { skill, commit, base = commit } = call;
  const [missing] = missingInputs(skill, { ...call.inherited, ...call.files });
  if (missing) {
    throw new InputError(phrase(`The skill ${skill.name} needs ${missing}.`, `技能 ${skill.name} 需要 ${missing}。`));
  }

  const worktree = await worktreeFor(workshop.workspace, call, control.signal);
  try {
    if (writes(skill)) control.emit({ type: 'worktree', path: worktree.path });
    const result = await converse(workshop, call, worktree, control);
    if (!writes(skill)) return { result: await verified(result, call, worktree, control.signal), kept: false };

    const trespass = await writeOutsidePaths(skill, worktree, commit);
    if (trespass) return { result: result.kind === 'reported' ? failed(trespass) : result, kept: false };
    const change = await worktree.snapshot(base);
    return { result: await verified(result, call, worktree, control.signal), change, kept: true };
  } finally {
    await worktree.release();
  }
}

/** If the approved packages cannot be installed, the agent still needs a worktree in which to put that right. */
async function worktreeFor(workspace: Workspace, call: SkillCall<unknown>, signal: AbortSignal): Promise<Worktree> {
  const { id: owner, commit, base = commit, manifestsApproved } = call;
  try {
    return await workspace.forAgent(commit, { signal, owner, setupFrom: manifestsApproved ? commit : base });
  } catch (error) {
    if (!manifestsApproved || !(error instanceof ReinsError)) throw error;
    return workspace.forAgent(commit, { signal, owner, setupFrom: base });
  }
}

async function converse<Report>(
  { workspace, crew }: Pick<Workshop, 'workspace' | 'crew'>,
  call: SkillCall<Report>,
  worktree: Worktree,
  control: AttemptControl,
): Promise<AgentResult<Report>> {
  const { skill, task, settings, report, tier = skill.tier } = call;
  const { name, version, role, tools, commands, writePaths } = skill;
  const { instructions, prompt, items } = await buildPrompt(workspace.repository, call);
  control.emit({ type: 'stage-started', stage: { skill: name, version, role, tier }, context: items });
  return crew.agentFor(role, call.backEnd).run({
    taskId: task.id,
    role,
    tier,
    worktree,
    instructions,
    prompt,
    tools,
    commands,
    writePaths,
    report,
    contextTokens: call.without?.includes('context-reset') ? Infinity : CONTEXT_TOKENS,
    ...limitsOf(settings, control),
  });
}

/** What bounds and watches any conversation. */
export function limitsOf(
  { limits }: ProjectSettings,
  control: AttemptControl,
): Pick<AgentRequest<unknown>, 'maxTurns' | 'silenceMs' | 'signal' | 'allowanceUsd' | 'refreshAllowance' | 'emit'> {
  return {
    maxTurns: limits.turns,
    silenceMs: limits.silenceMinutes * 60_000,
    signal: control.signal,
    allowanceUsd: () => control.allowanceUsd(),
    refreshAllowance: control.refreshAllowance,
    emit: (event) => control.emit(event),
  };
}

async function verified<Report>(
  result: AgentResult<Report>,
  call: SkillCall<Report>,
  worktree: Worktree,
  signal: AbortSignal,
): Promise<AgentResult<Report>> {
  if (result.kind !== 'reported' || !claimsDone(result.report)) return result;
  const options = { timeoutMs: call.settings.limits.gateMinutes * 60_000, signal };
  const reason =
    (await call.verify?.(result.report, worktree, options)) ?? (await failedSkillGate(call.skill, worktree, options));
  if (signal.aborted) return { kind: 'cancelled' };
  return reason ? failed(reason) : result;
}

/** An agent that asks a question or splits its task does not claim to have met the skill's gates. */
function claimsDone(report: unknown): boolean {
  const { status = 'done' } = report as { status?: string };
  return status === 'done';
}

function failed(reason: Reason): AgentResult<never> {
  return { kind: 'failed', reason };
}
