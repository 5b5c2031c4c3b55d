import { diffArrays } from 'diff';

/** The index of a line in the old list, and of the same line in the new one. */
export type KeptLine = readonly [old: number, next: number];

/** In order, by the shortest diff. None if it takes more than `maxEdits` among the lines that both lists have. */
export function keptLines(olds: readonly string[], news: readonly string[], maxEdits: number): KeptLine[] {
  // A line that only one list has is surely edited, and the search is far shorter without those.
  const [oldShared, newShared] = [alsoIn(news, olds), alsoIn(olds, news)];
  const parts = diffArrays(oldShared.texts, newShared.texts, { maxEditLength: maxEdits }) ?? [];
  const kept: KeptLine[] = [];
  let [old, next] = [0, 0];
  for (const { count, added, removed } of parts) {
    for (let step = 0; step < count && !added && !removed; step++)
      kept.push([oldShared.indices[old + step] ?? 0, newShared.indices[next + step] ?? 0]);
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
