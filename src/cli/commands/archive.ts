import type { Command } from 'commander';
import { ledgerOf, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { print, say } from '../terminal';

export function define(command: Command): void {
  withLedgerOption(command)
    .description(
      say('move done and cancelled rows to a note beside the ledger', '把已完成和已取消的行移到台账旁的归档笔记'),
    )
    .action(async (options: LedgerOptions) => {
      const ledger = await ledgerOf(options);
      const archived = (await ledger.archive()).map(({ id }) => id);
      const [count, file] = [archived.length, ledger.archiveFile];
      print(options, { archived, file }, () => [
        count === 0
          ? say('No finished rows to archive.', '没有可归档的行。')
          : say(`Moved ${count} ${count === 1 ? 'row' : 'rows'} to ${file}.`, `已把 ${count} 行移到 ${file}。`),
      ]);
    });
}
