import { Plugin, type FileSystemAdapter } from 'obsidian';
import { h, render } from 'preact';
import { commandsFor } from './app/commands';
import { Monitor } from './app/monitor';
import { editNote } from './app/notes';
import { launch } from './app/notices';
import { dismissOverlays } from './app/overlays';
import { createPane } from './app/panes';
import { DeviceStorage } from './app/preferences';
import { createScreens } from './app/screens';
import { LedgerActions } from './ledger/actions';
import { CellCompletion } from './ledger/completion';
import { editorMarks } from './ledger/editor-marks';
import { OpenLedger } from './ledger/open-ledger';
import { readingMarks } from './ledger/reading-marks';
import { connectEngine, type Engine } from './port/engine';
import type { VaultLink } from './port/vault';
import { announceRuns, offerToResume, stopRun } from './run/announcing';
import { Dispatcher } from './run/dispatcher';
import { StatusBar } from './run/status-bar';
import { SettingsTab } from './setup/settings-tab';
import type { Navigation } from './ui/navigation';
import { say } from './ui/words';

/** Wires the parts to Obsidian. Loading reads no file and starts nothing: that waits for the layout. */
export default class ReinsPlugin extends Plugin {
  override onload(): void {
    const { app } = this;
    const storage = new DeviceStorage(app);
    const engine = connectEngine(() => this.vaultLink(storage));
    const monitor: Monitor = new Monitor(engine, () => dispatcher.isRunning);
    const lifetime = new AbortController();
    const dispatcher = new Dispatcher(engine, monitor.live, lifetime.signal);
    const { panes, navigation } = createScreens({
      app,
      engine,
      monitor,
      dispatcher,
      storage,
      unloaded: lifetime.signal,
    });
    const ledger = this.addLedgerEditing(engine, monitor, navigation);
    const relocate = (): void => launch(() => monitor.locate());

    this.addRibbonIcon('rocket', say('Reins: dispatch ready tasks', 'Reins：派发就绪的任务'), () =>
      navigation.dispatch(),
    );
    for (const pane of panes) this.registerView(pane.type, (leaf) => createPane(leaf, pane));
    for (const command of commandsFor({ navigation, ledger, stop: () => launch(() => stopRun(dispatcher)) })) {
      this.addCommand(command);
    }
    this.addSettingTab(new SettingsTab(app, this, { engine, storage, navigation, relocate }));
    this.addStatusBar(monitor, navigation);

    this.register(announceRuns({ monitor, dispatcher, navigation }));
    this.register(dispatcher.ending.subscribe(monitor.changed));
    this.register(() => lifetime.abort());
    this.register(() => monitor.close());
    this.register(dismissOverlays);
    this.registerEvent(
      app.workspace.on('quit', (tasks) => dispatcher.isRunning && tasks.addPromise(dispatcher.abort())),
    );

    app.workspace.onLayoutReady(() => {
      if (lifetime.signal.aborted) return;
      this.onSettingsNote(relocate);
      launch(async () => (await monitor.locate()).state === 'ready' && offerToResume(engine, navigation));
    });
  }

  private vaultLink(storage: DeviceStorage): VaultLink {
    const { app } = this;
    const { repository, home } = storage.preferences;
    return {
      // The manifest says desktop only, where the vault is always a folder.
      folder: (app.vault.adapter as FileSystemAdapter).getBasePath(),
      configDir: app.vault.configDir,
      repository,
      home,
      apiKey: storage.apiKey,
      env: process.env,
      editNote: (path, edit) => editNote(app, path, edit),
    };
  }

  private onSettingsNote(changed: () => void): void {
    const { vault } = this.app;
    const onFile = ({ path }: { path: string }, oldPath = ''): void => {
      if ([path, oldPath].some((each) => /(^|\/)reins\.md$/.test(each))) changed();
    };
    this.registerEvent(vault.on('create', onFile));
    this.registerEvent(vault.on('modify', onFile));
    this.registerEvent(vault.on('delete', onFile));
    this.registerEvent(vault.on('rename', onFile));
  }

  private addLedgerEditing(engine: Engine, { place }: Monitor, navigation: Navigation): LedgerActions {
    const ledger = new OpenLedger(this.app, engine, place);
    const actions = new LedgerActions(this.app, engine, ledger, navigation);
    this.registerEditorExtension(editorMarks(ledger));
    this.registerMarkdownPostProcessor(readingMarks(ledger, actions.onReadingClick));
    this.registerEditorSuggest(new CellCompletion(this.app, ledger));
    this.registerEvent(
      this.app.workspace.on(
        'editor-menu',
        (menu, editor, { file }) => ledger.is(file) && actions.fillEditorMenu(menu, editor),
      ),
    );
    return actions;
  }

  private addStatusBar(monitor: Monitor, navigation: Navigation): void {
    const item = this.addStatusBarItem();
    item.addClass('reins-status-bar');
    const draw = (): void =>
      render(h(StatusBar, { live: monitor.live.value, waiting: monitor.waiting.value, navigation }), item);
    this.register(monitor.live.subscribe(draw));
    this.register(monitor.waiting.subscribe(draw));
  }
}
