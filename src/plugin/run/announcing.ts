// The notices that a run gives.
import type { Notice } from 'obsidian';
import type { LiveRun } from '../../engine/live';
import type { Monitor } from '../app/monitor';
import { notify, type Offer } from '../app/notices';
import type { Engine, RunSummary } from '../port/engine';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import type { Dispatcher } from './dispatcher';
import { runOutcome } from './headline';

interface Services {
  readonly monitor: Pick<Monitor, 'live'>;
  readonly dispatcher: Pick<Dispatcher, 'ending'>;
  readonly navigation: Navigation;
}

/** Says when a person is needed and when a run ends, whichever host owns it. Gives the function that ends this. */
export function announceRuns({ monitor, dispatcher, navigation }: Services): () => void {
  const toReview = { label: say('Open the review', '打开回顾'), accept: navigation.openReview, waits: true };
  const toChecks = { label: say('Open the checks', '查看检查项'), accept: navigation.openChecks, waits: true };
  const finished = say('Reins has finished.', 'Reins 运行结束。');
  let shown: Notice | undefined;
  // Each replaces the last, so that a night leaves one notice and not a column of them.
  const announce = (message: string, offer: Offer = toReview): void => {
    shown?.hide();
    shown = notify(message, offer);
  };

  const onEnding = (ending?: RunSummary): void => {
    if (!ending) return shown?.hide();
    const headline = ending.stopped
      ? `${say('Reins has stopped. ', 'Reins 已停止。')}${say(ending.stopped)}`
      : finished;
    if (ending.failed) announce(headline, toChecks);
    else announce(`${headline}\n${runOutcome(ending)}`);
  };
  const onLive = (run?: LiveRun, before?: LiveRun): void => {
    // The last that was seen of another host's run may be short of its end, so no figures are given.
    if (before && !run && before.host !== 'plugin') return announce(finished);
    const ids = run?.waiting.filter((id) => !before?.waiting.includes(id)).join(', ');
    if (ids) announce(say(`Reins needs you for ${ids}.`, `${ids} 需要你处理。`), { ...toReview, waits: false });
  };

  const subscriptions = [dispatcher.ending.subscribe(onEnding), monitor.live.subscribe(onLive)];
  return () => subscriptions.forEach((end) => end());
}

export async function offerToResume(engine: Pick<Engine, 'interrupted'>, navigation: Navigation): Promise<void> {
  const ids = (await engine.interrupted()).join(', ');
  if (ids === '') return;
  const message = say(
    `Reins was interrupted while working on ${ids}. The work so far is kept.`,
    `Reins 在处理 ${ids} 时被中断，已完成的部分都还在。`,
  );
  notify(message, { label: say('Resume', '继续'), accept: () => navigation.dispatch(), waits: true });
}

/** A run that stops is announced as it ends. */
export async function stopRun(dispatcher: Pick<Dispatcher, 'stop'>): Promise<void> {
  if (!(await dispatcher.stop())) notify(say('Nothing is running.', '当前没有运行。'));
}
