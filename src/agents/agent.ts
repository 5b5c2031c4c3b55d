import type * as z from 'zod/mini';
import type { Phrase } from '../i18n/phrase';
import type { Fault, ModelCall, Reason } from '../journal/records';
import type { Tier } from '../settings/device';
import type { Worktree } from '../workspace/worktree';

export type ToolName = 'read' | 'search' | 'edit' | 'write' | 'run';

/** One conversation: one role, in a fresh context. */
export interface AgentRequest<Report> {
  readonly taskId: string;
  readonly role: string;
  readonly tier: Tier;
  readonly worktree: Worktree;
  /** The same for every task of this role, so it is cached: the skill and the project's conventions. */
  readonly instructions: string;
  readonly prompt: string;
  readonly tools: readonly ToolName[];
  /** The commands that `run` may start, as prefixes; unset, any. */
  readonly commands?: readonly string[];
  /** Globs that `edit` and `write` may touch; unset, the whole worktree. */
  readonly writePaths?: readonly string[];
  readonly report: z.ZodMiniType<Report>;
  /** The context is full beyond this many tokens: the agent writes a hand-off note and starts afresh from it. */
  readonly contextTokens: number;
  readonly maxTurns: number;
  readonly silenceMs: number;
  readonly signal: AbortSignal;
  /** The dollars that are left to spend. Asked before each paid call, which is not made at zero or less. */
  allowanceUsd(): number;
  /** Where the allowance is kept on another machine: brings it up to date. Never rejects. */
  refreshAllowance?(): Promise<void>;
  /** Never throws. A `call` is emitted before the allowance is next asked. */
  emit(event: AgentEvent): void;
}

export type AgentEvent =
  | { readonly type: 'call'; readonly call: ModelCall }
  /** A use of a tool, with its path or command. */
  | { readonly type: 'action'; readonly tool: ToolName; readonly target: string }
  /** Something that a person should know, and need not decide. */
  | { readonly type: 'notice'; readonly kind: string; readonly message: Phrase }
  /** The conversation so far gained this text. It holds no key. */
  | { readonly type: 'transcript'; readonly text: string };

export type AgentResult<Report> =
  | { readonly kind: 'reported'; readonly report: Report }
  /** The agent's own failure: no valid report, a refusal, too many turns, silence, a denied tool. */
  | { readonly kind: 'failed'; readonly reason: Reason }
  | { readonly kind: 'out-of-budget' }
  | { readonly kind: 'fault'; readonly fault: Fault }
  | { readonly kind: 'cancelled' };

/** A back end. Every way of stopping is a result: `run` rejects only on a bug. */
export interface Agent {
  run<Report>(request: AgentRequest<Report>): Promise<AgentResult<Report>>;
}
