// The same comparison, for assertions that are read from text.
import { tokenize, type Tokens } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import { introduced, lost, type Mark, type Placed } from '../../rule';
import type { Version } from '../../version';
import { implies, keyOf } from '../claims/implication';
import { literalsIn } from '../claims/values';
import { textAssertions, type TextAssertion } from '../text-assertions';
import { sourceEdits, usesRemoved } from './obsolete';
import { shortlist } from './shortlist';

type Marked = Mark & TextAssertion;

export function droppedTextAssertions(
  files: readonly ChangedFile[],
  sources: readonly ChangedFile[],
): Placed<Marked>[] {
  const gone = files.some(({ removed }) => removed.size > 0) ? lost(files, marks) : [];
  if (gone.length === 0) return [];
  const fresh = introduced(files, marks);
  const freshLike = shortlist<Marked>(fresh, operandsOf);
  const relations = new Set(fresh.flatMap(({ claims }) => claims.map(({ relation }) => relation)));
  const { removed } = sourceEdits(sources, files);
  return gone.filter((old) => {
    const likely = freshLike(old);
    const isRestated = (view: 'claims' | 'fullClaims'): boolean =>
      old[view].every((claim) => likely.some((next) => next[view].some((other) => implies(other, claim))));
    const isNowRow =
      !old.isRow &&
      old.claims.every(({ relation }) => relations.has(relation)) &&
      likely.some((next) => isRowOf(next, old));
    return (
      !isRestated('claims') &&
      !isRestated('fullClaims') &&
      !isNowRow &&
      !usesRemoved(tokenize(old.text), old.changed.after, removed)
    );
  });
}

function marks(version: Version): Marked[] {
  return version.view(textAssertions).map((assertion) => ({ ...assertion, key: assertion.claims.map(keyOf).join() }));
}

function isRowOf(next: Marked, old: Marked): boolean {
  const [cells, values] = [operandsOf(next), literalsIn(operandsOf(old))];
  return next.isRow && values.length > 0 && values.every((value) => cells.includes(value));
}

function operandsOf({ fullClaims }: Marked): Tokens {
  return fullClaims.flatMap(({ operands }) => operands.flat());
}
