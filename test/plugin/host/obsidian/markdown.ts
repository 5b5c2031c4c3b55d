import { defaultKeymap } from '@codemirror/commands';
import { StateField } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { Menu } from './controls';
import { Editor } from './editor';
import { Component, debounce } from './events';
import { suggesting } from './suggest';
import { blocksOf, drawTable, isTable, tableWidgets } from './tables';
import { ItemView } from './workspace';

export const editorInfoField = StateField.define({ create: () => null, update: (info) => info });

export class MarkdownRenderChild extends Component {
  constructor(containerEl) {
    super();
    this.containerEl = containerEl;
  }
}

/**
 * A note, in Live Preview, source mode (`source: true`) or Reading view (`mode: 'preview'`). It saves two seconds
 * after a change. Unlike the app it merges nothing: a write that passes unsaved typing by is lost, and a test sees that.
 */
export class MarkdownView extends ItemView {
  renderChildren = [];
  requestSave = debounce(() => this.save(), 2000, true);

  getViewType = () => 'markdown';
  getIcon = () => 'file-text';
  getDisplayText = () => this.file.path.replace(/\.md$/, '');
  getMode = () => this.mode;

  async onOpen({ path, mode = 'source', source = false }) {
    const { vault } = this.app;
    Object.assign(this, { mode, file: vault.getFileByPath(path) });
    this.saved = await this.readFile();
    const changed = () => this.requestSave();
    const openCell = (parent, text, write) => this.makeEditor(parent, text, (editor) => write(editor.getValue())).cm;
    const sourceEl = this.contentEl.createDiv({ cls: 'markdown-source-view' });
    this.editor = this.makeEditor(
      sourceEl,
      this.saved,
      changed,
      source || mode === 'preview' ? [] : tableWidgets(openCell),
    );
    this.readingEl = this.contentEl.createDiv({ cls: 'markdown-preview-view markdown-rendered' });
    (mode === 'preview' ? sourceEl : this.readingEl).hidden = true;
    this.registerEvent(vault.on('modify', (file) => file === this.file && this.reload()));
    this.drawReading();
  }

  /** As in the app, a call during a save only asks for another after it. */
  async save() {
    this.savesAgain = this.isSaving;
    if (this.isSaving) return;
    const text = this.editor.getValue();
    if (text === this.saved) return;
    this.saved = text;
    this.isSaving = true;
    await this.app.vault.process(this.file, () => text);
    this.isSaving = false;
    if (this.savesAgain) void this.save();
  }

  async readFile() {
    await this.app.vault.writes;
    return (await this.app.vault.read(this.file)).replaceAll('\r\n', '\n');
  }

  async reload() {
    const before = this.saved;
    const text = await this.readFile();
    if (text === before || this.saved !== before || this.editor.getValue() !== before) return;
    this.saved = text;
    this.editor.cm.dispatch({ changes: { from: 0, to: before.length, insert: text } });
    this.drawReading();
  }

  makeEditor(parent, doc, onChange, more = []) {
    const contextmenu = (event, cm) => {
      const menu = new Menu();
      cm.dispatch({ selection: { anchor: cm.posAtCoords(event, false) } });
      this.app.workspace.trigger('editor-menu', menu, editor, this);
      menu.showAtMouseEvent(event);
      return true;
    };
    const extensions = [
      editorInfoField.init(() => this),
      keymap.of(defaultKeymap),
      EditorView.domEventHandlers({ contextmenu }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(editor)),
      suggesting(this.app.suggests, () => editor, this.file),
      this.app.editorExtensions,
      more,
    ];
    const editor = new Editor(new EditorView({ parent, doc, selection: { anchor: doc.length }, extensions }));
    return editor;
  }

  drawReading() {
    if (this.mode !== 'preview') return;
    for (const child of this.renderChildren.splice(0)) child.unload();
    this.readingEl.empty();
    const addChild = (child) => (this.renderChildren.push(child), child.onload());
    for (const { text } of blocksOf(this.saved)) {
      const section = document.createElement('div');
      const heading = /^(#+) (.*)/.exec(text);
      if (isTable(text)) drawTable(section, text, (cell, content) => (cell.textContent = content));
      else section.createEl(heading ? `h${heading[1].length}` : 'p', { text: heading?.[2] ?? text });
      for (const processor of this.app.postProcessors) processor(section, { sourcePath: this.file.path, addChild });
      this.readingEl.append(section);
    }
  }
}
