import { diffArrays } from 'diff';
import type { Lines } from './lines';

/** For the index of each old line that is kept, its index among the new lines. In order. */
export type KeptLines = ReadonlyMap<number, number>;

/** Past this many edits among the lines that both texts have, the search takes too long, and none counts as kept. */
const MAX_EDITS = 1500;

/** The parser and the rules both ask. */
const diffs = new WeakMap<Lines, { readonly after: Lines; readonly kept: KeptLines }>();

/** By the shortest diff, in which indentation does not count. */
export function keptLines(before: Lines, after: Lines): KeptLines {
  const earlier = diffs.get(before);
  if (earlier?.after === after) return earlier.kept;
  const kept = shortestDiff(comparedLines(before), comparedLines(after));
  diffs.set(before, { after, kept });
  return kept;
}

export function comparedLines({ trimmed }: Lines): readonly string[] {
  return trimmed.at(-1) === '' ? trimmed.slice(0, -1) : trimmed;
}

function shortestDiff(olds: readonly string[], news: readonly string[]): KeptLines {
  // A line that only one list has is surely edited, and must not use up the edits.
  const [oldShared, newShared] = [alsoIn(news, olds), alsoIn(olds, news)];
  const parts = diffArrays(oldShared.texts, newShared.texts, { maxEditLength: MAX_EDITS }) ?? [];
  const kept = new Map<number, number>();
  let [old, next] = [0, 0];
  for (const { count, added, removed } of parts) {
    for (let step = 0; step < count && !added && !removed; step++)
      kept.set(oldShared.indices[old + step] ?? 0, newShared.indices[next + step] ?? 0);
    if (!added) old += count;
    if (!removed) next += count;
  }
  return kept;
}

function alsoIn(others: readonly string[], lines: readonly string[]): { indices: number[]; texts: string[] } {
  const known = new Set(others);
  const indices: number[] = [];
  const texts = lines.filter((line, index) => known.has(line) && indices.push(index));
  return { indices, texts };
}
