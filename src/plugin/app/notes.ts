import { MarkdownView, type App, type Editor, type TFile } from 'obsidian';

const TRIES_TO_FIND = 40;
const TRIES_TO_SAVE = 20;
const PAUSE_MS = 50;

/** Brings a note's tab to the front, or opens one. Gives false for a note that the vault does not have. */
export async function showNote({ vault, workspace }: App, path: string): Promise<boolean> {
  // Obsidian takes a moment to notice a note that the engine has just written.
  for (let tries = 0; tries < TRIES_TO_FIND && !vault.getFileByPath(path); tries++) await pause();
  const file = vault.getFileByPath(path);
  if (!file) return false;
  // By its state, since a tab that has yet to be shown has no view of its own.
  const open = workspace.getLeavesOfType('markdown').find((leaf) => leaf.getViewState().state?.file === path);
  await (open ? workspace.revealLeaf(open) : workspace.getLeaf('tab').openFile(file));
  return true;
}

/** Applies an edit to a note so that unsaved typing survives. Gives false for a note that the vault does not know. */
export async function editNote(app: App, path: string, edit: (text: string) => string): Promise<boolean> {
  const file = app.vault.getFileByPath(path);
  if (!file) return false;
  const view = await saveTyping(app, path);
  if (view) {
    replaceText(view.editor, edit(view.editor.getValue()));
    await save(app, view, file);
  } else {
    await app.vault.process(file, edit);
  }
  return true;
}

/**
 * Saves what has been typed into a note, and gives its editor if that holds exactly what the file does.
 * An editor that has yet to load a synced change does not, nor one whose file has CRLF line ends.
 */
export async function saveTyping(app: App, path: string): Promise<MarkdownView | undefined> {
  const views = app.workspace.getLeavesOfType('markdown').map((leaf) => leaf.view);
  for (const view of views) {
    if (!(view instanceof MarkdownView) || view.file?.path !== path || view.getMode() !== 'source') continue;
    const { file } = view;
    const saved = await app.vault.read(file);
    const typed = view.editor.getValue();
    if (typed === saved) return view;
    if (typed !== saved.replaceAll('\r\n', '\n') && (await save(app, view, file))) return view;
  }
  return undefined;
}

/** Whether the file came to hold the editor's text. While an earlier save is under way, `save` returns at once. */
async function save(app: App, view: MarkdownView, file: TFile): Promise<boolean> {
  for (let tries = 0; tries < TRIES_TO_SAVE; tries++) {
    const typed = view.editor.getValue();
    await view.save();
    if (typed === (await app.vault.read(file))) return true;
    await pause();
  }
  return false;
}

function pause(): Promise<void> {
  return new Promise((resolve) => window.setTimeout(resolve, PAUSE_MS));
}

/** Touches only what differs, line by line where it can, so that the cursor stays where it is. */
function replaceText(editor: Editor, text: string): void {
  const before = editor.getValue();
  const [oldLines, newLines] = [before.split('\n'), text.split('\n')];
  if (oldLines.length !== newLines.length) return replaceMiddle(editor, 0, before, text);
  for (const [line, old] of oldLines.entries()) {
    const changed = newLines[line] ?? '';
    if (changed !== old) replaceMiddle(editor, editor.posToOffset({ line, ch: 0 }), old, changed);
  }
}

function replaceMiddle(editor: Editor, offset: number, before: string, after: string): void {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [from, to] = [editor.offsetToPos(offset + start), editor.offsetToPos(offset + before.length - end)];
  editor.replaceRange(after.slice(start, after.length - end), from, to);
}
