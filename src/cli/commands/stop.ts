import type { Command } from 'commander';
import { openLedger } from '../../engine/ledger/file';
import { requireTask } from '../../engine/ledger/require-task';
import { liveRun, stop } from '../../engine/observe';
import { openProject } from '../../engine/project';
import { phrase } from '../../i18n/phrase';
import { findRepository, type Repository } from '../../workspace/repository';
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
    .action(async (name: string | undefined, options: OutputOptions) => {
      // It needs no settings, so that a run can be stopped while they are broken.
      const repository = await findRepository(host.cwd, host.env);
      const result = await stop({ repository }, name === undefined ? undefined : await idOf(name, repository));
      print(options, { result }, () => [say(MESSAGES[result])]);
      if (result === 'late') process.exitCode = 1;
    });
}

async function idOf(name: string, repository: Repository): Promise<string> {
  const run = await liveRun({ repository });
  if (!run || run.tasks.some(({ id }) => id === name)) return name;
  return requireTask(await openLedger(await openProject(host)).read(), name).id;
}
