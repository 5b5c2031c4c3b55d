import type { Command } from 'commander';
import { serveMcp } from '../../mcp/server';
import { host, say } from '../terminal';

export function define(command: Command): void {
  command
    .description(
      say(
        'serve the ledger and the notes to an interactive agent, over MCP on stdio',
        '通过 stdio 上的 MCP，把台账和笔记提供给交互式 Agent',
      ),
    )
    .action(() => serveMcp({ ...host, kind: 'mcp' }));
}
