import type { Nodes } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { LineRange } from './hidden-lines';

/** A line that may open or close code or front matter, or that is indented. */
const SHAPES_BLOCKS = /```|~~~|^\uFEFF?---\s*$|^[ >]*(?: {2}|\t)\s*[^\s|]|^</;
const INDENTED_ROW = /^[ >]*(?: {4}|\t)\s*\|/;
/** Lines kept on each side of such a line, which tell remark what list or quote it lies in. */
const CONTEXT = 2;
/** Only blocks matter here, and these are what can make a long paragraph slow. */
const INLINE_CONSTRUCTS = ['attention', 'labelStartImage', 'labelStartLink', 'labelEnd', 'htmlText', 'codeText'];

/** Where a note's code blocks and front matter lie. */
export function findCode(lines: readonly string[]): LineRange[] {
  const kept = outline(lines);
  const rangesIn = (node: Nodes): LineRange[] => {
    if ('children' in node) return node.children.flatMap(rangesIn);
    if ((node.type !== 'code' && node.type !== 'yaml') || !node.position) return [];
    const { start, end } = node.position;
    return [{ first: kept[start.line - 1] ?? 0, last: kept[end.line - 1] ?? lines.length }];
  };
  const note = kept.map((index) => `${lines[index]?.trimEnd()}\n`).join('');
  const parser = unified().data('micromarkExtensions', [{ disable: { null: INLINE_CONSTRUCTS } }]);
  return rangesIn(parser.use(remarkParse).use(remarkFrontmatter).parse(note));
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
