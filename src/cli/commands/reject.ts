import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('send a task back with a note', '带着意见退回任务'))
    .argument('<id>')
    .requiredOption('--note <text>', say('what the agent should do differently', '希望 Agent 怎么改'))
    .action((id: string, options: OutputOptions & { note: string }) =>
      carryOut({ action: 'reject', id, text: options.note }, options),
    );
}
