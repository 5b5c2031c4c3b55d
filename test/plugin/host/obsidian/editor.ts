/** Obsidian's line-and-column interface over a real CodeMirror view. */
export class Editor {
  constructor(cm) {
    this.cm = cm;
  }

  getValue() {
    return this.cm.state.doc.toString();
  }

  getLine(line) {
    return this.cm.state.doc.line(line + 1).text;
  }

  getCursor() {
    return this.offsetToPos(this.cm.state.selection.main.head);
  }

  setCursor(position) {
    this.cm.dispatch({ selection: { anchor: this.posToOffset(position) }, scrollIntoView: true });
  }

  replaceRange(insert, from, to = from) {
    this.cm.dispatch({ changes: { from: this.posToOffset(from), to: this.posToOffset(to), insert } });
  }

  offsetToPos(offset) {
    const line = this.cm.state.doc.lineAt(offset);
    return { line: line.number - 1, ch: offset - line.from };
  }

  posToOffset({ line, ch }) {
    return this.cm.state.doc.line(line + 1).from + ch;
  }
}
