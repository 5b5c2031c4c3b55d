import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say } from '../terminal';
import { withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('take a task over, in its worktree', '在任务的工作树里接手它'))
    .argument('<id>')
    .action((id: string, options: TrustOptions) => carryOut({ action: 'take', id }, options));
}
