import type { Command } from 'commander';
import { openProject } from '../../engine/project';
import { restoreRows } from '../../engine/review/restore';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(
      say(
        'mark landed tasks done again, after a stash or a sync reopened their rows',
        '把被 stash 或同步改回去的已合入任务恢复为完成',
      ),
    )
    .argument('[id...]', say('only these tasks', '只恢复这些任务'))
    .action(async (ids: string[], options: OutputOptions) => {
      const restored = await restoreRows(await openProject(host), ids);
      print(options, { restored }, () => [
        restored.length > 0
          ? say(`Done again: ${restored.join(', ')}.`, `已恢复为完成：${restored.join('、')}。`)
          : say('No landed task has an open row.', '没有需要恢复的任务。'),
      ]);
    });
}
