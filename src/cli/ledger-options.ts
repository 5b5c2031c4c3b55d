import path from 'node:path';
import type { Command } from 'commander';
import { openLedger, openLedgerFile, type LedgerFile } from '../engine/ledger/file';
import { isGenerated } from '../ledger/generated';
import type { Task } from '../ledger/task';
import { taskLines } from './task-lines';
import { host, print, say, type OutputOptions } from './terminal';

export interface LedgerOptions extends OutputOptions {
  readonly ledger?: string;
}

export function withLedgerOption(command: Command): Command {
  return command.option(
    '--ledger <file>',
    say('use this ledger, with no repository or settings', '使用这份台账，不需要仓库和设置'),
  );
}

export async function ledgerOf({ ledger }: LedgerOptions): Promise<LedgerFile> {
  if (ledger !== undefined) return openLedgerFile(ledger, host);
  const { openProject } = await import('../engine/project');
  return openLedger(await openProject(host));
}

export async function printEdited(options: OutputOptions, file: LedgerFile, task: Task): Promise<void> {
  print(options, { task }, () => taskLines([task]));
  if (!isGenerated(await file.read())) return;
  const name = path.basename(file.file);
  const warning = say(
    `${name} says that it is generated, so this edit may be overwritten.`,
    `${name} 注明是自动生成的，这次修改可能会被覆盖。`,
  );
  process.stderr.write(`reins: ${warning}\n`);
}
