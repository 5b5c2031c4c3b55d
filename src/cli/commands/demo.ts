import path from 'node:path';
import { Option, type Command } from 'commander';
import { startScriptedModel } from '../../agents/scripted-model';
import { openProject, type Project } from '../../engine/project';
import { review } from '../../engine/review/review';
import { run } from '../../engine/run';
import { grantTrust } from '../../engine/setup/trust';
import { ReinsError } from '../../i18n/errors';
import type { Language } from '../../i18n/phrase';
import { createSample, demoFolder } from '../demo/sample';
import { demoScript } from '../demo/script';
import { interruptible } from '../interruption';
import { installPlugin } from '../plugin-install';
import { withProgress } from '../progress';
import { reviewLines } from '../review-lines';
import { host, language, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('the whole job on a sample project, with no key', '在示例项目上演示完整流程，无需密钥'))
    .argument('[dir]', say('a new folder for the sample', '存放示例的新文件夹'))
    .addOption(
      new Option('--language <code>', say("the vault's language", '库的语言')).choices(['en', 'zh']).default(language),
    )
    .action(async (given: string | undefined, options: OutputOptions & { language: Language }) => {
      const root = await demoFolder(given);
      await createSample(root, options.language, host.env);
      const project = await openProject({ ...host, cwd: root });
      await installPlugin(project.docs);
      await grantTrust(project);
      if (!options.json) print(options, undefined, () => introduction(root));

      const model = await startScriptedModel(demoScript(options.language));
      const summary = await interruptible((signal) =>
        withProgress(options, ({ onLive, onNews }) =>
          // What a run says of its back end and its sandbox, the introduction has said better.
          run(scripted(project, model.url), { signal, onLive, onNews: (news) => news.task && onNews?.(news) }),
        ),
      ).finally(() => model.close());
      if (summary.stopped) throw new ReinsError(summary.stopped);

      const shown = await review(project);
      print(options, { root, ...summary }, () => ['', ...reviewLines(shown), '', ...nextSteps(project)]);
    });
}

/** None of the device's own keys or back ends take part. */
function scripted(project: Project, baseUrl: string): Project {
  const { home, env } = project.device;
  const PATH = [path.dirname(process.execPath), env.PATH].join(path.delimiter);
  return { ...project, device: { home, env: { ...env, PATH }, agent: 'api', baseUrl, apiKey: 'demo', sandbox: 'off' } };
}

function introduction(root: string): string[] {
  return [
    say(`Made a sample repository in ${root}.`, `已在 ${root} 创建示例仓库。`),
    say(
      'No real model is called: a script on loopback answers the Anthropic SDK, and the costs shown are not charged.',
      '不会调用真实的模型：由本机回环地址上的脚本应答 Anthropic SDK，显示的费用不会产生。',
    ),
    say(
      'Git, the tests and the verification are real. The script is fixed, so it runs without a sandbox.',
      'Git、测试和验证都是真实的。脚本内容固定，因此不使用沙箱。',
    ),
    '',
  ];
}

function nextSteps({ repository, docs }: Project): string[] {
  return [
    say(
      `In Obsidian, choose "Open folder as vault", pick ${docs}, and trust its plugin: Reins is installed there.`,
      `在 Obsidian 里选择“打开本地仓库”，选中 ${docs} 并信任其插件：Reins 已经装好。`,
    ),
    say(`Or go to ${repository.root} and try the commands above.`, `也可以进入 ${repository.root}，试试上面的命令。`),
  ];
}
