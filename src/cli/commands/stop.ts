import type { Command } from 'commander';
import { stop } from '../../engine/observe';
import { phrase } from '../../i18n/phrase';
import { findRepository } from '../../workspace/repository';
import { host, print, say, type OutputOptions } from '../terminal';

const MESSAGES = {
  stopped: phrase('Stopped. The work so far is kept.', '已停止，已有的工作会保留。'),
  late: phrase('The run has been told to stop, and has not ended yet.', '已通知运行停止，但它还没有结束。'),
  none: phrase('Nothing is running.', '当前没有运行。'),
};

export function define(command: Command): void {
  command
    .description(say('stop the run, whichever host owns it', '停止当前运行，不论由谁发起'))
    .argument('[id]', say("stop only this task's agent", '只停止这个任务的 Agent'))
    .action(async (id: string | undefined, options: OutputOptions) => {
      // It needs no settings, so that a run can be stopped while they are broken.
      const result = await stop({ repository: await findRepository(host.cwd, host.env) }, id);
      print(options, { result }, () => [say(MESSAGES[result])]);
      if (result === 'late') process.exitCode = 1;
    });
}
