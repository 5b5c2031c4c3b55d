import type { RunListeners } from '../engine/coordinator/live-board';
import type { LiveRun, LiveTask, RunNews } from '../engine/live';
import { dollars, duration, tokens } from '../i18n/format';
import { phrase, type Phrase } from '../i18n/phrase';
import { stageName } from '../i18n/stages';
import { oneLine } from '../i18n/text';
import { colours } from './colours';
import { printable, say, type OutputOptions } from './terminal';

const NEWS: Record<RunNews['kind'], { readonly label?: Phrase; readonly paint: (text: string) => string }> = {
  started: { label: phrase('started', '开始'), paint: colours.dim },
  'sent-back': { label: phrase('sent back', '退回'), paint: colours.yellow },
  landed: { label: phrase('landed', '已合入'), paint: colours.green },
  'needs-person': { label: phrase('needs you', '需要你'), paint: colours.magenta },
  split: { paint: colours.cyan },
  paused: { paint: colours.yellow },
  info: { paint: colours.dim },
};

const REDRAW_MS = 1000;
const ABOUT_LENGTH = 48;

/** Shows a run as it goes: a line for each piece of news and, in a terminal, the agents at work below them. */
export async function withProgress<Result>(
  { json }: OutputOptions,
  work: (listeners: RunListeners) => Promise<Result>,
): Promise<Result> {
  const stream = json ? process.stderr : process.stdout;
  if (!stream.isTTY) return work({ onNews: (news) => stream.write(`${newsLine(news)}\n`) });

  const { createLogUpdate } = await import('log-update');
  const frame = createLogUpdate(stream, { showCursor: true });
  let latest: LiveRun | undefined;
  const draw = (): void => latest && frame(printable(liveLines(latest).join('\n')));
  const clock = setInterval(draw, REDRAW_MS);
  try {
    return await work({
      onLive(run) {
        latest = run;
        draw();
      },
      onNews(news) {
        frame.clear();
        stream.write(`${newsLine(news)}\n`);
        draw();
      },
    });
  } finally {
    clearInterval(clock);
    frame.clear();
  }
}

function newsLine({ kind, task, message }: RunNews): string {
  const { label, paint } = NEWS[kind];
  const time = colours.dim(new Date().toTimeString().slice(0, 8));
  const text = oneLine(say(message));
  const subject = task ? [colours.bold(oneLine(task))] : [];
  return [time, ...subject, label ? `${paint(`${say(label)}:`)} ${text}` : paint(text)].join(' ');
}

function liveLines({ tasks, landed, waiting, costUsd, state }: LiveRun): string[] {
  const totals = say(
    `${landed.length} landed, ${waiting.length} waiting for you, ${dollars(costUsd)}`,
    `已合入 ${landed.length}，等你处理 ${waiting.length}，${dollars(costUsd)}`,
  );
  return ['', ...tasks.map(taskLine), ...(state ? [oneLine(say(state))] : []), colours.dim(totals)];
}

/** What the agent is doing or, where its back end does not say, what the task is. */
function taskLine({ id, title, stage, action, startedAt, tokens: used, costUsd }: LiveTask): string {
  const figures = [
    duration(Date.now() - Date.parse(startedAt)),
    used > 0 && say(`${tokens(used)} tokens`, `${tokens(used)} token`),
    costUsd > 0 && dollars(costUsd),
  ];
  const about = oneLine(action ?? (title === id ? '' : title)).slice(0, ABOUT_LENGTH);
  const doing = `${say(stageName(stage))} ${colours.dim(figures.filter(Boolean).join(' · '))}`;
  return `${colours.cyan('●')} ${colours.bold(oneLine(id))} ${doing} ${about}`;
}
