import type { Command } from 'commander';
import { columnNamed, missingColumns } from '../../ledger/editing/add-columns';
import { ledgerOf, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { print, say } from '../terminal';

export function define(command: Command): void {
  withLedgerOption(command)
    .description(
      say(
        'add columns to the ledger; with none named, say which would help',
        '给台账添加列；不指定时，列出建议添加的列',
      ),
    )
    .argument(
      '[column...]',
      say('such as description, dependencies or acceptance', '例如 description、dependencies、acceptance'),
    )
    .action(async (names: string[], options: LedgerOptions) => {
      const file = await ledgerOf(options);
      const before = await file.read();
      const added = missingColumns(
        before,
        names.map((name) => columnNamed(before, name)),
      );
      if (added.length > 0) await file.addColumns(added);
      const missing = missingColumns(await file.read());
      const advice = `reins columns ${missing.join(' ')}`;
      print(options, { added, missing }, () => [
        ...(added.length > 0 ? [say(`Added: ${added.join(', ')}.`, `已添加：${added.join('、')}。`)] : []),
        ...(added.length === 0 && names.length > 0 ? [say('The ledger has that already.', '台账里已经有了。')] : []),
        missing.length > 0
          ? say(`More would help an agent: ${advice}`, `这些列对 Agent 也有帮助：${advice}`)
          : say('No other column would help an agent.', '不需要再为 Agent 添加别的列。'),
      ]);
    });
}
