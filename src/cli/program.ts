import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { explain, InputError } from '../i18n/errors';
import type { Phrase } from '../i18n/phrase';
import { localised } from './commander-words';
import { printable, say } from './terminal';

interface CommandModule {
  /** Gives the command its description, arguments, options and action. */
  define(command: Command): void;
}

/** Commands that help lists together. Each is loaded only when it is used. */
export interface CommandGroup {
  readonly heading: Phrase;
  readonly commands: Readonly<Record<string, () => Promise<CommandModule>>>;
}

export async function runCommandLine(groups: readonly CommandGroup[], argv: readonly string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure, and must not end a run either.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await (await programFor(groups, argv[0] ?? '')).parseAsync(argv, { from: 'user' });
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
async function programFor(groups: readonly CommandGroup[], wanted: string): Promise<Command> {
  const program = new Command('reins')
    .description(
      say('Run a crew of coding agents from a Markdown task table.', '用一张 Markdown 任务表指挥一组编程 Agent。'),
    )
    .version(version, '-V, --version', say('print the version', '显示版本'))
    .helpOption('-h, --help', say('print this help', '显示这份帮助'))
    .commandsGroup(say('Help:', '帮助：'))
    .helpCommand('help [command]', say('print the help of a command', '显示某个命令的帮助'))
    .configureHelp({ styleTitle: localised, styleOptionDescription: localised })
    .configureOutput({ outputError: (text, write) => write(localised(text)) })
    .showHelpAfterError(say('(add --help for usage)', '（加上 --help 查看用法）'))
    .exitOverride();
  const isKnown = groups.some(({ commands }) => Object.hasOwn(commands, wanted));
  for (const { heading, commands } of groups) {
    for (const [name, load] of Object.entries(commands)) {
      if (isKnown && name !== wanted) continue;
      const command = program.command(name).helpGroup(say(heading));
      (await load()).define(command.option('--json', say('print one JSON value', '输出一个 JSON 值')));
    }
  }
  return program;
}
