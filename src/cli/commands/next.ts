import type { Command } from 'commander';
import { openLedgerFile } from '../../engine/ledger/file';
import { schedule, type Schedule } from '../../schedule/schedule';
import { withLedgerOption, type LedgerOptions } from '../ledger-options';
import { taskLines, waitingLines } from '../task-lines';
import { host, print, say } from '../terminal';

export function define(command: Command): void {
  withLedgerOption(command)
    .description(
      say(
        'list the ready tasks in dispatch order, and why the rest wait',
        '按派发顺序列出就绪的任务，并说明其余任务为何等待',
      ),
    )
    .action(async (options: LedgerOptions) => {
      const { ready, waiting: others } = await plan(options);
      const waiting = others.map(({ id, reason }) => ({ id, reason: say(reason) }));
      print(options, { tasks: ready, waiting }, () => [
        ...(ready.length > 0 ? taskLines(ready) : [say('Nothing is ready.', '没有就绪的任务。')]),
        ...(waiting.length > 0 ? ['', say('Waiting:', '等待中：')] : []),
        ...waitingLines(others),
      ]);
    });
}

/** In a project, the journal has a say too. */
async function plan({ ledger }: LedgerOptions): Promise<Schedule> {
  if (ledger !== undefined) return schedule(await openLedgerFile(ledger, host).read());
  const [{ openProject }, { next }] = await Promise.all([import('../../engine/project'), import('../../engine/next')]);
  return next(await openProject(host));
}
