import { diffArrays, type ChangeObject } from 'diff';
import type { Line } from './version';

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
  // A line that only one text has is surely edited, and the search is far shorter without those.
  const [oldShared, newShared] = [alsoIn(news, olds), alsoIn(olds, news)];
  const parts = diffArrays(oldShared.map(textOf), newShared.map(textOf), { maxEditLength: MAX_EDITS }) ?? [];
  const [oldParts, newParts] = [parts.filter(({ added }) => !added), parts.filter(({ removed }) => !removed)];
  return { added: notKept(news, newShared, newParts), removed: notKept(olds, oldShared, oldParts) };
}

function trimmedLines(text: string): Line[] {
  const lines = text.split('\n').map((line, index) => ({ line: index + 1, text: line.trim() }));
  return lines.at(-1)?.text === '' ? lines.slice(0, -1) : lines;
}

function alsoIn(others: readonly Line[], lines: readonly Line[]): Line[] {
  const known = new Set(others.map(textOf));
  return lines.filter(({ text }) => known.has(text));
}

function textOf({ text }: Line): string {
  return text;
}

/** The `parts` cover the `shared` lines, in order. */
function notKept(all: readonly Line[], shared: readonly Line[], parts: readonly ChangeObject<string[]>[]): Set<number> {
  const isKept = parts.flatMap(({ value, added, removed }) => value.map(() => !added && !removed));
  const kept = new Set(shared.filter((_, index) => isKept[index]));
  return new Set(all.filter((line) => !kept.has(line)).map(({ line }) => line));
}
