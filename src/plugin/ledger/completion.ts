import {
  EditorSuggest,
  type App,
  type Editor,
  type EditorPosition,
  type EditorSuggestContext,
  type EditorSuggestTriggerInfo,
  type TFile,
} from 'obsidian';
import { cellSpan, looksLikeRow, splitRow } from '../../ledger/markdown/cells';
import { say } from '../ui/words';
import type { OpenLedger } from './open-ledger';
import { allRows, tableAt, type LedgerOutline } from './outline';
import { STATUS_LOOKS } from './statuses';
import { cellKindAround, type CellKind } from './table-marks';

interface Completion {
  readonly text: string;
  readonly note: string;
  /** What it can be found by, beside its text. */
  readonly aliases: string;
}

/** What is being typed, at the end of the text before the cursor. */
const TYPED: Record<CellKind, RegExp> = { status: /[^|\s][^|]*$/, dependsOn: /[^|\s,，、;；]+$/ };

/** Completes statuses in the ledger's own spelling, and dependencies by id or title. */
export class CellCompletion extends EditorSuggest<Completion> {
  override limit = 20;
  private kind: CellKind = 'status';

  constructor(
    app: App,
    private readonly ledger: OpenLedger,
  ) {
    super(app);
  }

  override onTrigger(cursor: EditorPosition, editor: Editor, file: TFile | null): EditorSuggestTriggerInfo | null {
    const outline = this.ledger.outline.value;
    if (!outline || !this.ledger.is(file)) return null;
    const line = editor.getLine(cursor.line);
    const kind = cellKindAround(activeDocument.activeElement) ?? cellKindAt(outline, line, cursor);
    const query = kind && TYPED[kind].exec(line.slice(0, cursor.ch))?.[0];
    // With the cursor inside a word, a person is passing through, not typing.
    if (!query || /^[^|\s,，、;；]/.test(line.slice(cursor.ch))) return null;
    this.kind = kind;
    return { start: { line: cursor.line, ch: cursor.ch - query.length }, end: cursor, query };
  }

  override getSuggestions({ query }: EditorSuggestContext): Completion[] {
    const outline = this.ledger.outline.value;
    const all = outline ? completionsOf(outline, this.kind) : [];
    const typed = query.trim().toLowerCase();
    if (all.some(({ text }) => text === query.trim())) return [];
    const matches = all.filter(({ text, aliases }) => `${text} ${aliases}`.toLowerCase().includes(typed));
    const leads = ({ text, aliases }: Completion): number =>
      Number([text, aliases].some((name) => name.toLowerCase().startsWith(typed)));
    return matches.sort((a, b) => leads(b) - leads(a)).slice(0, this.limit);
  }

  override renderSuggestion({ text, note }: Completion, element: HTMLElement): void {
    element.createSpan({ text });
    if (note.toLowerCase() !== text.toLowerCase()) element.createSpan({ text: note, cls: 'reins-suggestion-note' });
  }

  override selectSuggestion({ text }: Completion): void {
    if (!this.context) return;
    const { editor, start, end } = this.context;
    editor.replaceRange(text, start, end);
    editor.setCursor({ line: start.line, ch: start.ch + text.length });
    this.close();
  }
}

function cellKindAt(outline: LedgerOutline, line: string, cursor: EditorPosition): CellKind | undefined {
  const table = tableAt(outline, cursor.line + 1);
  const lastLine = table?.rows.at(-1)?.line ?? (table?.line ?? 0) + 1;
  // A row that is being added is one past the last that has been read.
  if (!table || !looksLikeRow(line) || cursor.line > lastLine) return undefined;
  const row = splitRow(line, cursor.line);
  const column = row.cells.findLastIndex((_, place) => cellSpan(row, place).from <= cursor.ch);
  return (['status', 'dependsOn'] as const).find((kind) => table.columns[kind] === column);
}

function completionsOf(outline: LedgerOutline, kind: CellKind): Completion[] {
  if (kind === 'dependsOn') return allRows(outline).map(({ id, title }) => ({ text: id, note: title, aliases: title }));
  return outline.words.map(({ status, word }) => {
    const { name } = STATUS_LOOKS[status];
    return { text: word, note: say(name), aliases: `${status} ${name.en} ${name.zh}` };
  });
}
