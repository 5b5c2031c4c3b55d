// Claims that hold whatever the code under test does.
import { BLOCKS, CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName, statementsOf } from '../../../syntax/statements';
import {
  canonical,
  isData,
  isLiteral,
  isName,
  numberOf,
  splitAt,
  tokenize,
  wordsOf,
  type Tokens,
} from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertions, type Assertion } from './assertions';
import type { TestCase } from './cases';
import { claimsOfCondition, type Claim } from './claims';
import { inlined, valueOf } from './variables';

const COMPARES_ON_PURPOSE =
  /\b(determinis|idempot|stable|same|cach|memo|singleton|reflexi|itself|consisten|repeat|twice|compar|clon|cop(y|ies)|identi|equal|eq\b|hash)/;
const ABOUT_EXPORTS = /\b(export|expos|defin|exist|import|function|callable|avail|load|version|api\b)/;
/** Two things made alike are compared to test their equality. */
const CONSTRUCTOR = /^([A-Z]|new|make|create|build|of$|from)/;
/** Everything is an object, and a Python mock answers any name that it does not know. */
const ALWAYS_TRUE = /^isinstance \( .* , object \)$|instanceof Object$|\. (called_(once|with)\w*|not_called) \(/;
const OPPOSITES = [
  ['is_ok', 'is_err'],
  ['is_some', 'is_none'],
  ['isPresent', 'isEmpty'],
  ['greater', 'atMost'],
  ['less', 'atLeast'],
] as const;
const COPY = / \. (clone|copy) \( \)$/;
const SIZE = /\. (length|size|count|len|Len)( \( \))?$|^len \(.*\)$/;

export function isAlwaysTrue(
  version: Version,
  { node, test }: Pick<Assertion, 'node' | 'test'>,
  claim: Claim,
): boolean {
  const operands = claim.operands.map((operand) => inlined(version, operand, node, 'constants'));
  const [first = [], second = []] = operands;
  if (claim.relation === 'other' || claim.relation === 'throws') return false;
  if (test && readsOwnData(version, test, claim, node)) return true;
  if (test && onlyFindsImport(version, test, claim)) return true;
  if (claim.relation === 'defined' && !claim.negated && isNewObject(version, first, node)) return true;
  if (claim.relation === 'truthy') return isConstantCondition(version, first, claim.negated, node);
  if (operands.every(isData) && operands.length > 0) {
    return claim.relation !== 'equal' || claim.negated || isSameData(first, second);
  }
  if (claim.relation === 'atLeast') return numberOf(second) === 0 && SIZE.test(canonical(first));
  if (claim.relation === 'greater') return (numberOf(second) ?? 0) < 0 && SIZE.test(canonical(first));
  if (claim.relation === 'partial') return /^(object|Object \. class)$/.test(canonical(second));
  if (claim.relation !== 'equal' || claim.negated) return false;
  return isOneValue(version, claim.operands, node) && !COMPARES_ON_PURPOSE.test(wordsOf(test?.name ?? 'same'));
}

/** A test that calls nothing can only read back what it wrote itself. */
function readsOwnData(version: Version, { body }: TestCase, { operands }: Claim, at: SyntaxNode): boolean {
  const isOwn = (tokens: Tokens, place = at): boolean =>
    tokens.every((token, index) => {
      if (!isName(token) || tokens[index + 1] === ':') return !token.includes('${');
      if (tokens[index + 1] === '(') return false;
      const value = valueOf(version, token, place);
      return tokens[index - 1] === '.' || (!!value && body.contains(value) && isOwn(version.tokensOf(value), value));
    });
  const isRead = (operand: Tokens): boolean => isData(operand) || (isName(operand[0] ?? '') && isOwn(operand));
  if (operands.length === 0 || !operands.every(isRead)) return false;
  const stated = version.view(assertions).filter(({ node }) => body.contains(node));
  const isInert = (step: SyntaxNode): boolean => {
    const value = /^(?:const |let |var )?\w+ :?= (.*)/s.exec(step.text)?.[1];
    return value ? isOwn(tokenize(value), step) : stated.some(({ node }) => step === node);
  };
  return (
    statementsOf(body).every(isInert) &&
    stated.every(({ claims }) => claims.every((claim) => claim.operands.every(isRead)))
  );
}

/** That an imported name is there says nothing of what it does, unless that is all that the test sets out to show. */
function onlyFindsImport(version: Version, { name, body }: TestCase, { relation, operands }: Claim): boolean {
  const subject = canonical(operands[0] ?? []);
  const found = (relation === 'defined' ? /^(\w+)$/ : /^(?:typeof|callable \() (\w+)( \))?$/).exec(subject)?.[1];
  if (!found || ABOUT_EXPORTS.test(wordsOf(name)) || valueOf(version, found, body.children.at(-1) ?? body))
    return false;
  return new RegExp(`^(from \\S+ )?import [^;'"\\n]*\\b${found}\\b`, 'm').test(version.code);
}

function isNewObject(version: Version, tokens: Tokens, at: SyntaxNode): boolean {
  const value = tokens.length === 1 ? valueOf(version, tokens[0] ?? '', at) : undefined;
  return /^new \w+ \([^()]*\)$/.test(canonical(value && isJustBefore(value, at) ? version.tokensOf(value) : tokens));
}

function isSameData(first: Tokens, second: Tokens): boolean {
  return canonical(first) === canonical(second) || first.length + second.length > 2;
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
  const isSameCall = left[1] === right[1] && /[(,] ["\d[]/.test(left[1] ?? '');
  return isSameCall && isJustBefore(first, second) && isJustBefore(second, at) && !CONSTRUCTOR.test(calledName(first));
}

function isJustBefore(earlier: SyntaxNode, later: SyntaxNode): boolean {
  const steps = statementsOf(later.closest(BLOCKS));
  const [from = -1, to] = [earlier, later].map((node) => steps.findIndex((step) => step.contains(node)));
  return from >= 0 && to === from + 1;
}

function isConstantCondition(version: Version, tokens: Tokens, negated: boolean, at: SyntaxNode): boolean {
  const [only = ''] = tokens;
  if (tokens.length === 1) return isLiteral(only) && /^(false|0|null|none|nil|undefined|"")$/i.test(only) === negated;
  if (negated) return false;
  // Python's `assert (a, "message")` tests a tuple, and `assert (a for a in b)` a generator.
  if (isData(tokens) || splitAt(tokens, ',', 'for').length > 1 || ALWAYS_TRUE.test(canonical(tokens))) return true;
  const parts = splitAt(tokens, '||', 'or');
  const alternatives = parts.length > 1 ? parts.flatMap((part) => claimsOfCondition(part)) : [];
  const hasOpposites = alternatives.some((one) => alternatives.some((other) => areOpposites(one, other)));
  return hasOpposites || alternatives.some((claim) => isAlwaysTrue(version, { node: at, test: undefined }, claim));
}

function areOpposites(one: Claim, other: Claim): boolean {
  const [text, otherText] = [one, other].map(
    ({ relation, operands }) => `${relation} ${operands.map(canonical).join()}`,
  );
  if (text === otherText) return one.negated !== other.negated;
  return (
    one.negated === other.negated && OPPOSITES.some(([word, opposite]) => text?.replace(word, opposite) === otherText)
  );
}
