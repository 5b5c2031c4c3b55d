import { MarkdownView, Modal, Vault, Workspace } from './obsidian';

/** The window of the test host, over a real folder. Tests drive it through the DOM and these methods. */
export class App {
  commands = new Map();
  viewTypes = new Map([['markdown', (leaf) => new MarkdownView(leaf)]]);
  postProcessors = [];
  editorExtensions = [];
  suggests = [];
  workspace = new Workspace(this);

  constructor({ folder, files, language, disk, storage = {}, secrets = {} }) {
    this.vault = new Vault(folder, disk);
    for (const path of files) this.vault.noticeFile(path);
    Object.assign(this, { storage, secrets });
    this.secretStorage = { getSecret: (id) => secrets[id] ?? null, setSecret: (id, secret) => (secrets[id] = secret) };

    document.documentElement.lang = language;
    document.body.className = 'theme-light';
    const row = document.body.createDiv({ cls: 'workspace' });
    row.createDiv({ cls: 'workspace-ribbon' });
    for (const side of ['mod-root', 'mod-right-split'])
      row.createDiv({ cls: `workspace-split ${side}` }).createDiv({ cls: 'tabs' });
    document.body.createDiv({ cls: 'status-bar' });
    document.body.createDiv({ cls: 'notice-container' });
  }

  loadLocalStorage(key) {
    return this.storage[key] ?? null;
  }

  saveLocalStorage(key, value) {
    this.storage[key] = JSON.parse(JSON.stringify(value));
  }

  async enable(PluginClass) {
    this.plugin = new PluginClass(this, { id: 'reins', name: 'Reins' });
    await this.plugin.onload();
  }

  runCommand(id) {
    this.commands.get(id).callback();
  }

  openSettings() {
    const modal = new Modal(this);
    modal.modalEl.addClass('mod-settings');
    modal.contentEl.append(this.settingTab.containerEl);
    this.settingTab.display();
    modal.open();
  }
}
