import type { Nodes } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { LineRange } from './hidden-lines';

const FENCE = /```|~~~|^\uFEFF?---\s*$/;
const INDENTED_ROW = /^[ >]*(?: {4}|\t)\s*\|/;
/** Lines kept on each side of a fence or an indented table. */
const CONTEXT = 2;
/** Inline markup can make a long paragraph slow, and people mean a fence as one even right after an HTML tag. */
const UNNEEDED = ['attention', 'labelStartImage', 'labelStartLink', 'labelEnd', 'codeText', 'htmlText', 'htmlFlow'];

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
  const parser = unified().data('micromarkExtensions', [{ disable: { null: UNNEEDED } }]);
  return rangesIn(parser.use(remarkParse).use(remarkFrontmatter).parse(note));
}

/**
 * The lines that remark needs to see: fences, the edges of indented tables, and the list items that they lie in.
 * Given the tables' rows too, it is a hundred times slower, and on long lists its time is quadratic.
 */
function outline(lines: readonly string[]): number[] {
  const isIndentedRow = (index: number): boolean => INDENTED_ROW.test(lines[index] ?? '');
  const isKept = new Uint8Array(lines.length);
  lines.forEach((line, index) => {
    const isEdgeOfTable = isIndentedRow(index) && !(isIndentedRow(index - 1) && isIndentedRow(index + 1));
    if (isEdgeOfTable || (!line.startsWith('|') && FENCE.test(line)))
      isKept.fill(1, Math.max(index - CONTEXT, 0), index + CONTEXT + 1);
  });

  const kept: number[] = [];
  let indentBelow = 0;
  for (let index = lines.length - 1; index >= 0; index--) {
    if (!isKept[index] && indentBelow === 0) continue;
    const indent = (lines[index] ?? '').search(/[^\s>]/);
    if (!isKept[index] && (indent === -1 || indent >= indentBelow)) continue;
    kept.push(index);
    if (indent !== -1) indentBelow = indent;
  }
  return kept.reverse();
}
