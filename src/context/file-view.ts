import { outline, type OutlineEntry } from '../syntax/outline';

/** From 1, both ends included. With no `to`, as much as one view holds. */
export interface LineRange {
  readonly from: number;
  readonly to?: number;
}

/** A file beyond this size is first shown as an outline. */
const LARGE_FILE_CHARS = 24_000;
const VIEW_CHARS = 48_000;
const OUTLINE_CHARS = 6_000;
const OPENING_CHARS = 1_200;

/** What the `read` tool shows. Lines carry no numbers, so that they can be copied into an edit as they are. */
export async function viewFile(path: string, text: string, range?: LineRange): Promise<string> {
  if (text.includes('\0')) return `[${path} is a binary file]`;
  if (text === '') return `[${path} is empty]`;
  if (!range && text.length <= LARGE_FILE_CHARS) return text;

  const lines = linesOf(text);
  if (range) return viewLines(lines, range, VIEW_CHARS);
  const entries = await outline(path, text);
  const advice = `[${path} has ${lines.length} lines. Read the lines that you need, or search it.]`;
  if (entries.length === 0) return `${advice}\n${viewLines(lines, { from: 1 }, OUTLINE_CHARS)}`;
  const opening = viewLines(lines, { from: 1 }, OPENING_CHARS);
  return `${advice}\n[outline]\n${outlineText(entries, OUTLINE_CHARS)}\n${opening}`;
}

/** The fullest form of an outline that fits: signatures, then names, then every few names as landmarks. */
export function outlineText(entries: readonly OutlineEntry[], maxChars: number): string {
  const signatures = entries
    .map(({ depth, line, endLine, signature }) => `${' '.repeat(depth)}${line}-${endLine} ${signature}`)
    .join('\n');
  if (signatures.length <= maxChars) return signatures;

  const names = entries.map(({ line, name }) => `${line} ${name}`);
  const step = Math.ceil(names.join(', ').length / maxChars);
  const shown = names.filter((_, index) => index % step === 0).join(', ');
  return step === 1 ? shown : `${shown} (1 in ${step} of ${names.length} declarations)`;
}

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n');
}

/** The lines under a heading that says which they are, as many as fit. */
export function viewLines(lines: readonly string[], { from, to = Infinity }: LineRange, maxChars: number): string {
  if (from > lines.length) return `[the file ends at line ${lines.length}]`;
  const first = Math.max(1, from);
  const shown: string[] = [];
  let left = maxChars;
  for (const line of lines.slice(first - 1, Math.max(first, to))) {
    if (line.length > left && shown.length > 0) break;
    shown.push(line.length > left ? `${line.slice(0, left)}[line cut]` : line);
    left -= line.length + 1;
  }
  return `[lines ${first}-${first + shown.length - 1} of ${lines.length}]\n${shown.join('\n')}`;
}
