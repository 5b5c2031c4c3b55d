import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { unlessMissing } from '../../common/missing';
import { projectAround } from '../../engine/project';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { installPlugin } from '../plugin-install';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('install the Obsidian plugin into a vault', '把 Obsidian 插件安装到库里'))
    .argument('[vault]', say('default: the folder of reins.md', '默认为 reins.md 所在的文件夹'))
    .option('--config-folder <name>', say("the vault's config folder", '库的配置文件夹'), '.obsidian')
    .action(async (given: string | undefined, options: OutputOptions & { configFolder: string }) => {
      const vault = given === undefined ? await projectVault() : path.resolve(given);
      if (!(await unlessMissing(stat(vault)))?.isDirectory()) {
        throw new InputError(phrase(`${vault} is not a folder.`, `${vault} 不是文件夹。`));
      }
      const folder = await installPlugin(vault, options.configFolder);
      print(options, { folder }, () => [
        say(`Installed in ${folder}.`, `已安装到 ${folder}。`),
        say(
          `Open ${vault} as a vault in Obsidian, or restart Obsidian, and allow community plugins.`,
          `请在 Obsidian 里把 ${vault} 作为库打开（或重启 Obsidian），并允许第三方插件。`,
        ),
      ]);
    });
}

async function projectVault(): Promise<string> {
  const project = await projectAround(host);
  if (project) return project.docs;
  throw new InputError(
    phrase('There is no reins.md here to say where the vault is.', '这里没有 reins.md，无法确定库的位置。'),
    phrase(
      'Name its folder, as in "reins install ~/notes", or run "reins init" in your repository first.',
      '请给出库的文件夹，例如 "reins install ~/notes"；或先在你的仓库里运行 "reins init"。',
    ),
  );
}
