// Live Preview replaces each table with a widget, and edits a cell in a small editor that holds that cell alone.
import { StateField } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';

/** A note's blocks, as `{ text, from }`. */
export function blocksOf(text) {
  return [...text.matchAll(/(?:^.+\n?)+/gm)].map((match) => ({ text: match[0].trimEnd(), from: match.index }));
}

export const isTable = (block) => /^\|.*\n\|[\s:|-]+$/m.test(block);

export function drawTable(parent, block, fillCell) {
  const table = parent.createEl('table');
  const [head, body] = [table.createEl('thead'), table.createEl('tbody')];
  block.split('\n').forEach((line, row) => {
    if (row === 1) return;
    const tr = (row === 0 ? head : body).createEl('tr');
    cellsOf(line).forEach((text, column) => fillCell(tr.createEl(row === 0 ? 'th' : 'td'), text.trim(), row, column));
  });
}

/** `openCell(parent, text, onChange)` makes a cell's editor. */
export function tableWidgets(openCell) {
  const decorate = ({ doc }) => {
    const tables = blocksOf(doc.toString()).filter(({ text }) => isTable(text));
    const replace = (text) => Decoration.replace({ widget: new TableWidget(text, openCell), block: true });
    return Decoration.set(tables.map(({ text, from }) => replace(text).range(from, from + text.length)));
  };
  return StateField.define({
    create: decorate,
    update: (value, { docChanged, state }) => (docChanged ? decorate(state) : value),
    provide: (field) => EditorView.decorations.from(field),
  });
}

function cellsOf(line) {
  return line.split(/(?<!\\)\|/).slice(1, -1);
}

class TableWidget extends WidgetType {
  constructor(text, openCell) {
    super();
    this.text = text;
    this.openCell = openCell;
  }

  eq(other) {
    return other.text === this.text;
  }

  /** The table stays while one of its cells is being edited. */
  updateDOM(dom) {
    return dom.contains(document.activeElement);
  }

  toDOM(view) {
    const dom = Object.assign(document.createElement('div'), { className: 'cm-table-widget markdown-rendered' });
    drawTable(dom, this.text, (cell, text, row, column) => {
      const shown = cell.createDiv({ cls: 'table-cell-wrapper', text });
      const write = (typed) => {
        const line = view.state.doc.line(view.state.doc.lineAt(view.posAtDOM(dom)).number + row);
        const insert = `|${cellsOf(line.text).with(column, ` ${typed} `).join('|')}|`;
        shown.textContent = typed;
        view.dispatch({ changes: { from: line.from, to: line.to, insert } });
      };
      cell.addEventListener('mousedown', (event) => {
        if (shown.style.display) return;
        event.preventDefault();
        shown.style.display = 'none';
        const wrapper = cell.createDiv({ cls: 'table-cell-wrapper' });
        const editor = this.openCell(wrapper, shown.textContent, write);
        const leave = () => (editor.destroy(), wrapper.remove(), (shown.style.display = ''));
        editor.focus();
        editor.contentDOM.addEventListener('blur', () => setTimeout(leave));
      });
    });
    return dom;
  }
}
