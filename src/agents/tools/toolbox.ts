import type { Tool as ToolDefinition } from '@anthropic-ai/sdk/resources/messages';
import { explain } from '../../i18n/errors';
import type { AgentRequest, ToolName } from '../agent';
import { reportSchema } from '../report';
import { run, search } from './commands';
import { edit, read, write } from './files';
import type { Tool, ToolContext } from './tool';

export const FINISH = 'finish';

const TOOLS: Record<ToolName, Tool> = { read, search, edit, write, run };

export interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
}

/** The tools of one conversation: those that its role may use, and `finish`. */
export class Toolbox {
  readonly definitions: ToolDefinition[];
  private readonly context: ToolContext;

  constructor(request: AgentRequest<unknown>) {
    this.context = { request, outputs: new Map() };
    const allowed = request.tools.map((name): ToolDefinition => {
      const { description, properties, required } = TOOLS[name];
      return { name, description, input_schema: { type: 'object', properties, required: [...required] } };
    });
    const input_schema = { ...reportSchema(request.report), type: 'object' as const };
    this.definitions = [...allowed, { name: FINISH, description: 'End with your report.', input_schema }];
  }

  /** Whatever goes wrong is the model's to hear of and work around. */
  async use(name: string, input: unknown): Promise<ToolResult> {
    const tool = this.context.request.tools.find((allowed) => allowed === name);
    if (!tool) return { text: `Your role has no tool named ${name}.`, isError: true };
    try {
      return { text: await TOOLS[tool].use(input, this.context), isError: false };
    } catch (error) {
      return { text: explain(error).en, isError: true };
    }
  }
}
