// As much of Claude Code's stream-json output as Reins reads.
import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { ToolName } from '../agent';
import type { ReportedUsage, StreamEvent } from '../api/reply';

/** Claude Code's tools, by the one of ours that each stands for. */
export const CLAUDE_TOOLS: Readonly<Record<string, ToolName>> = {
  Read: 'read',
  Grep: 'search',
  Glob: 'search',
  Edit: 'edit',
  Write: 'write',
  Bash: 'run',
};

export const REPORT_TOOL = 'StructuredOutput';

export interface Retry {
  readonly type: 'system';
  readonly subtype: 'api_retry';
  readonly attempt: number;
  readonly retry_delay_ms: number;
  readonly error_status?: number | null;
  readonly error: string;
}

export interface Outcome {
  readonly type: 'result';
  readonly subtype: string;
  readonly is_error: boolean;
  readonly api_error_status?: number | null;
  readonly stop_reason?: string;
  readonly result?: string;
  readonly errors?: readonly string[];
  readonly structured_output?: unknown;
  readonly permission_denials?: readonly { readonly tool_name: string; readonly tool_input: unknown }[];
  readonly usage?: ReportedUsage;
  readonly total_cost_usd?: number;
}

export type ClaudeEvent =
  | Retry
  | Outcome
  | { readonly type: 'system'; readonly subtype: 'init'; readonly sandbox_enabled?: boolean }
  | { readonly type: 'stream_event'; readonly event: StreamEvent }
  | { readonly type: 'assistant' | 'user'; readonly message: { readonly content: string | ContentBlockParam[] } }
  | { readonly type: 'rate_limit_event'; readonly rate_limit_info: { status: string; resetsAt?: number } };
