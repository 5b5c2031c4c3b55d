import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI } from './cli';
import { afterTest } from './scratch';

/** The official client, on `reins mcp`. `call` gives a tool's JSON, and throws its error. */
export async function connectMcp({ root, env }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root, env }));
  afterTest(() => client.close());
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }
  return { client, call };
}
