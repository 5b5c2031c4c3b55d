import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { taskContext } from '../../engine/context';
import { openProject } from '../../engine/project';
import { oneLine } from '../../i18n/text';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(
      say('show what the generator would be shown for a task, and why', '显示生成者做某个任务时会看到什么，以及原因'),
    )
    .argument('<id>', say("the task's id", '任务 ID'))
    .option('--prompt', say('print the whole prompt', '输出完整的提示词'))
    .action(async (id: string, options: OutputOptions & { prompt?: boolean }) => {
      // The process ends before optimising the grammars could pay back the time that it takes.
      setFlagsFromString('--liftoff-only');
      const { items, tokens, prompt } = await taskContext(await openProject(host), id);
      if (options.prompt) return print(options, { items, tokens, prompt }, () => [prompt]);
      print(options, { items, tokens }, () => [
        ...items.map(
          ({ path, kind, tokens, why }) =>
            `${String(tokens).padStart(6)}  ${kind.padEnd(11)}  ${oneLine(path)}  (${oneLine(say(why))})`,
        ),
        `${String(tokens).padStart(6)}  ${say('tokens in all', '个 token（合计）')}`,
      ]);
    });
}
