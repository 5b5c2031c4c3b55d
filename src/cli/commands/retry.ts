import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('give a task fresh attempts and budget', '重置任务的尝试次数和预算'))
    .argument('<id>')
    .option('--note <text>', say('advice for the agent', '给 Agent 的建议'))
    .option('--from <stage>', say('go back to this finished stage', '回到这个已完成的阶段'))
    .action((id: string, options: OutputOptions & { note?: string; from?: string }) =>
      carryOut({ action: 'retry', id, text: options.note, stage: options.from }, options),
    );
}
