import { Command, CommanderError } from 'commander';
import { explain, InputError } from '../i18n/errors';
import { say } from './terminal';

interface CommandModule {
  /** Gives the command its description, arguments, options and action. */
  define(command: Command): void;
}

export async function runCommandLine(argv: readonly string[]): Promise<void> {
  const program = new Command('reins').exitOverride();
  const [name = ''] = argv;
  try {
    const module = (await import(`./commands/${name}.ts`)) as CommandModule;
    module.define(program.command(name).option('--json', say('print one JSON value', '输出一个 JSON 值')));
    await program.parseAsync(argv, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    process.stderr.write(`reins: ${say(explain(error))}\n`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
