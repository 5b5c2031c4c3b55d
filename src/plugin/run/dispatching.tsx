// From a click to a run, and the notices that a run gives.
import type { App, Notice } from 'obsidian';
import type { LiveRun } from '../../engine/live';
import type { Monitor } from '../app/monitor';
import { saveTyping } from '../app/notes';
import type { DeviceStorage } from '../app/preferences';
import { Dialog, notify, type Offer } from '../app/shells';
import type { Engine, RunSummary, RunWishes } from '../port/engine';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import { DispatchDialog, hasWork, type DispatchAnswers } from './dispatch-dialog';
import type { Dispatcher } from './dispatcher';
import { runOutcome } from './headline';

interface Services {
  readonly app: App;
  readonly engine: Pick<Engine, 'previewDispatch' | 'interrupted' | 'trust' | 'describeTask'>;
  readonly monitor: Pick<Monitor, 'locate' | 'live'>;
  readonly dispatcher: Pick<Dispatcher, 'start' | 'isRunning' | 'ending'>;
  readonly storage: DeviceStorage;
  readonly navigation: Navigation;
}

/** Resolves once the person has answered, not when the run ends. */
export async function dispatch(services: Services, wishes: RunWishes): Promise<void> {
  const { ids } = wishes;
  const { app, engine, monitor, dispatcher, storage, navigation } = services;
  if (dispatcher.isRunning || monitor.live.value) {
    if (ids ?? wishes.watch) {
      notify(say('A run is under way. Stop it, or let it end, first.', '已有运行在进行。请先停止它，或等它结束。'));
    }
    return navigation.openRun();
  }
  const place = await monitor.locate();
  if (place.state === 'not-set-up') return navigation.openSetup();
  if (place.state === 'ready' && place.ledger) await saveTyping(app, place.ledger);

  const preview = await engine.previewDispatch(ids);
  const start = (watch?: boolean): void => {
    dispatcher.start({ ids, watch });
    navigation.openRun();
  };
  const needsNoAnswer = hasWork(preview) && preview.trust.trusted && preview.vague.length === 0 && !wishes.watch;
  if (needsNoAnswer && storage.preferences.dispatchUnasked) return start();

  const confirm = async ({ details, dontAskAgain, watch }: DispatchAnswers): Promise<void> => {
    if (!preview.trust.trusted) await engine.trust(preview.trust.items);
    for (const [id, text] of Object.entries(details)) if (text.trim()) await engine.describeTask(id, text.trim());
    if (dontAskAgain) storage.prefer({ dispatchUnasked: true });
    start(watch);
  };
  await new Dialog(app, say('Dispatch tasks', '派发任务'), (close) => (
    <DispatchDialog preview={preview} wishes={wishes} confirm={confirm} close={close} />
  )).show();
}

export async function offerToResume({ engine, navigation }: Pick<Services, 'engine' | 'navigation'>): Promise<void> {
  const interrupted = await engine.interrupted();
  if (interrupted.length === 0) return;
  const ids = interrupted.join(', ');
  notify(
    say(
      `Reins was interrupted while working on ${ids}. The work so far is kept.`,
      `Reins 在处理 ${ids} 时被中断，已完成的部分都还在。`,
    ),
    {
      label: say('Resume', '继续'),
      accept: () => navigation.dispatch(),
      waits: true,
    },
  );
}

/** Says when a person is needed and when a run ends, whichever host owns it. Gives the function that ends this. */
export function announceRuns({
  monitor,
  dispatcher,
  navigation,
}: Pick<Services, 'monitor' | 'dispatcher' | 'navigation'>): () => void {
  const toReview = { label: say('Open the review', '打开回顾'), accept: navigation.openReview, waits: true };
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
    if (ending.failed)
      announce(headline, { label: say('Open the checks', '查看检查项'), accept: navigation.openChecks, waits: true });
    else announce(`${headline}\n${runOutcome(ending)}`);
  };
  const onLive = (run?: LiveRun, before?: LiveRun): void => {
    // The last that was seen of another host's run may be short of its end, so no figures are given.
    if (before && !run && before.host !== 'plugin') return announce(finished);
    const ids = run?.waiting.filter((id) => !before?.waiting.includes(id)).join(', ');
    if (ids) announce(say(`Reins needs you for ${ids}.`, `${ids} 需要你处理。`), { ...toReview, waits: false });
  };

  const subscriptions = [dispatcher.ending.subscribe(onEnding), monitor.live.subscribe(onLive)];
  return () => {
    for (const end of subscriptions) end();
    shown?.hide();
  };
}
