import * as z from 'zod/mini';
import type { AgentRequest } from '../agent';
import { describeIssues } from '../report';

/** A tool's refusal, in words for the model. */
export class ToolError extends Error {}

export interface ToolContext {
  readonly request: AgentRequest<unknown>;
  /** Whole outputs that were shown cut, by the name under which `read` gives them. */
  readonly outputs: Map<string, string>;
}

export interface Tool {
  /** Sent with every request, so it says only what the name and the fields do not. */
  readonly description: string;
  readonly properties: Readonly<Record<string, object>>;
  readonly required: readonly string[];
  use(input: unknown, context: ToolContext): Promise<string>;
}

export const TEXT = { type: 'string' };

export function parseInput<Input>(schema: z.ZodMiniType<Input>, input: unknown): Input {
  const result = z.safeParse(schema, input);
  if (!result.success) throw new ToolError(describeIssues(result.error));
  return result.data;
}
