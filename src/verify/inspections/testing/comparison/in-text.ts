// The same comparison, for assertions that are read from text.
import { isName, tokenize, type Tokens } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import { textFunctions, type TextFunction } from '../../code/text-functions';
import { introduced, lost, type Mark, type Placed } from '../../rule';
import type { Version } from '../../version';
import { implies, keyOf } from '../claims/implication';
import { literalsIn } from '../claims/values';
import { assignedIn, textAssertions, type TextAssertion } from '../text-assertions';
import { sourceEdits, usesRemoved } from './obsolete';
import { shortlist } from './shortlist';

type Marked = Mark & TextAssertion & { readonly owner: TextFunction | undefined };
/** One that is not edited has lost its meaning through its variables. */
type Dropped = Placed<Marked> & { readonly isEdited: boolean };

export function droppedTextAssertions(files: readonly ChangedFile[], sources: readonly ChangedFile[]): Dropped[] {
  const gone = files.some(({ removed }) => removed.size > 0) ? lost(files, marks) : [];
  if (gone.length === 0) return [];
  const fresh = introduced(files, marks);
  const freshLike = shortlist<Marked>(fresh, operandsOf);
  const relations = new Set(fresh.flatMap(({ claims }) => claims.map(({ relation }) => relation)));
  const { removed, renamed } = sourceEdits(sources, files);
  const dropped = gone.filter((old) => {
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
      !likely.some((next) => differsInNames(next, old, renamed)) &&
      !usesRemoved(tokenize(old.text), old.changed.after, removed)
    );
  });
  const isAsWritten = (old: Marked): boolean =>
    fresh.some(({ text, owner }) => text === old.text && owner?.name === old.owner?.name);
  return dropped.map((old) => ({ ...old, isEdited: !isAsWritten(old) }));
}

function marks(version: Version): Marked[] {
  return version.view(textAssertions).map((assertion) => ({
    ...assertion,
    key: assertion.claims.map(keyOf).join(),
    owner: version.view(textFunctions).findLast(({ line }) => line <= assertion.line),
  }));
}

/** Whether all that differs is what a function calls its own variables, or the source its functions. */
function differsInNames(next: Marked, old: Marked, renamed: ReadonlySet<string>): boolean {
  const [now = [], was = []] = [next, old].map(({ claims }) =>
    claims.flatMap(({ relation, negated, word, operands }) => [
      `${relation} ${negated} ${word}`,
      ...operands.flatMap((operand) => [',', ...operand]),
    ]),
  );
  if (now.length !== was.length || next.owner?.name !== old.owner?.name) return false;
  const isOnlyIn = ({ owner }: Marked, other: Marked, name: string): boolean =>
    !!owner &&
    (tokenize(owner.parameters).includes(name) || owner.body.some((step) => assignedIn(step) === name)) &&
    !tokenize(other.owner?.body.join('\n') ?? '').includes(name);
  return was.every((token, index) => {
    const other = now[index] ?? '';
    if (token === other || (renamed.has(token) && renamed.has(other))) return true;
    return isName(token) && was[index - 1] !== '.' && isOnlyIn(old, next, token) && isOnlyIn(next, old, other);
  });
}

function isRowOf(next: Marked, old: Marked): boolean {
  const [cells, values] = [operandsOf(next), literalsIn(operandsOf(old))];
  return next.isRow && values.length > 0 && values.every((value) => cells.includes(value));
}

function operandsOf({ fullClaims }: Marked): Tokens {
  return fullClaims.flatMap(({ operands }) => operands.flat());
}
