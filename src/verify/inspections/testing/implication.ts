import { canonical, isData, isLiteral, numberOf, splitAt, type Tokens } from '../../../syntax/tokens';
import type { Claim } from './claims';

const WEAK = new Set(['truthy', 'defined', 'partial', 'greater', 'atLeast', 'less', 'atMost', 'close']);
const CONTAINMENT = /contain|include|\bin\b/i;
const FALSY = /^(0|0\.0|""|\[ \]|\{ \}|false|False|null|nil|None|undefined)$/;
const PARTIAL_VALUE = /\b(objectContaining|arrayContaining|stringContaining|stringMatching|any\w*|ANY)\b/;

/** Equal for two claims that say the same. */
export function keyOf({ relation, negated, word, operands, tolerance }: Claim): string {
  // Neither a borrow nor a module's path changes which value is meant.
  const parts = operands.map((operand) => canonical(operand).replace(/(?<=^|[(,=] )(& )?([a-z]\w* :: )*/g, ''));
  const name =
    relation === 'other' || relation === 'partial' ? word : word.includes('strict') && /[[{]/.test(parts.join());
  return JSON.stringify([relation, negated, name, tolerance, relation === 'equal' ? parts.sort() : parts]);
}

/** Whether code that meets `next` surely meets `old`, so that replacing the one by the other loses nothing. */
export function implies(next: Claim, old: Claim): boolean {
  if (keyOf(next) === keyOf(old)) return true;
  const subject = old.operands.find((operand) => !isData(operand));
  if (next.relation === 'throws' && /^(fail|plan)$/.test(old.word)) return !next.negated;
  if (old.relation === 'throws' || old.relation === 'other') return addsDetail(next, old);
  if (!subject || !next.operands.some((operand) => mentions(operand, subject) || isPartOf(subject, operand))) {
    return false;
  }
  const isSameSubject = next.operands.some((operand) => canonical(operand) === canonical(subject));
  if (old.relation === 'equal' && !old.negated) {
    return next.relation === 'equal' && !next.negated && isStricterEquality(next, old);
  }
  if (next.relation === old.relation && isSameSubject) return next.negated === old.negated && isTighter(next, old);
  if (old.relation === 'truthy' && isPartOfAny(subject, next) && next.relation === 'equal') {
    return !next.negated && answersQuestion(next, old);
  }
  // To look inside a value is to expect that it is there.
  if (!old.negated && (old.relation === 'defined' || (old.relation === 'truthy' && !isSameSubject))) {
    return isSameSubject
      ? !next.negated
      : next.operands.some((operand) => canonical(operand).includes(`${canonical(subject)} `));
  }
  if (old.relation === 'partial' && next.relation === 'truthy') {
    return CONTAINMENT.test(old.word) && CONTAINMENT.test(next.operands.join()) && isRestated(next, old);
  }
  if (next.relation === 'partial' && old.relation === 'truthy') {
    return next.negated === old.negated && keepsLiterals(next, old);
  }
  if (next.relation !== 'equal' || next.negated) return old.relation === 'truthy' && isRestated(next, old);
  const value = next.operands.find(isData) ?? next.operands.find((operand) => !mentions(operand, subject)) ?? [];
  return (WEAK.has(old.relation) || old.negated) && isMetBy(old, value, isSameSubject);
}

/** `toThrow()` becomes `toThrow(RangeError)`; `toHaveBeenCalled()` becomes `toHaveBeenCalledWith(1)`. */
function addsDetail(next: Claim, old: Claim): boolean {
  const isSameMatcher =
    old.relation === 'throws'
      ? next.relation === 'throws'
      : next.word.startsWith(old.word) && !/any|ignor/.test(next.word.slice(old.word.length));
  const isGeneral = (operand: Tokens): boolean => /^(Exception|Error|Throwable)( \. class)?$/.test(canonical(operand));
  const kept = old.operands.every(
    (operand) => isGeneral(operand) || next.operands.some((other) => mentions(other, operand)),
  );
  return isSameMatcher && next.negated === old.negated && kept && old.word !== 'row' && old.word !== 'helper';
}

function isStricterEquality(next: Claim, old: Claim): boolean {
  if (keyOf({ ...next, word: old.word }) === keyOf(old)) return next.word === '-' || !old.word.includes('strict');
  const isLoose = (claim: Claim): boolean => PARTIAL_VALUE.test(claim.operands.flat().join(' '));
  if (isLoose(old)) return !isLoose(next) && keepsLiterals(next, old);
  // A field's value is now checked as a part of the whole.
  const field = old.operands.find((operand) => operand.at(-2) === '.')?.at(-1);
  const value = old.operands.find(isData);
  if (
    field &&
    value &&
    next.operands.some(
      (operand) => mentions(operand, [field, ':', ...value]) || mentions(operand, [field, '=', ...value]),
    )
  ) {
    return true;
  }
  // A length gives way to the items themselves.
  const count = numberOf(old.operands.find(isData));
  const isAboutLength = old.operands.some((operand) => operand.at(-1) === 'length');
  return isAboutLength && next.operands.some((operand) => isData(operand) && itemCount(operand) === count);
}

/** `result.is_ok()`, `isinstance(a, B)` or `text.startswith("a")` gives way to the value itself. */
function answersQuestion(next: Claim, old: Claim): boolean {
  const variant = /\bis_(ok|err|some|none)\b/.exec(old.operands.join(' '))?.[1];
  const hasVariant = !variant || next.operands.some((operand) => operand[0]?.toLowerCase() === variant);
  return !old.negated && hasVariant && keepsLiterals(next, old);
}

function isPartOfAny(whole: Tokens, { operands }: Claim): boolean {
  return operands.some((operand) => operand.length < whole.length && isPartOf(whole, operand));
}

function isTighter(next: Claim, old: Claim): boolean {
  const [was, now] = [numberOf(old.operands[1]), numberOf(next.operands[1])];
  if (old.relation === 'close') {
    const isSameValue = keyOf({ ...next, tolerance: old.tolerance }) === keyOf(old);
    const [wide, narrow] = [old.tolerance ?? NaN, next.tolerance ?? NaN];
    return isSameValue ? narrow <= wide : Math.abs((now ?? NaN) - (was ?? NaN)) + narrow <= wide;
  }
  if (old.relation === 'partial') {
    return !old.negated && (was === undefined || was === now) && keepsLiterals(next, old) && isAsSpecific(next, old);
  }
  if (was === undefined || now === undefined) return false;
  return old.relation === 'greater' || old.relation === 'atLeast' ? now >= was : old.relation !== 'equal' && now <= was;
}

function isAsSpecific(next: Claim, old: Claim): boolean {
  return old.operands.length === 1 || old.operands.some((operand) => isData(operand)) || next.word !== old.word;
}

function isMetBy(old: Claim, value: Tokens, isSameSubject: boolean): boolean {
  const [bound, number] = [
    numberOf(old.operands[1]),
    numberOf(value) ?? (isSameSubject ? undefined : itemCount(value)),
  ];
  const isSameKind = bound !== undefined && number !== undefined;
  switch (old.relation) {
    case 'truthy':
      return isSameSubject
        ? FALSY.test(canonical(value)) === old.negated
        : isRestated({ ...old, operands: [value] }, old);
    case 'equal':
      return !old.operands.some((operand) => canonical(operand) === canonical(value));
    case 'greater':
      return !isSameKind || number > bound;
    case 'atLeast':
      return !isSameKind || number >= bound;
    case 'less':
      return !isSameKind || number < bound;
    case 'atMost':
      return !isSameKind || number <= bound;
    case 'close':
      return !isSameKind || Math.abs(number - bound) <= (old.tolerance ?? 0);
    case 'partial':
      return (
        /instance|type|^an?$/.test(old.word) ||
        keepsLiterals({ ...old, operands: [value, ...old.operands.filter((operand) => !isData(operand))] }, old) !==
          old.negated
      );
    default:
      return false;
  }
}

/** `assertTrue(list.contains(2))` becomes `assertThat(list).contains(2)`. */
function isRestated(next: Claim, old: Claim): boolean {
  return next.negated === old.negated && old.operands.flat().some(isLiteral) && keepsLiterals(next, old);
}

function keepsLiterals(next: Claim, old: Claim): boolean {
  const text = next.operands.flat().join(' ');
  return old.operands
    .flat()
    .filter(isLiteral)
    .every((literal) => text.includes(literal.replace(/^"|"$/g, '')));
}

function mentions(tokens: Tokens, part: Tokens): boolean {
  return ` ${canonical(tokens)} `.includes(` ${canonical(part)} `);
}

/** Whether `whole` asks something of `part`: `rows.length` of `rows`. */
function isPartOf(whole: Tokens, part: Tokens): boolean {
  return !isData(part) && mentions(whole, part);
}

function itemCount(list: Tokens): number | undefined {
  if (list.join() === '""') return 0;
  const opener = list.findIndex((token) => /^[[({]$/.test(token));
  return opener < 0 ? undefined : splitAt(list.slice(opener + 1, -1), ',').length;
}
