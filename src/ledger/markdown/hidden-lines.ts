import type { Nodes } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** A line that may open or close code or front matter, or that is indented. */
const SHAPES_BLOCKS = /```|~~~|^\uFEFF?---\s*$|^[ >]*(?: {2}|\t)\s*[^\s|]|^</;
const INDENTED_ROW = /^[ >]*(?: {4}|\t)\s*\|/;
/** Lines kept on each side of such a line, which tell remark what list or quote it lies in. */
const CONTEXT = 2;
/** Only blocks matter here, and these are what can make a long paragraph slow. */
const INLINE_CONSTRUCTS = ['attention', 'labelStartImage', 'labelStartLink', 'labelEnd', 'htmlText', 'codeText'];

/** Marks with 1 each line that is front matter, code or inside a comment: a table there is only an example. */
export function hiddenLines(lines: readonly string[]): Uint8Array {
  const hidden = new Uint8Array(lines.length);
  hideCode(lines, hidden);
  hideComments(lines, hidden);
  return hidden;
}

function hideCode(lines: readonly string[], hidden: Uint8Array): void {
  const kept = outline(lines);
  if (kept.length === 0) return;
  const note = kept.map((index) => `${lines[index]?.trimEnd()}\n`).join('');
  const visit = (node: Nodes): void => {
    if ('children' in node) node.children.forEach(visit);
    if ((node.type !== 'code' && node.type !== 'yaml') || !node.position) return;
    const { start, end } = node.position;
    hidden.fill(1, kept[start.line - 1], (kept[end.line - 1] ?? lines.length) + 1);
  };
  const parser = unified().data('micromarkExtensions', [{ disable: { null: INLINE_CONSTRUCTS } }]);
  visit(parser.use(remarkParse).use(remarkFrontmatter).parse(note));
}

/** The lines that remark needs to see. Given the tables' rows and the prose too, it is a hundred times slower. */
function outline(lines: readonly string[]): number[] {
  const isIndentedRow = (index: number): boolean => INDENTED_ROW.test(lines[index] ?? '');
  const kept: number[] = [];
  lines.forEach((line, index) => {
    const isEdgeOfTable = isIndentedRow(index) && !(isIndentedRow(index - 1) && isIndentedRow(index + 1));
    if (!isEdgeOfTable && (line.startsWith('|') || !SHAPES_BLOCKS.test(line))) return;
    const last = Math.min(index + CONTEXT, lines.length - 1);
    for (let next = Math.max(index - CONTEXT, (kept.at(-1) ?? -1) + 1); next <= last; next++) kept.push(next);
  });
  return kept;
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
