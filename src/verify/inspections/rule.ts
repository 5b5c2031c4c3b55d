import { groupBy } from '../../common/group-by';
import type { Phrase } from '../../i18n/phrase';
import { maskSecrets } from '../../syntax/secrets';
import type { InspectedChange } from './change';
import type { ChangedFile } from './changed-file';
import { linesOf, type Line, type Version } from './version';

export interface Rule {
  readonly name: string;
  readonly verdict: 'hold' | 'reject';
  find(change: InspectedChange): Sighting[] | Promise<Sighting[]>;
}

export interface Sighting {
  readonly file: string;
  readonly line: number;
  /** Says what to do. */
  readonly message: Phrase;
  readonly detail?: string;
  /** Where a rule that rejects is in doubt. */
  readonly verdict?: 'hold';
}

/** Something that a rule sees in one version of a file. Marks with one key are the same thing, wherever they stand. */
export interface Mark {
  readonly key: string;
  readonly line: number;
}

export interface Complaint extends Mark {
  readonly message: Phrase;
}

/** A mark with the path and line that it has after the change. */
export type Placed<M extends Mark> = M & { readonly file: string; readonly changed: ChangedFile };

type Detector<M extends Mark> = (version: Version, file: ChangedFile) => readonly M[];

/** The marks that the change adds. One that was only moved, indented or reformatted is not among them. */
export function introduced<M extends Mark>(files: readonly ChangedFile[], detect: Detector<M>): Placed<M>[] {
  const after = marksIn(files, 'after', detect);
  if (after.length === 0) return [];
  return surplus(after, marksIn(files, 'before', detect), ({ changed, line }) => changed.added.has(line));
}

/** The marks that the change removes, each at the line that now stands in its place. */
export function lost<M extends Mark>(files: readonly ChangedFile[], detect: Detector<M>): Placed<M>[] {
  const before = marksIn(files, 'before', detect);
  if (before.length === 0) return [];
  const gone = surplus(before, marksIn(files, 'after', detect), ({ changed, line }) => changed.removed.has(line));
  return gone.map((mark) => ({ ...mark, line: mark.changed.lineNow(mark.line) }));
}

/** A mark for each line in which the pattern matches, keyed by what matched. */
export function matching(lines: string | readonly Line[], pattern: RegExp): (Mark & Line)[] {
  return (typeof lines === 'string' ? linesOf(lines) : lines)
    .filter(({ text }) => pattern.test(text))
    .map((line) => ({ ...line, key: pattern.exec(line.text)?.[0] ?? '' }));
}

/** Code for a message: short, on one line and in backticks. */
export function quote(code: string): string {
  const line = maskSecrets(code).replace(/\s+/g, ' ').replaceAll('`', "'").trim();
  return `\`${line.length > 100 ? `${line.slice(0, 100)}…` : line}\``;
}

function marksIn<M extends Mark>(
  files: readonly ChangedFile[],
  side: 'before' | 'after',
  detect: Detector<M>,
): Placed<M>[] {
  return files.flatMap((changed) =>
    detect(changed[side], changed).map((mark) => ({ ...mark, file: changed.path, changed })),
  );
}

/** The marks that `others` has no match for. Of equal marks, those on edited lines are taken to be the odd ones. */
function surplus<M extends Mark>(marks: readonly M[], others: readonly M[], isEdited: (mark: M) => boolean): M[] {
  const matches = groupBy(others, ({ key }) => key);
  return [...groupBy(marks, ({ key }) => key)].flatMap(([key, group]) => {
    const matched = matches.get(key)?.length ?? 0;
    if (matched >= group.length) return [];
    return group.toSorted((a, b) => Number(isEdited(a)) - Number(isEdited(b))).slice(matched);
  });
}
