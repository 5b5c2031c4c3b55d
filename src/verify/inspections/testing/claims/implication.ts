// Whether one claim says at least as much as another. Both have their operands respelled.
import { isData, numberOf, type Tokens } from '../../../../syntax/tokens';
import { isMetBy, isWithinBound, looksFurther } from './answers';
import type { Claim } from './claims';
import { alternativesOf } from './conditions';
import { consequencesOf } from './consequences';
import { asNamedMatcher } from './idioms';
import { isBound } from './normal-form';
import { fieldsOf, fits, isSame, itemsOf, textOf } from './values';

/** Tells whether two expressions look at the same thing. */
export type SameSubject = (next: Tokens, old: Tokens) => boolean;

const ANY_ERROR = /^(Exception|BaseException|Error|Throwable)$/;
/** Matchers, each with those that say more. */
const STRICTER = new Map([
  ['calledwith', ['lastcalledwith', 'nthcalledwith']],
  ['calledwithfirst', ['calledwith', 'lastcalledwith']],
  ['calledwithmatch', ['calledwith', 'lastcalledwith']],
  ['anycall', ['calledwith']],
  ['extend', ['matchobjecttype', 'equaltypeof']],
]);

/** Equal for two claims that say the same. */
export function keyOf({ relation, negated, word, operands, tolerances }: Claim): string {
  const parts = operands.map((operand) => operand.join(' '));
  return JSON.stringify([relation, negated, word, tolerances, relation === 'equal' ? parts.sort() : parts]);
}

/** Whether code that meets `next` surely meets `old`, so that replacing the one by the other loses nothing. */
export function implies(next: Claim, old: Claim, isSameSubject: SameSubject = isSame): boolean {
  const [subject = []] = old.operands;
  const isDirect = (claim: Claim): boolean =>
    isSameSubject(claim.operands[0] ?? [], subject) ? saysAsMuch(claim, old) : looksFurther(claim, old);
  return (
    consequencesOf(next).some(isDirect) ||
    isSameMatcher(next, old, isSameSubject) ||
    alternativesOf(old).some((claims) => claims.every((claim) => implies(next, claim, isSameSubject)))
  );
}

/** Where one of the two has a matcher that is named for what the other asks its subject. */
function isSameMatcher(next: Claim, old: Claim, isSameSubject: SameSubject): boolean {
  if ((next.relation === 'other') === (old.relation === 'other')) return false;
  const [now, was] = [next, old].map((claim) => (claim.relation === 'other' ? claim : asNamedMatcher(claim)));
  return !!now && !!was && implies(now, was, isSameSubject);
}

/** Of two claims about one subject. */
function saysAsMuch(next: Claim, old: Claim): boolean {
  const [, value = []] = next.operands;
  const isLike = next.relation === old.relation && next.negated === old.negated;
  if (isLike && isAsTight(next, old)) return true;
  if (next.relation === 'equal' && !next.negated) return !isLike && isMetBy(old, value);
  if (isBound(old)) return isBound(next) && isWithinBound(next, old);
  if (old.relation === 'contains' && !old.negated && /^(starts|ends)$/.test(next.relation)) {
    return !next.negated && isAsTight({ ...next, relation: old.relation }, old);
  }
  if (old.relation === 'defined') return !old.negated && !next.negated && next.relation !== 'defined';
  if (old.relation !== 'truthy' || old.word === 'exactly' || next.negated !== old.negated) return false;
  if (old.negated) return next.relation === 'defined';
  return next.relation === 'greater'
    ? (numberOf(value) ?? -1) >= 0
    : !isBound(next) && !/^(defined|instance)$/.test(next.relation);
}

