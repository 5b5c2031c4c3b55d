import { normalizePath, type App } from 'obsidian';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { TaskDialog } from '../evidence/task-dialog';
import { PlanDialog } from '../planning/plan-dialog';
import { ScanDialog } from '../planning/scan-dialog';
import type { Engine, RunWishes } from '../port/engine';
import { deciding } from '../review/deciding';
import type { Dispatcher } from '../run/dispatcher';
import { askAndDispatch } from '../run/dispatching';
import { askTrust } from '../setup/ask-trust';
import { Checks } from '../setup/checks';
import { SetupDialog } from '../setup/dialog';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import { showDialog, type DialogBody } from './dialogs';
import type { Monitor } from './monitor';
import { showNote } from './notes';
import { launch } from './notices';
import { createPages } from './pages';
import { showPane, type PaneKind } from './panes';
import type { DeviceStorage } from './preferences';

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
  const { app, engine, monitor, storage } = services;
  const isTrusted = (): Promise<boolean> => askTrust(app, engine);
  const openDialog = (title: string, body: DialogBody): void => launch(() => showDialog(app, title, body));
  const openIfTrusted = (title: string, body: DialogBody): void =>
    launch(async () => (await isTrusted()) && showDialog(app, title, body));

  let asking: Promise<void> | undefined;
  // A second click while the first is being answered opens no second dialog.
  const dispatchOnce = (wishes: RunWishes): void =>
    launch(() => (asking ??= askAndDispatch({ ...services, navigation }, wishes).finally(() => (asking = undefined))));
  const dispatch: Navigation['dispatch'] = (ids) => dispatchOnce({ ids });

  const navigation: Navigation = {
    dispatch,
    watch: () => dispatchOnce({ watch: true }),
    openReview() {
      // One that is open already may have missed a change to the notes.
      if (app.workspace.getLeavesOfType(pages.review.type).length > 0) monitor.changed();
      launch(() => showPane(app, pages.review));
    },
    openRun: () => launch(() => showPane(app, pages.run)),
    openStats: () => launch(() => showPane(app, pages.stats)),
    openNote: (pathFromDocs) =>
      launch(() => openInVault(services, ({ docs }) => (docs === undefined ? docs : `${docs}/${pathFromDocs}`))),
    openLedger: () => launch(() => openInVault(services, ({ ledger }) => ledger)),
    openSettingsNote: () => launch(() => openInVault(services, ({ settings }) => settings)),
    openPlan: () =>
      openIfTrusted(say('Plan a goal', '规划目标'), (close) => (
        <PlanDialog engine={engine} dispatch={dispatch} close={close} />
      )),
    openScan: () =>
      openIfTrusted(say('Scan the project', '扫描项目'), (close) => <ScanDialog engine={engine} close={close} />),
    openSetup: () =>
      openDialog(say('Set up Reins', '设置 Reins'), (close) => (
        <SetupDialog
          engine={engine}
          storage={storage}
          locate={() => monitor.locate()}
          dispatch={dispatch}
          close={close}
        />
      )),
    openChecks: () =>
      openDialog(say('Checks', '检查项'), (close) => <Checks engine={engine} dispatch={dispatch} close={close} />),
    openTask(id) {
      const body: DialogBody = (close) => (
        <TaskDialog id={id} engine={engine} openNote={navigation.openNote} close={close} />
      );
      launch(() => showDialog(app, say(`Evidence for ${id}`, `${id} 的证据`), body, { wide: true }));
    },
  };
  const decide = deciding({ ...services, isTrusted, dispatch: () => dispatch() });
  const pages = createPages({ ...services, navigation, decide, isTrusted });
  return { panes: Object.values(pages), navigation };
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
