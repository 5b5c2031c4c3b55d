import { StateEffect, type Extension, type Range, type Text } from '@codemirror/state';
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from '@codemirror/view';
import { debounce, editorInfoField } from 'obsidian';
import { cellSpan, splitRow } from '../../ledger/markdown/cells';
import { say } from '../ui/words';
import type { OpenLedger } from './open-ledger';
import { rowAt, tableAt, type LedgerOutline } from './outline';
import { STATUS_LOOKS } from './statuses';
import { markTables } from './table-marks';

const TYPING_PAUSE_MS = 250;

/** Badges and problems in the ledger's editor: on its lines of source, and on the tables that Live Preview draws. */
export function editorMarks(ledger: OpenLedger): Extension {
  return ViewPlugin.define((view) => new EditorMarks(view, ledger), { decorations: (marks) => marks.decorations });
}

class EditorMarks {
  decorations: DecorationSet = Decoration.none;
  /** The last reading, and the text that it was of. */
  private reading?: { readonly doc: Text; readonly outline?: LedgerOutline };
  private readonly wasRead = StateEffect.define();
  private readonly readSoon = debounce(() => void this.read(), TYPING_PAUSE_MS, true);
  private readonly markSoon = debounce(() => void this.markDrawnTables(), 0);
  private readonly unsubscribe: () => void;

  constructor(
    private readonly view: EditorView,
    private readonly ledger: OpenLedger,
  ) {
    this.unsubscribe = ledger.place.subscribe(() => this.readSoon());
    this.readSoon();
  }

  update(update: ViewUpdate): void {
    const hasReading = update.transactions.some(({ effects }) => effects.some((effect) => effect.is(this.wasRead)));
    if (update.docChanged) {
      // A keystroke only moves the marks. The text is read again once typing pauses.
      this.decorations = this.decorations.map(update.changes);
      this.readSoon();
    } else if ((hasReading || update.viewportChanged) && this.reading?.doc === update.state.doc) {
      this.decorations = this.reading.outline ? visibleMarks(this.view, this.reading.outline) : Decoration.none;
    }
    if (hasReading || update.geometryChanged || update.viewportChanged) this.markSoon();
  }

  destroy(): void {
    this.readSoon.cancel();
    this.markSoon.cancel();
    this.unsubscribe();
  }

  private async read(): Promise<void> {
    const { state, dom } = this.view;
    // Live Preview edits a cell in an editor of its own, which holds that cell's text alone.
    const isLedger = this.ledger.is(state.field(editorInfoField, false)?.file) && !dom.closest('table');
    if (!isLedger && !this.reading?.outline) return;
    const outline = isLedger ? await this.ledger.read(state.doc.toString()) : undefined;
    if (state.doc !== this.view.state.doc) return;
    this.reading = { doc: state.doc, outline };
    this.view.dispatch({ effects: this.wasRead.of(null) });
  }

  private async markDrawnTables(): Promise<void> {
    if (this.reading?.outline) await markTables(this.view.contentDOM, this.reading.outline);
  }
}

function visibleMarks({ state: { doc }, visibleRanges }: EditorView, outline: LedgerOutline): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (const { from, to } of visibleRanges) {
    for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) {
      marks.push(...lineMarks(doc.line(number), outline));
    }
  }
  return Decoration.set(marks, true);
}

function lineMarks(line: { number: number; from: number; text: string }, outline: LedgerOutline): Range<Decoration>[] {
  const problem = outline.problems[line.number];
  const marks = problem
    ? [Decoration.line({ class: 'reins-faulty', attributes: { 'data-reins-problem': say(problem) } }).range(line.from)]
    : [];
  const [table, row] = [tableAt(outline, line.number), rowAt(outline, line.number)];
  if (!row || table?.columns.status === undefined) return marks;

  const { from, to } = cellSpan(splitRow(line.text, 0, table.width), table.columns.status);
  const cell = line.text.slice(from, to);
  if (cell.trim() === '') return marks;
  const start = line.from + from + cell.search(/\S/);
  const badge = Decoration.mark({
    class: 'reins-status',
    attributes: { 'data-reins-tone': STATUS_LOOKS[row.status].tone },
  });
  return [...marks, badge.range(start, start + cell.trim().length)];
}
