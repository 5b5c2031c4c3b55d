import type { Command } from 'commander';
import { ledgerOf, printEdited, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { say } from '../terminal';

export function define(command: Command): void {
  withLedgerOption(command)
    .description(say('set a task’s status, and date its row', '设置任务的状态，并更新该行的日期'))
    .argument('<id>', say('its id, or its title', '任务的编号或标题'))
    .argument(
      '<status>',
      say(
        'todo, running, review, blocked, done, cancelled, deferred, or the ledger’s own word',
        'todo、running、review、blocked、done、cancelled、deferred，或台账自己的写法',
      ),
    )
    .action(async (id: string, status: string, options: LedgerOptions) => {
      const file = await ledgerOf(options);
      await printEdited(options, file, await file.setStatusByWord(id, status));
    });
}