/** Of two claims with one subject and one relation. */
function isAsTight(next: Claim, old: Claim): boolean {
  const [[, ...values], [, ...olds]] = [next.operands, old.operands];
  const keepsValues = olds.every((value, index) => (old.negated ? isSame : fits)(values[index] ?? [], value));
  const isUnchanged = keepsValues && values.length === olds.length;
  switch (old.relation) {
    case 'equal':
      return isUnchanged && (old.negated || rigourOf(next) >= rigourOf(old));
    case 'truthy':
      return old.word !== 'exactly' || /^(exactly|true)$/.test(next.word);
    case 'defined':
      return (
        next.word === old.word || (old.word !== 'null' && !old.negated) || ![next.word, old.word].includes('undefined')
      );
    case 'close':
      return isAsClose(next, old, isUnchanged);
    case 'throws':
      if (kindOfThrow(old) !== kindOfThrow(next) && !(kindOfThrow(old) === '' && next.word === 'throwsexactly'))
        return false;
      return old.negated || detailsOf(old).every((detail) => detailsOf(next).some((other) => hasText(other, detail)));
    case 'contains':
    case 'matches':
    case 'starts':
    case 'ends':
      return olds.every((value) =>
        values.some((other) => (old.negated ? hasText(value, other) : hasText(other, value))),
      );
    case 'instance':
      return (
        isUnchanged || (!old.negated && olds.join() === 'Exception' && /^\w+(Error|Exception)$/.test(values.join()))
      );
    case 'other':
      return (
        (next.word === old.word || !!STRICTER.get(old.word)?.includes(next.word)) &&
        keepsValues &&
        (isUnchanged || addsDetail(next, old))
      );
    default:
      return isUnchanged;
  }
}

/** Above 1 where an equal value is not enough, and below it where one of another type will do. */
function rigourOf({ word, operands: [, value = []] }: Claim): number {
  if (/^(loose|equalvalues)$/.test(word)) return 0;
  const isStrict = word === 'strictequal' && /^[[{]/.test(value[0] ?? '');
  const isIdentity =
    /^(-|is|===|same\w*|strictequal)$/.test(word) && !isData(value) && !/^expected$|\. length$/.test(value.join(' '));
  return isStrict || isIdentity ? 2 : 1;
}

function isAsClose(next: Claim, old: Claim, isSameValue: boolean): boolean {
  if (!next.tolerances || !old.tolerances) return isSameValue && !next.tolerances && !old.tolerances;
  const shift = isSameValue ? 0 : Math.abs((numberOf(next.operands[1]) ?? NaN) - (numberOf(old.operands[1]) ?? NaN));
  const widest = Math.max(...Object.values(old.tolerances));
  const isComparable = (name: string): boolean => name === 'default' || 'default' in (old.tolerances ?? {});
  return Object.entries(next.tolerances).every(
    ([name, amount]) => shift + amount <= (old.tolerances?.[name] ?? (isComparable(name) ? widest : 0)),
  );
}

function kindOfThrow({ word }: Claim): string {
  return /warns|exactly/.exec(word)?.[0] ?? '';
}

/** The types and messages that an error must have. */
function detailsOf({ operands }: Claim): Tokens[] {
  return operands
    .slice(1)
    .flatMap((operand) => (operand[0] === '{' ? fieldsOf(operand).map(([, value]) => value) : [operand]))
    .map((detail) => (detail[1] === '=' ? detail.slice(2) : detail))
    .flatMap((detail) => (detail[0] === 'new' ? [detail.slice(1, 2), ...(itemsOf(detail) ?? [])] : [detail]))
    .filter((detail) => !ANY_ERROR.test(detail.join(' ')));
}

/** A longer string has a shorter one, unless it is a pattern that has gained a way out. */
function hasText(whole: Tokens, part: Tokens): boolean {
  const [text, piece] = [textOf(whole), textOf(part)];
  if (text === undefined || piece === undefined) return fits(whole, part);
  return text.includes(piece) && text.split('|').length === piece.split('|').length;
}

/** A message, an argument that Sinon left open, or the value of an attribute that had only to be there. */
function addsDetail(next: Claim, old: Claim): boolean {
  const [added = []] = next.operands.slice(old.operands.length);
  if (/call/.test(old.word)) return /(first|match)$/.test(old.word) && !old.negated;
  return textOf(added) !== undefined || /property|attribute/.test(old.word);
}
