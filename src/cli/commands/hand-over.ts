import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say("give an agent a row that is someone else's", '把别人名下或标为进行中的任务交给 Agent'))
    .argument('<id>')
    .action((id: string, options: OutputOptions) => carryOut({ action: 'hand-over', id }, options));
}
