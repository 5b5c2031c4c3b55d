import type { Edit, Point } from 'web-tree-sitter';
import { keptLines } from './kept-lines';

type EditPlaces = ConstructorParameters<typeof Edit>[0];

/** Past this many edits, finding them takes longer than parsing afresh. */
const MAX_EDITS = 300;

/** The edits that turn one text into the other, in order, each placed as those before it leave the text. */
export function editsBetween(from: string, to: string): EditPlaces[] {
  const [olds, news] = [from.split('\n'), to.split('\n')];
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
  // What follows the last line end is no whole line, and so is left for the last edit.
  for (const [keptOld, keptRow] of keptLines(olds.slice(0, -1), news.slice(0, -1), MAX_EDITS)) {
    if (keptOld > old || keptRow > row) replace(textOf(olds.slice(old, keptOld)), textOf(news.slice(row, keptRow)));
    index += (news[keptRow] ?? '').length + 1;
    old = keptOld + 1;
    row = keptRow + 1;
  }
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
