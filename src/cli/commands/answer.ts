import type { Command } from 'commander';
import { carryOut } from '../decision';
import { say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say("answer an agent's question", '回答 Agent 的提问'))
    .argument('<id>')
    .argument('<text...>')
    .action((id: string, words: string[], options: OutputOptions) =>
      carryOut({ action: 'answer', id, text: words.join(' ') }, options),
    );
}
