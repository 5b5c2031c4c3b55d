import type { Edit, Point } from 'web-tree-sitter';
import { keptLines } from './kept-lines';
import type { Lines } from './lines';

type EditPlaces = ConstructorParameters<typeof Edit>[0];

/** The edits that turn one text into the other, in order, each placed as those before it leave the text. */
export function editsBetween(from: Lines, to: Lines): EditPlaces[] {
  const [olds, news] = [from.all, to.all];
  const edits: EditPlaces[] = [];
  let [old, row, index] = [0, 0, 0];
  const replace = (oldText: string, newText: string): void => {
    if (oldText === newText) return;
    edits.push({
      startIndex: index,
      startPosition: { row, column: 0 },
      oldEndIndex: index + oldText.length,
      oldEndPosition: pointAfter(row, oldText),
      newEndIndex: index + newText.length,
      newEndPosition: pointAfter(row, newText),
    });
    index += newText.length;
  };
  keptLines(from, to).forEach((keptRow, keptOld) => {
    // What follows the last line end is no whole line, and so is left for the last edit.
    if (olds[keptOld] !== news[keptRow] || keptOld === olds.length - 1 || keptRow === news.length - 1) return;
    if (keptOld > old || keptRow > row) replace(textOf(olds.slice(old, keptOld)), textOf(news.slice(row, keptRow)));
    index += (news[keptRow] ?? '').length + 1;
    old = keptOld + 1;
    row = keptRow + 1;
  });
  replace(olds.slice(old).join('\n'), news.slice(row).join('\n'));
  return edits;
}

function textOf(lines: readonly string[]): string {
  return [...lines, ''].join('\n');
}

function pointAfter(row: number, text: string): Point {
  const lines = text.split('\n');
  return { row: row + lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}
