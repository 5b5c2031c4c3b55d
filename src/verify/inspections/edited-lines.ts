import { comparedLines, keptLines } from '../../syntax/kept-lines';
import type { Lines } from '../../syntax/lines';

export interface EditedLines {
  /** Line numbers in the new text. */
  readonly added: ReadonlySet<number>;
  /** Line numbers in the old text. */
  readonly removed: ReadonlySet<number>;
}

/** A change of indentation alone is no edit. */
export function editedLines(before: Lines, after: Lines): EditedLines {
  const [removed, added] = [new Set<number>(), new Set<number>()];
  let [lastOld, lastNew] = [0, 0];
  const editUpTo = (next: number, old: number): void => {
    while (lastOld++ < old) removed.add(lastOld);
    while (lastNew++ < next) added.add(lastNew);
  };
  keptLines(before, after).forEach(editUpTo);
  editUpTo(comparedLines(after).length, comparedLines(before).length);
  return { removed, added };
}
