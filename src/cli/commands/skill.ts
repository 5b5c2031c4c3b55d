import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { unlessMissing } from '../../common/missing';
import { listSkills, runSkillAlone, type SkillOutcome } from '../../engine/planning/skill';
import { openProject, type Project } from '../../engine/project';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { interruptible } from '../interruption';
import { host, print, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

interface Options extends TrustOptions {
  readonly input?: readonly string[];
}

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('run one skill alone; with no name, list them', '单独运行一个技能；不指定名称时列出全部技能'))
    .argument('[name]', say("the skill's name", '技能的名称'))
    .argument('[task...]', say("a task's id, or words that say what to do", '任务编号，或说明要做什么的文字'))
    .option(
      '--input <name=file>',
      say('a hand-off file that it needs; may be repeated', '它需要的交接文件，可重复使用'),
      (value, earlier: string[] = []) => [...earlier, value],
    )
    .action(async (name: string | undefined, words: string[], options: Options) => {
      const project = await openProject(host);
      if (!name) return showSkills(project, options);
      const inputs = Object.fromEntries(await Promise.all((options.input ?? []).map(readInput)));
      await offerTrust(project, options);
      const outcome = await interruptible((signal) =>
        runSkillAlone(project, { name, subject: words.join(' '), inputs, signal }),
      );
      print(options, outcome, () => [`${outcome.name} v${outcome.version}`, ...linesOf(outcome)]);
      if (outcome.kind === 'judge' && outcome.verdict !== 'pass') process.exitCode = 1;
    });
}

async function showSkills(project: Project, options: Options): Promise<void> {
  const skills = await listSkills(project);
  const width = Math.max(...skills.map(({ name }) => name.length));
  print(options, { skills }, () => skills.map(({ name, description }) => `${name.padEnd(width)}  ${description}`));
}

async function readInput(option: string): Promise<[string, string]> {
  const [, name, file] = /^(.+?)=(.+)$/.exec(option) ?? [];
  const text = file && (await unlessMissing(readFile(file, 'utf8')));
  if (name && text) return [name, text];
  throw new InputError(
    phrase(`--input ${option} names no file with text in it.`, `--input ${option} 没有指向有内容的文件。`),
    phrase('Write it as 10-product-spec=spec.md.', '写法如 10-product-spec=spec.md。'),
  );
}

function linesOf(outcome: SkillOutcome): string[] {
  if (outcome.kind === 'judge') {
    const findings = outcome.findings.map(({ file, line, message }) => `${file && `${file}:${line}: `}${say(message)}`);
    return [...findings, say(`Verdict: ${outcome.verdict}`, `结论：${outcome.verdict}`)];
  }
  const { summary, question, questions = [], subtasks = [], documents = {} } = outcome.report;
  const { files = [], commit = '' } = outcome.change ?? {};
  const pick = `git cherry-pick --no-commit ${commit.slice(0, 12)}`;
  return [
    summary,
    ...(question ? [`? ${question}`] : []),
    ...questions.map((each) => `? ${each.question} (${each.suggestion})`),
    ...subtasks.map((subtask) => `- ${typeof subtask === 'string' ? subtask : subtask.title}`),
    ...Object.entries(documents).map(([name, text]) => `\n[${name}]\n${text}`),
    ...(commit
      ? [
          say(
            `\nIt changed ${files.join(', ')}. That is not verified and has not landed; to take it: ${pick}`,
            `\n它改动了 ${files.join('、')}。改动未经验证，也没有合入；如需采用：${pick}`,
          ),
        ]
      : []),
  ];
}
