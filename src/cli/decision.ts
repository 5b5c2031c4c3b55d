import { next } from '../engine/next';
import { liveRun } from '../engine/observe';
import { openProject, type Project } from '../engine/project';
import { decide, type Decision } from '../engine/review/decide';
import { oneLine } from '../i18n/text';
import { interruptible } from './interruption';
import { withProgress } from './progress';
import { typedId } from './review-lines';
import { host, print, say } from './terminal';
import { offerTrust, type TrustOptions } from './trust';

/** These may run the project's gates before they return. */
const RUNS_COMMANDS: readonly Decision['action'][] = ['approve', 'submit', 'revert'];

const MOST_NAMED = 5;

/** The action of every command that is one decision about one task. */
export async function carryOut(decision: Decision, options: TrustOptions): Promise<void> {
  const project = await openProject(host);
  if (RUNS_COMMANDS.includes(decision.action)) await offerTrust(project, options);
  const result = await interruptible((signal) =>
    withProgress(options, ({ onLive }) => decide(project, decision, { signal, onLive })),
  );
  const advice = result.worktree ? afterTaking(decision.id, project) : options.json ? [] : await whatIsReady(project);
  print(options, { id: decision.id, ...result }, () => [say(result.message), ...advice]);
  if (!result.ok) process.exitCode = 1;
}

function afterTaking(id: string, { settings: { setup } }: Project): string[] {
  return [
    ...(setup ? [say(`To install its dependencies, run there: ${setup}`, `如需安装依赖，请在那里运行：${setup}`)] : []),
    say(
      `When you are done, "reins submit ${typedId(id)}" hands the work in. You need not commit.`,
      `完成后运行 "reins submit ${typedId(id)}" 交回，不必先提交。`,
    ),
  ];
}

/** A decision starts no agent, which one who has just answered a question may well expect. */
async function whatIsReady(project: Project): Promise<string[]> {
  const ready = (await liveRun(project)) ? [] : (await next(project)).ready;
  if (ready.length === 0) return [];
  const ids = [...ready.slice(0, MOST_NAMED).map(({ id }) => oneLine(id)), ...(ready.length > MOST_NAMED ? ['…'] : [])];
  return [say(`Ready for "reins run": ${ids.join(', ')}`, `已就绪，等待 "reins run"：${ids.join('、')}`)];
}
