import { Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';

export class EditorSuggest {
  context = null;
  popup = Object.assign(document.createElement('div'), { className: 'suggestion-container' });

  constructor(app) {
    this.app = app;
  }

  async ask(editor, file) {
    const trigger = this.onTrigger(editor.getCursor(), editor, file);
    this.context = trigger && { ...trigger, editor, file };
    const suggestions = trigger ? await this.getSuggestions(this.context) : [];
    if (suggestions.length === 0) return this.close();
    this.popup.empty();
    for (const suggestion of suggestions.slice(0, this.limit)) {
      const row = this.popup.createDiv({ cls: 'suggestion-item' });
      this.renderSuggestion(suggestion, row);
      row.addEventListener('click', () => this.selectSuggestion(suggestion));
    }
    this.popup.firstChild.addClass('is-selected');
    const { left, bottom } = editor.cm.coordsAtPos(editor.cm.state.selection.main.head);
    Object.assign(this.popup.style, { left: `${left}px`, top: `${bottom + 4}px` });
    document.body.append(this.popup);
  }

  close() {
    this.popup.remove();
  }
}

/** Asks the suggesters after each change to an editor, and lets Enter take the first suggestion. */
export function suggesting(suggests, getEditor, file) {
  const accept = () => {
    const open = suggests.find(({ popup }) => popup.isConnected);
    open?.popup.firstChild.click();
    return open !== undefined;
  };
  const ask = ({ docChanged, view }) => {
    if (docChanged && view.hasFocus) setTimeout(() => suggests.forEach((suggest) => suggest.ask(getEditor(), file)));
  };
  return [Prec.high(keymap.of([{ key: 'Enter', run: accept }])), EditorView.updateListener.of(ask)];
}
