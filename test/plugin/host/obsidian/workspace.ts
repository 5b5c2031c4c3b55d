import { setIcon } from './controls';
import { Component, Events } from './events';

export class ItemView extends Component {
  constructor(leaf) {
    super();
    this.leaf = leaf;
    this.app = leaf.app;
    this.containerEl = leaf.element.createDiv({ cls: 'workspace-leaf-content' });
    this.contentEl = this.containerEl.createDiv({ cls: 'view-content' });
  }

  async onOpen() {}
  async onClose() {}
}

export class WorkspaceLeaf {
  constructor(app, side) {
    this.app = app;
    this.side = document.querySelector(side);
    this.tab = this.side.querySelector('.tabs').createDiv({ cls: 'workspace-tab-header' });
    this.tab.addEventListener('click', () => app.workspace.revealLeaf(this));
    this.element = this.side.createDiv({ cls: 'workspace-leaf' });
    app.workspace.leaves.push(this);
  }

  async setViewState({ type, state }) {
    this.deferred = undefined;
    this.view = this.app.viewTypes.get(type)(this);
    this.view.containerEl.dataset.type = type;
    await this.view.onOpen(state);
    setIcon(this.tab.createSpan(), this.view.getIcon());
    this.tab.createSpan({ text: this.view.getDisplayText() });
    await this.app.workspace.revealLeaf(this);
  }

  getViewState() {
    return { type: this.view.getViewType(), state: { file: this.deferred?.state.path ?? this.view.file?.path } };
  }

  /** As a tab in the background after a restart: its view is a stand-in until it is revealed. */
  defer(viewState) {
    this.deferred = viewState;
    this.view = { getViewType: () => viewState.type };
  }

  /** Into a window of its own, with its own globals. Its code still runs in this one. */
  popOut() {
    const { document: other } = window.open();
    other.head.append(...[...document.querySelectorAll('style')].map((style) => style.cloneNode(true)));
    other.body.className = document.body.className;
    other.body.append(this.element);
  }

  openFile({ path }) {
    return this.setViewState({ type: 'markdown', state: { path } });
  }

  async detach() {
    const { leaves } = this.app.workspace;
    leaves.splice(leaves.indexOf(this), 1);
    await this.view.onClose();
    this.view.unload();
    this.tab.remove();
    this.element.remove();
  }
}

/** As in the app, an Escape that a view leaves unhandled goes back to a note. */
export class Workspace extends Events {
  leaves = [];

  constructor(app) {
    super();
    this.app = app;
    window.addEventListener('keydown', (event) => {
      const isUnhandled = event.key === 'Escape' && !event.defaultPrevented && event.target.closest?.('.mod-root');
      const [note] = this.getLeavesOfType('markdown');
      if (isUnhandled && note) this.revealLeaf(note);
    });
  }

  onLayoutReady(callback) {
    setTimeout(callback);
  }

  getLeaf() {
    return new WorkspaceLeaf(this.app, '.mod-root');
  }

  getRightLeaf() {
    return new WorkspaceLeaf(this.app, '.mod-right-split');
  }

  getLeavesOfType(type) {
    return this.leaves.filter(({ view }) => view?.getViewType() === type);
  }

  getActiveViewOfType(type) {
    return this.active?.view instanceof type ? this.active.view : null;
  }

  async revealLeaf(leaf) {
    if (leaf.deferred) await leaf.setViewState(leaf.deferred);
    if (leaf.side.matches('.mod-root')) this.active = leaf;
    for (const other of this.leaves.filter(({ side }) => side === leaf.side)) {
      other.element.hidden = other !== leaf;
      other.tab.toggleClass('is-active', other === leaf);
    }
  }

  setActiveLeaf(leaf) {
    if (leaf !== this.announced) this.trigger('active-leaf-change', leaf);
    this.announced = leaf;
  }

  async openLinkText(path, _source, _newLeaf, { state = {} } = {}) {
    const open = this.getLeavesOfType('markdown').find(({ view }) => view.file.path === path);
    await (open ? this.revealLeaf(open) : this.getLeaf().setViewState({ type: 'markdown', state: { path, ...state } }));
  }
}
