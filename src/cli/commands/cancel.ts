import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('stop a task for good, keeping its branch', '取消任务，保留它的分支'))
    .argument('<id>')
    .action((id: string, options: OutputOptions) => carryOut({ action: 'cancel', id }, options));
}
