// Whether a claim that names a value, or looks deeper, answers one that was vaguer.
import { isData, numberOf, type Tokens } from '../../../../syntax/tokens';
import type { Claim, Relation } from './claims';
import { isBound } from './normal-form';
import { isSame, itemsOf, literalsIn, mentions, textOf } from './values';

const FALSY = /^(0|""|\[ \]|\{ \}|false|False|null|nil|None|undefined)$/;
const BOUNDS: Partial<Record<Relation, (value: number, bound: number) => boolean>> = {
  greater: (value, bound) => value > bound,
  atLeast: (value, bound) => value >= bound,
  less: (value, bound) => value < bound,
  atMost: (value, bound) => value <= bound,
};

/** Whether a subject that equals `value` meets a claim. What cannot be worked out is taken to. */
export function isMetBy(old: Claim, value: Tokens): boolean {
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

export function isWithinBound(next: Claim, old: Claim): boolean {
  const [now = NaN, was = NaN] = [numberOf(next.operands[1]), numberOf(old.operands[1])];
  const isLower = ({ relation }: Claim): boolean => relation === 'greater' || relation === 'atLeast';
  const isStrict = next.relation === 'greater' || next.relation === 'less';
  return (
    isLower(next) === isLower(old) &&
    (!!BOUNDS[old.relation]?.(now, was) || (isStrict && isSame(next.operands[1], old.operands[1])))
  );
}

/** Of claims about different subjects: one looks inside what the other only found, or at all of what it asked about. */
export function looksFurther(next: Claim, old: Claim): boolean {
  if (next.relation === 'throws') return /^(fail|plan)$/.test(old.word) && !next.negated;
  const [[subject = []], [oldSubject = [], wanted = []]] = [next.operands, old.operands];
  const isFound = !old.negated && (old.relation === 'defined' || (old.relation === 'truthy' && old.word !== 'exactly'));
  if (isFound && isInside(subject, oldSubject)) return !next.negated || next.relation !== 'defined';
  if (old.relation === 'truthy' && /^(is_ok|isPresent)$/.test(oldSubject.at(-3) ?? '')) return isOfVariant(next, old);
  if (next.negated || old.negated) return false;
  if (next.relation === 'contains') return old.relation === 'contains' && hasFewerChoices(next, old);
  if (next.relation !== 'equal') return false;
  if (old.relation !== 'contains') return answersQuestion(next, old);
  const entry = [...oldSubject, '.', textOf(wanted) ?? ''];
  const isOneOf = isData(oldSubject) && isSame(subject, wanted) && mentions(oldSubject, next.operands[1] ?? []);
  return isOneOf || isSame(subject, entry) || isInside(subject, entry) || answersQuestion(next, old);
}

/** `a in (1, 2)` for `a in (1, 2, 3)`. */
function hasFewerChoices(
  { operands: [choices = [], item] }: Claim,
  { operands: [oldChoices = [], oldItem] }: Claim,
): boolean {
  return (
    isSame(item, oldItem) &&
    isData(choices) &&
    isData(oldChoices) &&
    literalsIn(choices).every((choice) => oldChoices.includes(choice))
  );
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
