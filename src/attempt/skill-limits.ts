// The limits of a skill that can only be checked on what its agent left behind.
import picomatch from 'picomatch';
import { cutToFailures } from '../context/output';
import { phrase } from '../i18n/phrase';
import type { Reason } from '../journal/records';
import type { Skill } from '../skills/skill';
import type { CommandOptions, Worktree } from '../workspace/worktree';

const OUTPUT_CHARS = 4000;

/** The file tools refuse such writes, but a command can make them, and so can an agent that has its own tools. */
export async function writeOutsidePaths(
  { name, writePaths }: Skill,
  worktree: Worktree,
  startCommit: string,
): Promise<Reason | undefined> {
  if (!writePaths) return undefined;
  const isAllowed = picomatch([...writePaths], { dot: true });
  const file = (await worktree.snapshot(startCommit))?.files.find((each) => !isAllowed(each));
  if (!file) return undefined;
  const message = phrase(
    `The skill ${name} wrote ${file}, so its work was thrown away. It may write only to: ${writePaths.join(' ')}`,
    `技能 ${name} 写入了 ${file}，因此它的工作已被丢弃。它只能写入：${writePaths.join(' ')}`,
  );
  return { rule: 'write-paths', message, file };
}

export async function failedSkillGate(
  { name, gates }: Skill,
  worktree: Worktree,
  options: CommandOptions,
): Promise<Reason | undefined> {
  for (const command of gates) {
    const { exitCode, output } = await worktree.run(command, options);
    if (exitCode === 0) continue;
    const message = phrase(`The skill ${name} must pass "${command}".`, `技能 ${name} 必须通过 "${command}"。`);
    return { rule: 'skill-gate', message, detail: cutToFailures(output, OUTPUT_CHARS) };
  }
  return undefined;
}
