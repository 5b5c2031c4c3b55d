import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say } from '../terminal';
import { withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(
      say('undo a landed task with a new commit, and reopen its row', '用新提交撤销已合入的任务，并重新打开该行'),
    )
    .argument('<id>')
    .option('--note <text>', say('what was wrong with it', '问题出在哪里'))
    .action((id: string, options: TrustOptions & { note?: string }) =>
      carryOut({ action: 'revert', id, text: options.note }, options),
    );
}
