export interface LineRange {
  readonly first: number;
  readonly last: number;
}

/** `findCode`. It is passed in, since loading remark takes longer than reading a thousand rows. */
export type CodeFinder = (lines: readonly string[]) => LineRange[];

/** False where the note has no fence, front matter or deep indent, and so nothing for `findCode` to find. */
export function mayHoldCode(text: string): boolean {
  return text.includes('```') || text.includes('~~~') || /^\uFEFF?---/.test(text) || /^[ >]*(?: {4}|\t)/m.test(text);
}

/** Marks with 1 each line that is front matter, code or inside a comment: a table there is only an example. */
export function hiddenLines(lines: readonly string[], findCode: CodeFinder): Uint8Array {
  const hidden = new Uint8Array(lines.length);
  for (const { first, last } of findCode(lines)) hidden.fill(1, first, last + 1);
  hideComments(lines, hidden);
  return hidden;
}

/** HTML comments and Obsidian's `%%`. One that is never closed hides nothing. */
function hideComments(lines: readonly string[], hidden: Uint8Array): void {
  let open: { index: number; closer: string } | undefined;
  lines.forEach((line, index) => {
    if (open) {
      if (!line.includes(open.closer)) return;
      hidden.fill(1, open.index, index + 1);
      open = undefined;
    } else if (!hidden[index] && !line.startsWith('|')) {
      const [opening, opener] = /^[\s>]*(%%)|^[^`|]*?<!--/.exec(line) ?? [];
      if (opening === undefined) return;
      const closer = opener ?? '-->';
      if (!line.includes(closer, opening.length)) open = { index, closer };
      else if (/^[\s>]*(?:%%|<!--)/.test(line)) hidden[index] = 1;
    }
  });
}
