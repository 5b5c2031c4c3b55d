import type { Command } from 'commander';
import { outcomeOf } from '../../engine/measure/due';
import { retrospect } from '../../engine/measure/retrospective';
import { openProject } from '../../engine/project';
import { nameOf } from '../../review/names';
import { interruptible } from '../interruption';
import { host, print, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('propose changes to skills and weights, from recent tasks', '根据最近的任务提议修改技能和权重'))
    .action(async (options: TrustOptions) => {
      const project = await openProject(host);
      await offerTrust(project, options);
      const result = await interruptible((signal) => retrospect(project, signal));
      const rows = result.proposals.map(({ id, title }) => `  ${nameOf(id, title)}`);
      print(options, result, () => [result.summary, ...rows, say(outcomeOf(result))]);
    });
}
