import type { FileTree } from '../workspace/tree';

interface Quoting {
  readonly file: string;
  readonly line: number;
  readonly quote: string;
}

/** What a model copies along with a line: a line number from `read`, or a diff's sign. */
const MARGIN = /^(\s*\d+(:|\t|\s*[|│→])|[+-])/gm;
const FENCE = /^\s*`+(\w*\n)?|`+\s*$/g;
/** On a line of its own, or at the end, it stands for text that was left out. */
const ELLIPSIS = /(?:^|\n)\s*(?:\.{3}|…)\s*\n|(?:\.{3}|…)\s*$/;

/** Looks for each quote in its file, in the first of the trees that has it there. White space is not compared. */
export async function locateQuotes<T extends Quoting>(
  items: readonly T[],
  trees: readonly FileTree[],
): Promise<(T & { founded: boolean })[]> {
  if (items.length === 0) return [];
  const versions = await Promise.all(trees.map((tree) => tree.read(items.flatMap(({ file }) => spellingsOf(file)))));
  return items.map((item) => {
    for (const texts of versions) {
      const file = spellingsOf(item.file).find((name) => texts.has(name)) ?? '';
      const line = lineOf(item, texts.get(file) ?? '');
      if (line) return { ...item, file, line, founded: true };
    }
    return { ...item, founded: false };
  });
}

/** Models write `./src/a.ts`, `b/src/a.ts` and the worktree's absolute path too. The longest reading comes first. */
function spellingsOf(file: string): string[] {
  const parts = file.trim().replace(/:\d+$/, '').split(/[\\/]/);
  const hasPrefix = /^([ab]|\.|[A-Z]:|)$/.test(parts[0] ?? '');
  return (hasPrefix ? parts : parts.slice(0, 1)).map((_part, index) => parts.slice(index).join('/'));
}

/** Where the quote starts; of several places, the nearest to the line that was named. */
function lineOf({ quote, line }: Quoting, text: string): number | undefined {
  const lines = text.split('\n').map(squeeze);
  const squeezed = lines.join('');
  const unfenced = quote.replace(FENCE, '');
  for (const reading of [quote, unfenced, unfenced.replace(MARGIN, '')]) {
    const [first, ...rest] = reading.split(ELLIPSIS).map(squeeze).filter(Boolean);
    if (!first || !rest.every((part) => squeezed.includes(part))) continue;
    const [nearest] = startLines(first, squeezed, lines).sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    if (nearest) return nearest;
  }
  return undefined;
}

function startLines(wanted: string, squeezed: string, lines: readonly string[]): number[] {
  const found: number[] = [];
  let next = squeezed.indexOf(wanted);
  let lineEnd = 0;
  for (const [index, line] of lines.entries()) {
    lineEnd += line.length;
    if (next < 0 || next >= lineEnd) continue;
    found.push(index + 1);
    next = squeezed.indexOf(wanted, lineEnd);
  }
  return found;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}
