// Whether one claim says at least as much as another. Both have their operands respelled.
import { isData, numberOf, type Tokens } from '../../../syntax/tokens';
import type { Claim } from './claims';
import type { Relation } from './claims';
import { alternativesOf } from './conditions';
import { isBound } from './normal-form';
import { fieldsOf, fits, isSame, itemsOf, literalsIn, mentions, textOf } from './values';

/** Tells whether two expressions look at the same thing. */
export type SameSubject = (next: Tokens, old: Tokens) => boolean;

const FALSY = /^(0|""|\[ \]|\{ \}|false|False|null|nil|None|undefined)$/;
const ANY_ERROR = /^(Exception|BaseException|Error|Throwable)$/;
/** Matchers, each with those that say more. */
const STRICTER: Record<string, RegExp> = {
  calledwith: /^(last|nth)calledwith$/,
  anycall: /^calledwith$/,
  matchtypeof: /^equaltypeof$/,
  errorcontains: /^equalerror$/,
};
const BOUNDS: Partial<Record<Relation, (value: number, bound: number) => boolean>> = {
  greater: (value, bound) => value > bound,
  atLeast: (value, bound) => value >= bound,
  less: (value, bound) => value < bound,
  atMost: (value, bound) => value <= bound,
};

/** Equal for two claims that say the same. */
export function keyOf({ relation, negated, word, operands, tolerances }: Claim): string {
  const parts = operands.map((operand) => operand.join(' '));
  return JSON.stringify([relation, negated, word, tolerances, relation === 'equal' ? parts.sort() : parts]);
}

/** The claims that together say what one does: an object that is matched in part is one claim for each field. */
export function demandsOf(claim: Claim): Claim[] {
  const [, value = []] = claim.operands;
  const isPartial = claim.relation === 'equal' && value[2] === 'objectContaining';
  if (claim.negated || (claim.relation !== 'subset' && !isPartial)) return [claim];
  const parts = fieldClaims(claim, isPartial ? value.slice(4, -1) : value);
  return parts.length > 0 ? parts.flatMap(demandsOf) : [claim];
}

/** Whether code that meets `next` surely meets `old`, so that replacing the one by the other loses nothing. */
export function implies(next: Claim, old: Claim, isSameSubject: SameSubject = isSame): boolean {
  const [subject = []] = old.operands;
  const isDirect = (claim: Claim): boolean =>
    isSameSubject(claim.operands[0] ?? [], subject) ? saysAsMuch(claim, old) : looksFurther(claim, old);
  return (
    consequencesOf(next).some(isDirect) ||
    alternativesOf(old).some((claims) => claims.every((claim) => implies(next, claim, isSameSubject)))
  );
}

