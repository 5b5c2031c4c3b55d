import { cutToFailures } from '../../context/output';
import { phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import type { CommandOptions, Worktree } from '../../workspace/worktree';

const TRIES = 3;
const OUTPUT_CHARS = 2000;
/** What a shell exits with when it cannot run a command at all. */
const NOT_RUN = [126, 127];

/** Whether a command that is said to show a bug fails every time, only sometimes, or (with a reason) never. */
export async function reproduce(
  command: string,
  worktree: Worktree,
  options: CommandOptions,
): Promise<'steady' | 'flaky' | Reason> {
  let failures = 0;
  let lastOutput = '';
  for (let tries = 0; tries < TRIES && !options.signal.aborted; tries++) {
    const { exitCode, output } = await worktree.run(command, options);
    if (exitCode !== 0 && !NOT_RUN.includes(exitCode ?? 1)) failures++;
    lastOutput = output;
  }
  if (failures > 0) return failures === TRIES ? 'steady' : 'flaky';
  const message = phrase(
    `"${command}" did not show the bug in ${TRIES} runs. Give a command that runs, and fails because of the bug.`,
    `"${command}" 运行 ${TRIES} 次都没有复现缺陷。请给出一条能运行、且因该缺陷而失败的命令。`,
  );
  return { rule: 'not-reproduced', message, detail: cutToFailures(lastOutput, OUTPUT_CHARS) };
}
