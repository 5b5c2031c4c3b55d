import type { Command } from 'commander';
import type { Project } from '../engine/project';
import { grantTrust, trustRequest } from '../engine/setup/trust';
import { confirm, isInteractive } from './ask';
import { say, type OutputOptions } from './terminal';

export interface TrustOptions extends OutputOptions {
  readonly trust?: boolean;
}

export function withTrustOption(command: Command): Command {
  return command.option('--trust', say("accept the project's commands on this device", '在本设备上信任项目的命令'));
}

/** Shows what is not trusted yet, and trusts it on `--trust` or a typed yes. Otherwise the engine refuses when it matters. */
export async function offerTrust(project: Project, options: TrustOptions): Promise<void> {
  if (!options.trust && !isInteractive(options)) return;
  const { trusted, items } = await trustRequest(project);
  if (trusted) return;
  const heading = options.trust
    ? say('Trusted on this device:', '已在本设备上信任：')
    : say('This project asks for:', '这个项目需要：');
  process.stderr.write(`${[heading, ...items.map((item) => `  ${say(item)}`)].join('\n')}\n`);
  if (options.trust || (await confirm(say('Trust these on this device?', '在本设备上信任它们吗？'))))
    await grantTrust(project, items);
}
