import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say } from '../terminal';
import { withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('hand in a task that you took, to be verified and landed', '提交你接手的任务，验证后合入'))
    .argument('<id>')
    .option('--summary <text>', say("what you did, for the commit's message", '你做了什么，用作提交说明'))
    .option('--skeleton', say('have an agent fill in your outline first', '先让 Agent 补全你写的骨架'))
    .action((id: string, options: TrustOptions & { summary?: string; skeleton?: boolean }) =>
      carryOut({ action: 'submit', id, text: options.summary, skeleton: options.skeleton }, options),
    );
}
