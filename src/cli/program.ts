import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { explain, InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import { printable, say } from './terminal';

interface CommandModule {
  /** Gives the command its description, arguments, options and action. */
  define(command: Command): void;
}

/** Each name is a file in `commands/`, loaded only when it is used. */
const GROUPS: readonly (readonly [Phrase, readonly string[]])[] = [
  [phrase('Start:', '开始：'), ['demo', 'init', 'doctor', 'install']],
  [phrase('The ledger:', '台账：'), ['list', 'next', 'set', 'add', 'columns', 'archive', 'plan', 'scan']],
  [phrase('Run:', '运行：'), ['run', 'stop', 'skill', 'worker', 'mcp']],
  [phrase('Review:', '审阅：'), ['review', 'show', 'approve', 'reject', 'answer', 'retry', 'revert', 'cancel']],
  [phrase('Step in:', '介入：'), ['take', 'submit', 'restore', 'hand-over']],
  [phrase('Inspect:', '检查：'), ['check', 'context', 'notes', 'stats', 'calibrate', 'eval']],
];

export async function runCommandLine(argv: readonly string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure, and must not end a run either.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await (await programFor(argv[0] ?? '')).parseAsync(argv, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    process.stderr.write(`reins: ${printable(say(explain(error)))}\n`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}

/** With the one command that is asked for, or with all of them for help. */
async function programFor(wanted: string): Promise<Command> {
  const program = new Command('reins')
    .description(
      say('Run a crew of coding agents from a Markdown task table.', '用一张 Markdown 任务表指挥一组编程 Agent。'),
    )
    .version(version)
    .showHelpAfterError(say('(add --help for usage)', '（加上 --help 查看用法）'))
    .exitOverride();
  const isKnown = GROUPS.some(([, names]) => names.includes(wanted));
  for (const [heading, names] of GROUPS) {
    for (const name of isKnown ? names.filter((one) => one === wanted) : names) {
      const module = (await Promise.resolve()
        .then(() => import(`./commands/${name}.ts`))
        .catch((e) => {
          if (/Module not found in bundle/.test(String(e))) return { define() {} };
          throw e;
        })) as CommandModule;
      const command = program.command(name).helpGroup(say(heading));
      module.define(command.option('--json', say('print one JSON value', '输出一个 JSON 值')));
    }
  }
  return program;
}
