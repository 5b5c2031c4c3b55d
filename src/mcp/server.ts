import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { name, version } from '../../package.json';
import type { Host } from '../engine/host';
import { explain } from '../i18n/errors';
import { jsonIn } from '../i18n/phrase';
import { TOOLS } from './tools';

const INSTRUCTIONS =
  "Reins keeps this project's task ledger and its memory. Search the notes before you design or debug, and record what the next agent should know. Only a person can approve a held change.";

/** Serves on stdio until the client closes it. */
export async function serveMcp(host: Host): Promise<void> {
  const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
  for (const [toolName, tool] of Object.entries(TOOLS)) {
    const { description, input: inputSchema, effect } = tool;
    // Unsaid, the last two hints default to true.
    const annotations = {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'acts',
      openWorldHint: effect === 'acts',
    };
    server.registerTool(toolName, { description, inputSchema, annotations }, (input, { signal }) =>
      resultOf(tool.run(input, host, signal)),
    );
  }
  // Closing aborts the calls that are under way, so that no agent or gate outlives the client.
  process.stdin.once('end', () => void server.close());
  await server.connect(new StdioServerTransport());
}

/** The reader is a model, so all is in English. */
async function resultOf(call: Promise<object>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: jsonIn('en', await call) }] };
  } catch (error) {
    return { content: [{ type: 'text', text: explain(error).en }], isError: true };
  }
}
