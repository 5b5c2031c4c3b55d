import type { Command } from 'commander';
import { scan, type ScanResult } from '../../engine/planning/scan';
import { openProject } from '../../engine/project';
import { interruptible } from '../interruption';
import { taskLines } from '../task-lines';
import { host, print, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

export function define(command: Command): void {
  withTrustOption(command)
    .description(
      say(
        'propose rows from failing tests, TODOs, low coverage and stale notes',
        '根据失败的测试、TODO、低覆盖率和过时的笔记提议任务',
      ),
    )
    .action(async (options: TrustOptions) => {
      const project = await openProject(host);
      await offerTrust(project, options);
      const result = await interruptible((signal) => scan(project, { signal }));
      print(options, result, () => [...addedLines(result), ...leftLines(result)]);
    });
}

function addedLines({ added, left }: ScanResult): string[] {
  if (added.length === 0) return left > 0 ? [] : [say('Nothing new to propose.', '没有新的任务可提议。')];
  const example = added.find(({ status }) => status === 'deferred')?.id;
  const advice = say(
    `None of them starts until you accept it: reins set ${example} todo`,
    `在你接受之前，它们都不会开始：reins set ${example} todo`,
  );
  return [...taskLines(added), ...(example ? [advice] : [])];
}

function leftLines({ left }: ScanResult): string[] {
  if (left === 0) return [];
  return [
    say(
      `${left} more will follow as proposed rows are done or cancelled.`,
      `还有 ${left} 个，待已提议的任务完成或取消后再提议。`,
    ),
  ];
}
