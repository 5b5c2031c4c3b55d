import path from 'node:path';
import type { Command } from 'commander';
import { syncCopyWarning } from '../../engine/ledger/search';
import { oneLine } from '../../i18n/text';
import { ledgerOf, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { taskLines } from '../task-lines';
import { print, say } from '../terminal';

export function define(command: Command): void {
  withLedgerOption(command)
    .description(say('list all tasks, and the problems in their rows', '列出所有任务，以及各行的问题'))
    .action(async (options: LedgerOptions) => {
      const file = await ledgerOf(options);
      const [{ tasks, problems }, copies] = await Promise.all([file.read(), file.syncCopies()]);
      print(options, { tasks, problems, copies }, () => [
        ...(tasks.length > 0
          ? taskLines(tasks)
          : [say('No tasks yet. "reins add TITLE" adds one.', '还没有任务。可用 "reins add 标题" 添加。')]),
        ...(problems.length + copies.length > 0 ? [''] : []),
        ...problems.map(({ line, message }) => oneLine(`${path.basename(file.file)}:${line}: ${say(message)}`)),
        ...copies.map((copy) => say(syncCopyWarning(copy))),
      ]);
    });
}
