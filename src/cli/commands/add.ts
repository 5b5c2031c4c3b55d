import type { Command } from 'commander';
import type { NewTask, Task } from '../../ledger/task';
import { ledgerOf, printEdited, withLedgerOption, type LedgerOptions } from '../ledger-options';
import { say } from '../terminal';

interface AddOptions extends LedgerOptions, Pick<NewTask, 'description' | 'acceptance' | 'module' | 'workflow'> {
  readonly dependsOn?: string;
  readonly mine?: boolean;
}

export function define(command: Command): void {
  withLedgerOption(command)
    .description(say('add a task, with the next free id', '添加任务，使用下一个空闲的编号'))
    .argument('<title...>')
    .option('--description <text>', say('what is to be done', '要做什么'))
    .option('--acceptance <text>', say('how to tell that it is done', '怎样算完成'))
    .option('--depends-on <ids>', say('the tasks that come first, parted by commas', '前置任务，用逗号分隔'))
    .option('--module <name>', say('its module', '所属模块'))
    .option('--workflow <name>', say('its workflow', '使用的工作流'))
    .option('--mine', say('keep it for yourself rather than an agent', '留给自己，不交给 Agent'))
    .action(async (words: string[], options: AddOptions) => {
      const file = await ledgerOf(options);
      const { description, acceptance, module, workflow } = options;
      const dependsOn = options.dependsOn
        ?.split(/[,，、]/)
        .map((id) => id.trim())
        .filter(Boolean);
      const owner = options.mine ? 'person' : 'agent';
      const [task] = await file.add([
        { title: words.join(' '), description, acceptance, module, workflow, dependsOn, owner },
      ]);
      await printEdited(options, file, task as Task);
    });
}
