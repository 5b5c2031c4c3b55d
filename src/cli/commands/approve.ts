import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say } from '../terminal';
import { withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('lift a hold, and land the change', '批准并合入改动'))
    .argument('<id>')
    .action((id: string, options: TrustOptions) => carryOut({ action: 'approve', id }, options));
}