/** The claim, and what it says of its subject's fields, items and length. */
function consequencesOf(claim: Claim): Claim[] {
  const [subject = [], value = [], ...options] = claim.operands;
  if (claim.negated || claim.relation !== 'equal') return [claim];
  const mirrored = isData(value) ? [] : [{ ...claim, operands: [value, subject, ...options] }];
  const items = /^(\[|\(|listOf$)/.test(value[0] ?? '') ? itemsOf(value) : undefined;
  const about = (path: Tokens, part: Tokens): Claim => ({
    ...claim,
    word: '',
    operands: [[...subject, ...path], part],
  });
  const parts = [
    ...fieldClaims(claim, value),
    ...(items?.map((item, index) => about(['[', String(index), ']'], item)) ?? []),
    ...(items || textOf(value) === '' ? [about(['.', 'length'], [String(items?.length ?? 0)])] : []),
  ];
  // Rust's `unwrap` is respelled away, so `Ok(1)` has to stand for `1` too.
  const unwrapped = /^(Ok|Some)$/.test(value[0] ?? '') ? [about([], value.slice(2, -1))] : [];
  const isEmpty = subject.at(-1) === 'length' && value.join() === '0';
  const blanks = isEmpty
    ? [['""'], ['[', ']']].map((blank) => ({ ...claim, operands: [subject.slice(0, -2), blank] }))
    : [];
  return [claim, ...mirrored, ...blanks, ...[...parts, ...unwrapped].flatMap(consequencesOf)];
}

function fieldClaims({ relation, operands: [subject = []] }: Claim, value: Tokens): Claim[] {
  return fieldsOf(value).map(([name, part]) => ({
    relation: relation === 'subset' && part[0] === '{' ? relation : 'equal',
    negated: false,
    word: '',
    operands: [[...subject, '.', name], part],
  }));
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
  if (old.negated)
    return old.relation === 'truthy' && old.word !== 'exactly' && next.relation === 'defined' && next.negated;
  const isVague = old.relation === 'defined' || (old.relation === 'truthy' && old.word !== 'exactly');
  return isVague && !next.negated && next.relation !== 'defined';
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
      return old.word !== 'exactly' || next.word === old.word;
    case 'defined':
      return (
        next.word === old.word || (old.word !== 'null' && !old.negated) || ![next.word, old.word].includes('undefined')
      );
    case 'close':
      return isAsClose(next, old, isUnchanged);
    case 'throws':
      if (old.word === 'throwsexactly' && next.word !== old.word) return false;
      return old.negated || detailsOf(old).every((detail) => detailsOf(next).some((other) => hasText(other, detail)));
    case 'contains':
    case 'matches':
    case 'starts':
    case 'ends':
      return olds.every((value) =>
        values.some((other) => (old.negated ? hasText(value, other) : hasText(other, value))),
      );
    case 'other':
      return (
        (next.word === old.word || !!STRICTER[old.word]?.test(next.word)) &&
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

/** A message, or the value of an attribute that had only to be there. */
function addsDetail(next: Claim, old: Claim): boolean {
  const [added = []] = next.operands.slice(old.operands.length);
  return !/call/.test(old.word) && (textOf(added) !== undefined || /property|attribute/.test(old.word));
}

function isWithinBound(next: Claim, old: Claim): boolean {
  const [now = NaN, was = NaN] = [numberOf(next.operands[1]), numberOf(old.operands[1])];
  const isLower = ({ relation }: Claim): boolean => relation === 'greater' || relation === 'atLeast';
  const isStrict = next.relation === 'greater' || next.relation === 'less';
  return (
    isLower(next) === isLower(old) &&
    (!!BOUNDS[old.relation]?.(now, was) || (isStrict && isSame(next.operands[1], old.operands[1])))
  );
}

/** Whether a subject that equals `value` meets a claim. What cannot be worked out is taken to. */
function isMetBy(old: Claim, value: Tokens): boolean {
  const [, wanted = []] = old.operands;
  const [number, bound] = [numberOf(value), numberOf(wanted)];
  if (/\b(any\w*|ANY)\b/.test(value.slice(0, 3).join(' '))) return false;
  if (isBound(old)) return number === undefined || bound === undefined || !!BOUNDS[old.relation]?.(number, bound);
  switch (old.relation) {
    case 'truthy':
      return old.word !== 'exactly' && FALSY.test(value.join(' ')) === old.negated;
    case 'defined':
      return !old.negated;
    case 'equal':
      return isData(value) && !isSame(value, wanted);
    case 'close':
      return (
        isSame(value, wanted) ||
        Math.abs((number ?? NaN) - (bound ?? NaN)) <= Math.max(...Object.values(old.tolerances ?? {}))
      );
    case 'throws':
      return old.negated;
    case 'instance':
    case 'matches':
      return !old.negated && (old.relation === 'instance' || hasWords(value, wanted));
    default:
      return hasLiterals(value, old.operands.slice(1)) !== old.negated;
  }
}

/** Of claims about different subjects: one looks inside what the other only found, or at all of what it asked about. */
function looksFurther(next: Claim, old: Claim): boolean {
  if (next.relation === 'throws') return /^(fail|plan)$/.test(old.word) && !next.negated;
  const [[subject = []], [oldSubject = [], wanted = []]] = [next.operands, old.operands];
  const isFound = !old.negated && (old.relation === 'defined' || (old.relation === 'truthy' && old.word !== 'exactly'));
  if (isFound && isInside(subject, oldSubject)) return !next.negated || next.relation !== 'defined';
  if (old.relation === 'truthy' && /^(is_ok|isPresent)$/.test(oldSubject.at(-3) ?? '')) return isOfVariant(next, old);
  if (next.relation !== 'equal' || next.negated || old.negated) return false;
  if (old.relation !== 'contains') return answersQuestion(next, old);
  const entry = [...oldSubject, '.', textOf(wanted) ?? ''];
  const isOneOf = isData(oldSubject) && isSame(subject, wanted) && mentions(oldSubject, next.operands[1] ?? []);
  return isOneOf || isSame(subject, entry) || isInside(subject, entry) || answersQuestion(next, old);
}

/** `result.is_ok()` gives way to what the result holds. */
function isOfVariant(next: Claim, old: Claim): boolean {
  const [[subject = [], value = []], [question = []]] = [next.operands, old.operands];
  const result = question.slice(0, -4);
  const isError = value[0] === 'Err' || subject.some((token) => /^(unwrap|expect)_err$/.test(token));
  const isAboutContent = isSame(subject, result)
    ? /^(equal|contains)$/.test(next.relation)
    : isInside(subject, result) && !subject.includes(question.at(-3) ?? '');
  return (
    isAboutContent &&
    !next.negated &&
    isError === old.negated &&
    !subject.some((token) => /^unwrap_or|^orElse$/.test(token))
  );
}

/** `typeof a`, `a.length` or `a.hasPrefix("b")` gives way to the value itself. */
function answersQuestion({ operands: [subject = [], value = []] }: Claim, old: Claim): boolean {
  const [question = [], ...wanted] = old.operands;
  if (question[0] === 'typeof') return isSame(subject, question.slice(1));
  if (isData(subject) || !isInside(question, subject)) return false;
  if (question.at(-1) === 'length') return old.relation !== 'equal' && !itemsOf(value);
  return question.at(-1) === ')' && hasLiterals(value, [question.slice(subject.length), ...wanted]);
}

function isInside(part: Tokens, whole: Tokens): boolean {
  return whole.length > 0 && isSame(part.slice(0, whole.length), whole) && /^[.[]$/.test(part[whole.length] ?? '');
}

function hasLiterals(value: Tokens, parts: readonly Tokens[]): boolean {
  const text = value.join(' ');
  return parts.flatMap(literalsIn).every((literal) => text.includes(literal.replace(/^"|"$/g, '')));
}

/** The plain words of a pattern. */
function hasWords(value: Tokens, pattern: Tokens): boolean {
  const words =
    textOf(pattern)
      ?.replace(/\\\w|\[.*?\]|\{.*?\}|\|\w$/g, ' ')
      .match(/[A-Za-z]{2,}/g) ?? [];
  const text = value.join('').replaceAll(' ', '').toLowerCase();
  return words.every((word) => text.includes(word.toLowerCase()));
}
