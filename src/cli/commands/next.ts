import type { Command } from 'commander';
import type { DispatchPlan } from '../../engine/dispatch';
import { schedule } from '../../schedule/schedule';
import { ledgerOf, taskLines, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { oneLine } from '../one-line';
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
      const { ready, waiting } = await plan(options);
      print(options, { tasks: ready, waiting }, () => [
        ...(ready.length > 0 ? taskLines(ready) : [say('Nothing is ready.', '没有就绪的任务。')]),
        ...(waiting.length > 0 ? ['', say('Waiting:', '等待中：')] : []),
        ...waiting.map(({ id, reason }) => oneLine(`${id}  ${say(reason)}`)),
      ]);
    });
}

/** In a project, the journal has a say too. */
async function plan(options: LedgerOptions): Promise<Pick<DispatchPlan, 'ready' | 'waiting'>> {
  if (options.ledger !== undefined) return schedule(await (await ledgerOf(options)).read());
  const [{ openProject }, { planDispatch }] = await Promise.all([
    import('../../engine/project'),
    import('../../engine/dispatch'),
  ]);
  return planDispatch(await openProject(host));
}
