import { diffLines } from 'diff';
import type { Edit, Point } from 'web-tree-sitter';

type EditPlaces = ConstructorParameters<typeof Edit>[0];

/** Past this many edited lines, finding them takes longer than parsing afresh. */
const MAX_EDITED_LINES = 300;

/** The edits that turn one text into the other, in order, each placed as those before it leave the text. */
export function editsBetween(from: string, to: string): EditPlaces[] | undefined {
  const parts = diffLines(from, to, { maxEditLength: MAX_EDITED_LINES });
  if (!parts) return undefined;
  const edits: EditPlaces[] = [];
  let start = { index: 0, point: { row: 0, column: 0 } };
  for (const { value, count, added, removed } of parts) {
    const end = { index: start.index + value.length, point: pointAfter(start.point, value, count) };
    const [oldEnd, newEnd] = added ? [start, end] : [end, start];
    if (added || removed) {
      edits.push({
        startIndex: start.index,
        startPosition: start.point,
        oldEndIndex: oldEnd.index,
        oldEndPosition: oldEnd.point,
        newEndIndex: newEnd.index,
        newEndPosition: newEnd.point,
      });
    }
    if (!removed) start = end;
  }
  return edits;
}

function pointAfter({ row }: Point, lines: string, count: number): Point {
  const column = lines.length - lines.lastIndexOf('\n') - 1;
  return { row: row + count - Number(column > 0), column };
}
