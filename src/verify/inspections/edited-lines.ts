import { keptLines } from '../../syntax/kept-lines';

export interface EditedLines {
  /** Line numbers in the new text. */
  readonly added: ReadonlySet<number>;
  /** Line numbers in the old text. */
  readonly removed: ReadonlySet<number>;
}

/** Past this many edits among the lines that both texts have, the search takes too long, and all count as changed. */
const MAX_EDITS = 1500;

/** By the shortest diff, in which indentation does not count. */
export function editedLines(before: string, after: string): EditedLines {
  const [olds, news] = [trimmedLines(before), trimmedLines(after)];
  const kept = keptLines(olds, news, MAX_EDITS);
  const notKept = (lines: readonly string[], side: 0 | 1): Set<number> => {
    const edited = new Set<number>();
    for (let index = 0, at = 0; index < lines.length; index++) {
      if (kept[at]?.[side] === index) at++;
      else edited.add(index + 1);
    }
    return edited;
  };
  return { removed: notKept(olds, 0), added: notKept(news, 1) };
}

function trimmedLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}
