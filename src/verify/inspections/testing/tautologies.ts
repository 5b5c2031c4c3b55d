// Claims that hold whatever the code under test does.
import { anyOf } from '../../../common/patterns';
import { BLOCKS, CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { isComment } from '../../../syntax/spans';
import { calledName } from '../../../syntax/statements';
import { canonical, isData, isLiteral, numberOf, splitAt, wordsOf, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import type { Assertion } from './assertions';
import type { TestCase } from './cases';
import type { Claim, Relation } from './claims/claims';
import { alternativesOf, hasOppositeAlternatives, hasOverlappingBounds } from './claims/conditions';
import { inlined, valueOf } from './variables';

const COMPARES_ON_PURPOSE =
  /\b(determinis|idempot|stable|same|cach|memo|singleton|reflexi|itself|consisten|repeat|twice|compar|clon|cop(y|ies)|identi|equal|eq\b|hash)/;
const ABOUT_EXPORTS = /\b(export|expos|defin|exist|import|function|callable|avail|load|version|api\b)/;
/** Two things made alike are compared to test their equality. */
const CONSTRUCTOR = /^([A-Z]|new|make|create|build|of$|from)/;
const COPY = / \. (clone|copy) \( \)$|^[[{] \.{3} (?=\w+ [\]}]$)|(?<=^[[{] \.{3} \w+) [\]}]$/g;
const NEVER_NEGATIVE = /\. (length|size|count|len|Len|Count|Length)( \( \))?$|^(len|(\w+ \. )?[aA]bs) \(.*\)$/;
/** Expressions that give something whether or not the code under test works. */
const ALWAYS_SOMETHING = anyOf(
  /^(new [\w. ]+ \([^()]*\)|typeof [^&|]*|f ".+"|lambda .*|(async )?(\( \) =>|function \().*)$|^(str|type|String) \(.*\)$|^& \w+$/,
  /^(?!.*\) \. )(page \. (locator|getBy\w+)|\w+ \. find(All)?By(Text|Role|TestId)) \(.*\)$/,
);
/** Conditions that are true of everything. A Python mock answers any name that it does not know. */
const ALWAYS_TRUE = anyOf(
  /\. (called_(once|with)\w*|not_called|assert_\w+$)|\? true : true$|^True if .* else True$|^all \(.* in \[ \] \)$|\. isPresent \( \) \|\| \w+ \. isEmpty \( \)$/,
  /^matches ! \(.* , (_|Ok \( _ \) \| Err \( _ \)|Some \( _ \) \| None) \)$/,
);
const INFINITY = /^(Infinity|float \( "inf" \)|math \. inf|\w+ \. (MAX_VALUE|POSITIVE_INFINITY)|\w+ :: MAX)$/;
/** Expected values that everything meets. */
const MET_BY_ALL: Partial<Record<Relation, RegExp>> = {
  equal: /^(\w+ \. )*(ANY|Anything|any \( \))$|objectContaining \( \{ \} \)$|arrayContaining \( \[ \] \)$/,
  contains: /^""$/,
  starts: /^""$/,
  ends: /^""$/,
  matches: /^(r )?"(\.\*)?"$|^\/ (\. \*|\( \? : \)) \/( \w+)?$/,
  instance: /^(object|Object( \. class)?)$/,
  subset: /^\{ \}$/,
  less: INFINITY,
  atMost: INFINITY,
};

export function isAlwaysTrue(version: Version, place: Pick<Assertion, 'node' | 'test'>, claim: Claim): boolean {
  const { node, test } = place;
  const operands = claim.operands.map((operand) => inlined(version, operand, node, 'constants'));
  if (isTrueOnItsFace({ ...claim, operands }) || (test && onlyFindsImport(version, test, claim))) return true;
  const alternatives = alternativesOf(claim);
  if (alternatives.some((claims) => claims.every((one) => isAlwaysTrue(version, place, one)))) return true;
  if (claim.relation === 'throws') return throwsByItself(claim);
  const comparesOnPurpose = COMPARES_ON_PURPOSE.test(wordsOf(test?.name ?? 'same'));
  // To compare an object with null runs its own `equals`.
  if (claim.relation === 'defined' && comparesOnPurpose && /[eE]quals\(/.test(node.text)) return false;
  if (claim.relation !== 'equal') return isAboutNewThing(version, claim, node);
  return !claim.negated && !comparesOnPurpose && isOneValue(version, claim.operands, node);
}

/** Whether a claim holds whatever its names stand for. */
export function isTrueOnItsFace(claim: Claim): boolean {
  const { relation, negated, operands } = claim;
  const [subject = [], value = []] = operands;
  if (relation === 'other' || relation === 'throws') return claim.word === 'all' && operands.length === 0;
  if (relation === 'truthy') {
    return isConstantCondition(subject, negated) || hasOppositeAlternatives(claim) || hasOverlappingBounds(claim);
  }
  if (operands.length > 0 && operands.every(isData)) {
    return (
      relation !== 'equal' || negated || canonical(subject) === canonical(value) || subject.length + value.length > 2
    );
  }
  if (relation === 'atLeast' || relation === 'greater') {
    const bound = numberOf(value) ?? 1;
    return NEVER_NEGATIVE.test(canonical(subject)) && (bound < 0 || (bound === 0 && relation === 'atLeast'));
  }
  // No two object literals are the same object.
  if (relation === 'equal' && negated) return claim.word === '-' && /^[[{]/.test(value[0] ?? '');
  const isEitherBoolean = relation === 'contains' && /^. (true , false|false , true) .$/i.test(canonical(subject));
  return !negated && (isEitherBoolean || !!MET_BY_ALL[relation]?.test(canonical(value)));
}

function isConstantCondition(tokens: Tokens, negated: boolean): boolean {
  const [only = ''] = tokens;
  if (tokens.length === 1) return isLiteral(only) && /^(false|0|null|none|nil|undefined|"")$/i.test(only) === negated;
  // Python's `assert (a, "message")` tests a tuple, and `assert (a for a in b)` a generator.
  const isContainer = splitAt(tokens, ',', 'for').length > 1 && !tokens.includes('<');
  return !negated && (isData(tokens) || isContainer || ALWAYS_TRUE.test(canonical(tokens)));
}

/** Code that must throw and ends in its own `throw`, or must not and is empty. */
function throwsByItself({ negated, operands: [action = []] }: Claim): boolean {
  const code = canonical(action).replace(/^(async )?\( \) [-=]> /, '');
  return negated ? code === '{ }' : /^(\{ )?(throw|raise) (new )?\w+( \([^()]*\))?( \})?$/.test(code);
}

/** That what was just made is there, or is of the class that made it. */
function isAboutNewThing(
  version: Version,
  { relation, negated, word, operands: [subject = [], type = []] }: Claim,
  at: SyntaxNode,
): boolean {
  const value = subject.length === 1 ? valueOf(version, subject[0] ?? '', at) : undefined;
  const made = canonical(value && isJustBefore(value, at) ? version.tokensOf(value) : subject);
  if (negated) return false;
  if (relation === 'instance') return new RegExp(`^(new )?${/^\w+/.exec(type.join(' '))?.[0]} \\( \\)$`).test(made);
  const isPythonObject = version.language === 'python' && /^[A-Z][a-z]\w* \([^()]*\)$/.test(made);
  // A query that finds nothing gives null, which is not undefined.
  const isNullable = word === 'defined' && /\bquery(By\w+|Selector) \([^()]*\)$/.test(made);
  if (relation === 'defined') return word !== 'query' && (isPythonObject || isNullable || ALWAYS_SOMETHING.test(made));
  return relation === 'truthy' && word !== '-' && ALWAYS_SOMETHING.test(made) && !/^str|^String/.test(made);
}

/** That an imported name is there says nothing of what it does, unless that is all that the test sets out to show. */
function onlyFindsImport(version: Version, { name, body }: TestCase, { relation, operands }: Claim): boolean {
  const subject = canonical(operands[0] ?? []);
  const found = (relation === 'defined' ? /^(\w+)$/ : /^(?:typeof|callable \() (\w+)( \))?$/).exec(subject)?.[1];
  if (!found || ABOUT_EXPORTS.test(wordsOf(name)) || valueOf(version, found, body.children.at(-1) ?? body))
    return false;
  return new RegExp(`^(from \\S+ )?import [^;'"\\n]*\\b${found}\\b`, 'm').test(version.code);
}

/** Two names for one value, or one call made twice with nothing in between that could change its result. */
function isOneValue(version: Version, operands: readonly Tokens[], at: SyntaxNode): boolean {
  const values = operands.map((operand) => (operand.length === 1 ? valueOf(version, operand[0] ?? '', at) : undefined));
  const [left = [], right = []] = operands.map((operand, index) => [
    canonical(operand),
    canonical(version.codeOf(values[index])),
  ]);
  if (left[0]?.replace(COPY, '') === right[0]?.replace(COPY, '')) return true;
  if (left[1] === right[0] || left[0] === right[1]) return values.some((value) => value && isJustBefore(value, at));
  const [first, second] = values.toSorted((a, b) => (a?.start ?? 0) - (b?.start ?? 0));
  if (!first?.is(CALLS) || !second) return false;
  const isSameCall =
    left[1] === right[1] && /[(,] ["\d[{]/.test(canonical(inlined(version, version.tokensOf(first), first, 'data')));
  return isSameCall && isJustBefore(first, second) && isJustBefore(second, at) && !CONSTRUCTOR.test(calledName(first));
}

function isJustBefore(earlier: SyntaxNode, later: SyntaxNode): boolean {
  const [step, next] = [earlier, later].map((node) =>
    [node, ...node.ancestors()].find(({ parent }) => parent?.is(BLOCKS)),
  );
  const steps = step?.parent?.children ?? [];
  return !!step && !!next && steps.slice(steps.indexOf(step) + 1).find((sibling) => !isComment(sibling)) === next;
}
