import picomatch from 'picomatch';
import type * as z from 'zod/mini';
import type { AgentResult } from '../agents/agent';
import { cutToFailures } from '../context/output';
import { InputError, ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Change, Reason } from '../journal/records';
import type { BackEnd, Tier } from '../settings/device';
import { writes, type Skill } from '../skills/skill';
import type { Workspace } from '../workspace/workspace';
import type { CommandOptions, Worktree } from '../workspace/worktree';
import { missingInputs } from './inputs';
import type { AttemptControl } from './job';
import { buildPrompt, type Briefing } from './prompt';
import type { Workshop } from './workshop';

/** Past this a model starts to hurry and to forget, well before its window is full. */
const CONTEXT_TOKENS = 120_000;
const OUTPUT_CHARS = 4000;

export interface SkillCall<Report> extends Briefing {
  readonly report: z.ZodMiniType<Report>;
  /** The branch's commit that the work is a change on. Default: `commit`. */
  readonly base?: string;
  /** Whether a person has approved the manifests in `commit`, so that `setup` may run on them. */
  readonly manifestsApproved?: boolean;
  /** Default: the skill's. */
  readonly tier?: Tier;
  readonly backEnd?: BackEnd;
  /** Looks at what the agent left, before its worktree is given back. A reason fails the skill. */
  verify?(report: Report, worktree: Worktree, options: CommandOptions): Promise<Reason | undefined>;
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

  const worktree = await checkOut(workshop.workspace, call, control.signal);
  try {
    if (writes(skill)) control.emit({ type: 'worktree', path: worktree.path });
    const result = await converse(workshop, call, worktree, control);
    if (!writes(skill)) return { result: await verified(result, call, worktree, control.signal), kept: false };

    const trespass = await findTrespass(skill, worktree, commit);
    if (trespass) return { result: result.kind === 'reported' ? failed(trespass) : result, kept: false };
    const change = await worktree.snapshot(base);
    return { result: await verified(result, call, worktree, control.signal), change, kept: true };
  } finally {
    await worktree.release();
  }
}

/** If the approved packages cannot be installed, the agent still needs a worktree in which to put that right. */
async function checkOut(workspace: Workspace, call: SkillCall<unknown>, signal: AbortSignal): Promise<Worktree> {
  const { commit, base = commit, manifestsApproved } = call;
  try {
    return await workspace.forAgent(commit, { signal, setupFrom: manifestsApproved ? commit : base });
  } catch (error) {
    if (!manifestsApproved || !(error instanceof ReinsError)) throw error;
    return workspace.forAgent(commit, { signal, setupFrom: base });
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
    ...{ taskId: task.id, role, tier, worktree, instructions, prompt, tools, commands, writePaths, report },
    contextTokens: call.without?.includes('context-reset') ? Infinity : CONTEXT_TOKENS,
    maxTurns: settings.limits.turns,
    silenceMs: settings.limits.silenceMinutes * 60_000,
    signal: control.signal,
    allowanceUsd: () => control.allowanceUsd(),
    emit: (event) => control.emit(event),
  });
}

/** The file tools refuse such writes, but a command can make them, and so can an agent that has its own tools. */
async function findTrespass({ name, writePaths }: Skill, worktree: Worktree, commit: string): Promise<Reason | void> {
  if (!writePaths) return;
  const isAllowed = picomatch([...writePaths], { dot: true });
  const file = (await worktree.snapshot(commit))?.files.find((each) => !isAllowed(each));
  if (!file) return;
  const message = phrase(
    `The skill ${name} wrote ${file}, so its work was thrown away. It may write only to: ${writePaths.join(' ')}`,
    `技能 ${name} 写入了 ${file}，因此它的工作已被丢弃。它只能写入：${writePaths.join(' ')}`,
  );
  return { rule: 'write-paths', message, file };
}

async function verified<Report>(
  result: AgentResult<Report>,
  call: SkillCall<Report>,
  worktree: Worktree,
  signal: AbortSignal,
): Promise<AgentResult<Report>> {
  if (result.kind !== 'reported') return result;
  const options = { timeoutMs: call.settings.limits.gateMinutes * 60_000, signal };
  const reason = await call.verify?.(result.report, worktree, options);
  if (signal.aborted) return { kind: 'cancelled' };
  return reason ? failed(reason) : result;
}

/** The first of a skill's own gates that fails on what it left. */
export async function failedSkillGate(
  { name, gates }: Skill,
  worktree: Worktree,
  options: CommandOptions,
): Promise<Reason | undefined> {
  for (const command of gates) {
    const { exitCode, output } = await worktree.run(command, options);
    if (exitCode === 0) continue;
    const message = phrase(`The skill ${name} must pass "${command}".`, `技能 ${name} 必须通过 "${command}"。`);
    return { rule: 'skill-gate', message, detail: cutToFailures(output, OUTPUT_CHARS) };
  }
  return undefined;
}

function failed(reason: Reason): AgentResult<never> {
  return { kind: 'failed', reason };
}
