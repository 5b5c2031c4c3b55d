import type { Command } from 'commander';
import { planDispatch } from '../../engine/dispatch';
import { openProject, type Project } from '../../engine/project';
import { run, type RunSummary } from '../../engine/run';
import { dollars } from '../../i18n/format';
import { interruptible } from '../interruption';
import { positiveInteger } from '../numbers';
import { withProgress } from '../progress';
import { taskLines, waitingLines } from '../task-lines';
import { host, print, printable, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

interface Options extends TrustOptions {
  readonly jobs?: number;
  readonly watch?: boolean;
  readonly dryRun?: boolean;
}

/** After a long night, the list of what is left is cut short. `reins next` has it whole. */
const MOST_LEFT_SHOWN = 20;

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('dispatch until nothing is ready', '派发任务，直到没有就绪的为止'))
    .argument('[id...]', say('only these tasks, whoever owns them', '只运行这些任务，不论负责人是谁'))
    .option('--jobs <n>', say('agents at once', '同时工作的 Agent 数'), positiveInteger)
    .option('--watch', say('go on waiting for rows to become ready', '持续等待新的就绪任务'))
    .option('--dry-run', say('show what would start, and change nothing', '只显示将要开始的任务，不做任何改动'))
    .action(async (ids: string[], options: Options) => {
      const project = await openProject(host);
      if (options.dryRun) return showPlan(project, ids, options);
      await offerTrust(project, options);
      const { jobs, watch } = options;
      const summary = await interruptible((signal) =>
        withProgress(options, (listeners) => run(project, { ids, jobs, watch, signal, ...listeners })),
      );
      showSummary(ids, summary, options);
    });
}

async function showPlan(project: Project, ids: string[], options: Options): Promise<void> {
  const { branch, ready, waiting, budget } = await planDispatch(project, ids);
  print(options, { landed: [], waiting: [], costUsd: 0, branch, ready, notReady: waiting, budget }, () => [
    ready.length === 0
      ? say('Nothing is ready.', '没有就绪的任务。')
      : say(`Would start, to land on "${branch}":`, `将开始以下任务，合入“${branch}”：`),
    ...taskLines(ready).map((line) => `  ${line}`),
    ...(waiting.length > 0 ? [say('Waiting:', '等待中：'), ...waitingLines(waiting)] : []),
    say(
      `Caps: ${dollars(budget.task)} a task, ${dollars(budget.day)} in 24 hours (${dollars(budget.spentUsd)} spent).`,
      `上限：每个任务 ${dollars(budget.task)}，24 小时内 ${dollars(budget.day)}（已用 ${dollars(budget.spentUsd)}）。`,
    ),
  ]);
}

function showSummary(ids: string[], summary: RunSummary, options: Options): void {
  const { landed, waiting, notReady, costUsd, stopped, failed, detail } = summary;
  const didNothing = landed.length === 0 && costUsd === 0;
  const shown = didNothing ? notReady : notReady.slice(0, MOST_LEFT_SHOWN);
  const heading =
    ids.length > 0 ? say('Of those that you named:', '你指定的任务中：') : say('Still open:', '尚未完成：');

  print(options, summary, () => [
    ...(shown.length > 0 ? [heading, ...waitingLines(shown)] : []),
    ...(shown.length < notReady.length
      ? [say('  … "reins next" lists them all.', '  ……完整列表见 "reins next"。')]
      : []),
    say(
      `${landed.length} landed, ${waiting.length} waiting for you, ${dollars(costUsd)} spent.`,
      `已合入 ${landed.length} 个，${waiting.length} 个等你处理，花费 ${dollars(costUsd)}。`,
    ) + (waiting.length > 0 ? say(' Next: "reins review".', '下一步："reins review"。') : ''),
  ]);
  if (stopped) process.stderr.write(printable([detail, `reins: ${say(stopped)}\n`].filter(Boolean).join('\n\n')));
  if (failed) process.exitCode = 1;
}
