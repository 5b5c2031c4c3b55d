// From a click to a run.
import type { App } from 'obsidian';
import { showDialog } from '../app/dialogs';
import type { Monitor } from '../app/monitor';
import { saveTyping } from '../app/notes';
import { notify } from '../app/notices';
import type { DeviceStorage } from '../app/preferences';
import type { Engine, RunWishes } from '../port/engine';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import { DispatchDialog, hasWork, type DispatchAnswers } from './dispatch-dialog';
import type { Dispatcher } from './dispatcher';

interface Services {
  readonly app: App;
  readonly engine: Pick<Engine, 'previewDispatch' | 'trust' | 'describeTask'>;
  readonly monitor: Pick<Monitor, 'locate' | 'live'>;
  readonly dispatcher: Pick<Dispatcher, 'start' | 'isRunning'>;
  readonly storage: DeviceStorage;
  readonly navigation: Navigation;
}

/** Resolves once the person has answered, not when the run ends. */
export async function askAndDispatch(services: Services, wishes: RunWishes): Promise<void> {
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
  await showDialog(app, say('Dispatch tasks', '派发任务'), (close) => (
    <DispatchDialog preview={preview} wishes={wishes} confirm={confirm} close={close} />
  ));
}
