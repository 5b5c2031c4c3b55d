import { normalizePath, type App } from 'obsidian';
import type { VNode } from 'preact';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { TaskDialog } from '../evidence/task-dialog';
import { PlanDialog } from '../planning/plan-dialog';
import { ScanDialog } from '../planning/scan-dialog';
import type { Engine, RunWishes } from '../port/engine';
import { deciding } from '../review/deciding';
import { ReviewPage } from '../review/page';
import type { Dispatcher } from '../run/dispatcher';
import { dispatch } from '../run/dispatching';
import { RunPage } from '../run/page';
import { askTrust } from '../setup/ask-trust';
import { Checks } from '../setup/checks';
import { SetupDialog } from '../setup/dialog';
import { StatsPage } from '../stats/page';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import type { Monitor } from './monitor';
import { showNote } from './notes';
import type { DeviceStorage } from './preferences';
import { attempt, Dialog, showPane, type PaneKind } from './shells';
import { WhenReady } from './when-ready';

interface Services {
  readonly app: App;
  readonly engine: Engine;
  readonly monitor: Monitor;
  readonly dispatcher: Dispatcher;
  readonly storage: DeviceStorage;
  /** Aborted when the plugin is disabled. */
  readonly unloaded: AbortSignal;
}

/** Puts the views together, and gives the ways from one to another. */
export function createScreens(services: Services): { panes: PaneKind[]; navigation: Navigation } {
  const { app, engine, monitor, dispatcher, storage } = services;

  const isTrusted = (): Promise<boolean> => askTrust(app, engine);
  const decide = deciding({ ...services, isTrusted, dispatch: () => navigation.dispatch() });
  const whenReady = (page: () => VNode) => (): VNode => (
    <WhenReady place={monitor.place} navigation={navigation}>
      {page()}
    </WhenReady>
  );
  const review: PaneKind = {
    type: 'reins-review',
    icon: 'inbox',
    title: say('Reins review', 'Reins 回顾'),
    content: whenReady(() => <ReviewPage engine={engine} monitor={monitor} navigation={navigation} decide={decide} />),
  };
  const run: PaneKind = {
    type: 'reins-run',
    icon: 'activity',
    title: say('Reins agents', 'Reins 运行状态'),
    side: 'right',
    content: whenReady(() => (
      <RunPage engine={engine} live={monitor.live} dispatcher={dispatcher} navigation={navigation} />
    )),
  };

  const stats: PaneKind = {
    type: 'reins-stats',
    icon: 'bar-chart-3',
    title: say('Reins statistics', 'Reins 统计'),
    content: whenReady(() => (
      <StatsPage
        engine={engine}
        monitor={monitor}
        decide={decide}
        isTrusted={isTrusted}
        openTask={navigation.openTask}
      />
    )),
  };

  const openTrusted = (title: string, body: (close: () => void) => VNode): void =>
    attempt(async () => (await isTrusted()) && new Dialog(app, title, body).open());

  let dispatching: Promise<void> | undefined;
  // A second click while the first is being answered opens no second dialog.
  const dispatchOnce = (wishes: RunWishes): void =>
    attempt(
      () => (dispatching ??= dispatch({ ...services, navigation }, wishes).finally(() => (dispatching = undefined))),
    );
  const navigation: Navigation = {
    dispatch: (ids) => dispatchOnce({ ids }),
    watch: () => dispatchOnce({ watch: true }),
    openReview() {
      // One that is open already may have missed a change to the notes.
      if (app.workspace.getLeavesOfType(review.type).length > 0) monitor.changed();
      attempt(() => showPane(app, review));
    },
    openRun: () => attempt(() => showPane(app, run)),
    openStats: () => attempt(() => showPane(app, stats)),
    openNote: (pathFromDocs) =>
      attempt(() => openInVault(services, ({ docs }) => (docs === undefined ? docs : `${docs}/${pathFromDocs}`))),
    openLedger: () => attempt(() => openInVault(services, ({ ledger }) => ledger)),
    openSettingsNote: () => attempt(() => openInVault(services, ({ settings }) => settings)),
    openPlan: () =>
      openTrusted(say('Plan a goal', '规划目标'), (close) => (
        <PlanDialog engine={engine} dispatch={navigation.dispatch} close={close} />
      )),
    openScan: () =>
      openTrusted(say('Scan the project', '扫描项目'), (close) => <ScanDialog engine={engine} close={close} />),
    openSetup() {
      const parts = { engine, storage, locate: () => monitor.locate(), dispatch: navigation.dispatch };
      new Dialog(app, say('Set up Reins', '设置 Reins'), (close) => <SetupDialog {...parts} close={close} />).open();
    },
    openChecks() {
      new Dialog(app, say('Checks', '检查项'), (close) => (
        <Checks engine={engine} dispatch={navigation.dispatch} close={close} />
      )).open();
    },
    openTask(id) {
      const body = (close: () => void): VNode => {
        const openNote = (path: string): void => {
          close();
          navigation.openNote(path);
        };
        return <TaskDialog id={id} engine={engine} openNote={openNote} />;
      };
      new Dialog(app, say(`Evidence for ${id}`, `${id} 的证据`), body).wide().open();
    },
  };
  return { panes: [review, run, stats], navigation };
}

async function openInVault(
  { app, monitor }: Services,
  pathIn: (place: { docs?: string; ledger?: string; settings?: string }) => string | undefined,
): Promise<void> {
  const place = await monitor.locate();
  const path = place.state === 'not-set-up' ? undefined : pathIn(place);
  if (path === undefined || !(await showNote(app, normalizePath(path)))) {
    throw new ReinsError(phrase('That note is not in this vault.', '这篇笔记不在当前笔记库里。'));
  }
}
