import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('take a task over, in its worktree', '在任务的工作树里接手它'))
    .argument('<id>')
    .action((id: string, options: OutputOptions) => carryOut({ action: 'take', id }, options));
}
