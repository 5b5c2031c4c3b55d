import type { Command } from 'commander';
import { liveRun } from '../../engine/observe';
import { plan, type Plan } from '../../engine/planning/plan';
import { openProject, type Project } from '../../engine/project';
import { decide } from '../../engine/review/decide';
import { review } from '../../engine/review/review';
import { run } from '../../engine/run';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { ask, confirm, isInteractive } from '../ask';
import { interruptible } from '../interruption';
import { withProgress } from '../progress';
import { host, print, printable, say } from '../terminal';
import { offerTrust, withTrustOption, type TrustOptions } from '../trust';

const MOST_ROUNDS = 3;
const START_NOW = phrase(
  'Write its spec now, so that you can answer any questions?',
  '现在就写需求说明，以便当场回答问题吗？',
);

export function define(command: Command): void {
  withTrustOption(command)
    .description(say('turn a goal into a row, a requirement or an amendment', '把一个目标变成任务、需求或需求修订'))
    .argument('<goal...>')
    .action(async (words: string[], options: TrustOptions) => {
      const project = await openProject(host);
      await offerTrust(project, options);
      const isThere = isInteractive(options);
      const planned = await clarify(project, words.join(' '), isThere);
      const { kind, task, message } = planned;
      print(options, planned, () => [say(message)]);
      if (options.json) return;
      if (!task)
        return tell(
          say(
            'Nothing was added. Plan again, with the answer in the goal.',
            '没有添加任何任务。请把答案写进目标，再试一次。',
          ),
        );
      const canStart = isThere && kind === 'new' && !(await liveRun(project));
      if (canStart && (await confirm(say(START_NOW)))) return interview(project, task.id, options);
      tell(say('Next: "reins run".', '下一步："reins run"。'));
    });
}

async function clarify(project: Project, goal: string, isThere: boolean): Promise<Plan> {
  const answers: { question: string; answer: string }[] = [];
  for (;;) {
    if (isThere) tell(say('Sorting the goal…', '正在分析目标……'));
    const planned = await interruptible((signal) => plan(project, { goal, answers, signal }));
    const { question } = planned;
    const answer = question && isThere && answers.length < MOST_ROUNDS && (await ask(`${printable(question)}\n>`));
    if (!answer) return planned;
    answers.push({ question, answer });
  }
}

/** Runs the task for as long as all that stops it is a question which the user answers. */
async function interview(project: Project, id: string, options: TrustOptions): Promise<void> {
  for (;;) {
    const { stopped } = await interruptible((signal) =>
      withProgress(options, (listeners) => run(project, { ids: [id], signal, ...listeners })),
    );
    if (stopped) throw new ReinsError(stopped);
    const waiting = (await review(project)).waiting.find((item) => item.id === id);
    if (!waiting) return;
    if (waiting.kind === 'question') tell(waiting.reasons.map(({ message }) => say(message)).join('\n'));
    const text =
      waiting.kind === 'question' &&
      (await ask(say('Your answer (leave it empty for later):', '你的回答（留空则稍后再答）：')));
    if (!text) return tell(say(`${id} waits for you in "reins review".`, `${id} 在 "reins review" 里等你处理。`));
    await decide(project, { action: 'answer', id, text });
  }
}

function tell(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
