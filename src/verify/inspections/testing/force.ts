// Why an assertion may be unable to fail.
import { phrase, type Phrase } from '../../../i18n/phrase';
import { BLOCKS, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import {
  branchesAround,
  calledName,
  calleeOf,
  conditionOf,
  consequenceOf,
  HANDLERS,
  RETURNS,
  statementsOf,
  THROWS,
} from '../../../syntax/statements';
import { canonical, isData, isLiteral, numberOf, splitAt, wordsOf, type Tokens } from '../../../syntax/tokens';
import { workOf } from '../code/bodies';
import type { Version } from '../version';
import { assertions, helpers, type Assertion } from './assertions';
import type { TestCase } from './cases';
import { claimsOfCondition, type Claim } from './claims';
import { inlined, valueOf } from './variables';

const NEVER = /^\(?\s*(false|False|0|None|null|1\s*={2,3}\s*[02])\s*(\)?$|&&|and\b)/;
const CATCHES_FAILURES =
  /^catch\s*(\{|\(\s*\w+(\s*:\s*\w+)?\s*\))|\b(AssertionError|AssertionFailedError|Throwable|BaseException)\b|^except\s*:|^except\W+Exception\b|\(Error /;
const COMPARES_ON_PURPOSE =
  /\b(determinis|idempot|stable|same|cach|memo|singleton|reflexi|itself|consisten|repeat|twice|equal|eq\b|hash)/;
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
const SIZE = /\. (length|size|count|len|Len)( \( \))?$|^len \(.*\)$/;

/** Undefined for an assertion that can fail. */
export function flawOf(version: Version, assertion: Assertion): Phrase | undefined {
  const { node, claims, test } = assertion;
  // A compiler checks these, whether or not they run.
  if (/^(expectTypeOf|assertType)/.test(node.text)) return undefined;
  const around = node.ancestors().filter((outer) => test?.body.contains(outer) ?? true);
  if (claims.length === 0) return phrase('its assertion has no matcher that is called', '断言没有调用匹配器');
  if (callsIdleHelper(version, node))
    return phrase('the helper that it calls checks nothing', '它调用的辅助函数什么也不检查');
  if (claims.every((claim) => isAlwaysTrue(version, assertion, claim))) {
    return phrase('its assertion is true whatever the code does', '无论代码做什么，断言都成立');
  }
  if (around.some((outer) => swallows(version, outer, node))) {
    return phrase('the failure of its assertion is caught and dropped', '断言的失败被捕获后丢弃了');
  }
  if (around.some((outer) => neverRuns(version, outer, node)))
    return phrase('its assertion never runs', '断言永远不会执行');
  return undefined;
}

/** Whether an assertion runs only if the code under test happens to throw, or runs after the test has ended. */
export function isLeftToChance({ node, test }: Assertion): boolean {
  if (!test) return false;
  const handler = branchesAround(node, test.body).find((branch) => branch.is(HANDLERS));
  if (handler) return !/fail|throw|raise/.test(node.text.slice(0, 20));
  const callback = node.closest(FUNCTIONS);
  const call = callback?.contains(test.body) ? undefined : callback?.parent?.parent;
  if (!call?.is(CALLS) || /\(\s*done\b|\bdone\s*=>|Timers|\bawait\b/.test(test.node.text)) return false;
  return /^(then|catch|setTimeout)$/.test(calledName(call)) && !!call.parent?.is('expression_statement');
}

function isAlwaysTrue(version: Version, { node, test }: Assertion, claim: Claim): boolean {
  const operands = claim.operands.map((operand) => inlined(version, operand, node, 'constants'));
  const [first = [], second = []] = operands;
  if (claim.relation === 'other' || claim.relation === 'throws') return false;
  if (test && readsOwnData(version, test, claim, node)) return true;
  if (claim.relation === 'defined' && !claim.negated && /^new \w+ \([^()]*\)$/.test(canonical(first))) return true;
  if (claim.relation === 'truthy') return isConstantCondition(version, first, claim.negated, node);
  if (operands.every(isData) && operands.length > 0)
    return claim.relation !== 'equal' || claim.negated || isSameData(first, second);
  if (claim.relation === 'atLeast') return numberOf(second) === 0 && SIZE.test(canonical(first));
  if (claim.relation === 'greater') return (numberOf(second) ?? 0) < 0 && SIZE.test(canonical(first));
  if (claim.relation === 'partial') return /^(object|Object \. class)$/.test(canonical(second));
  if (claim.relation !== 'equal' || claim.negated) return false;
  return isOneValue(version, claim.operands, node) && !COMPARES_ON_PURPOSE.test(wordsOf(test?.name ?? 'same'));
}

/** A test that calls nothing can only read back what it wrote itself. */
function readsOwnData(version: Version, { body }: TestCase, { operands }: Claim, at: SyntaxNode): boolean {
  const isOwn = (operand: Tokens): boolean => {
    const value = valueOf(version, operand[0] ?? '', at);
    return (
      isData(operand) || (!!value && body.contains(value) && isData(version.tokensOf(value)) && !operand.includes('('))
    );
  };
  if (operands.length === 0 || !operands.every(isOwn)) return false;
  const stated = version.view(assertions).filter(({ node }) => body.contains(node));
  const isInert = (step: SyntaxNode): boolean =>
    stated.some(({ node }) => step === node) ||
    (/^(const|let|var) |^\w+ :?= /.test(step.text) &&
      isData(version.tokensOf(step).slice(version.tokensOf(step).findIndex((token) => /^:?=$/.test(token)))));
  return (
    statementsOf(body).every(isInert) &&
    stated.every(({ claims }) => claims.every((claim) => claim.operands.every(isOwn)))
  );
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
  if (left[0] === right[0]) return true;
  if (left[1] === right[0] || left[0] === right[1]) return values.some((value) => value && isJustBefore(value, at));
  const [first, second] = values.toSorted((a, b) => (a?.start ?? 0) - (b?.start ?? 0));
  if (!first?.is(CALLS) || !second) return false;
  const isSameCall = left[1] === right[1] && /[(,] ["\d[]/.test(left[1] ?? '');
  return isSameCall && isJustBefore(first, second) && isJustBefore(second, at) && !CONSTRUCTOR.test(calledName(first));
}

function isJustBefore(earlier: SyntaxNode, later: SyntaxNode): boolean {
  const steps = statementsOf(later.closest(BLOCKS));
  const [from, to] = [earlier, later].map((node) => steps.findIndex((step) => step.contains(node)));
  return to === (from ?? NaN) + 1;
}

function isConstantCondition(version: Version, tokens: Tokens, negated: boolean, at: SyntaxNode): boolean {
  const [only = ''] = tokens;
  if (tokens.length === 1) return isLiteral(only) && /^(false|0|null|none|nil|undefined|"")$/i.test(only) === negated;
  if (negated) return false;
  // Python's `assert (a, "message")` tests a tuple.
  if (isData(tokens) || splitAt(tokens, ',').length > 1 || ALWAYS_TRUE.test(canonical(tokens))) return true;
  const alternatives = splitAt(tokens, '||', 'or').flatMap((part, _, all) =>
    all.length > 1 ? claimsOfCondition(part) : [],
  );

  const assertion = { node: at, statement: at, claims: alternatives, test: undefined };
  const hasOpposites = alternatives.some((one) => alternatives.some((other) => areOpposites(one, other)));
  return hasOpposites || alternatives.some((claim) => isAlwaysTrue(version, assertion, claim));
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

function callsIdleHelper(version: Version, node: SyntaxNode): boolean {
  const found =
    node.is(CALLS) && /^((self|this)\.)?\w+$/.test(calleeOf(node))
      ? version.view(helpers).get(calledName(node))
      : undefined;
  const bodies = found?.map((helper) => helper.findAll(FUNCTIONS)[0]?.field('body'));
  return !!bodies?.every(
    (body) => body && workOf(body).every((step) => step.is(RETURNS) && step.findAll(CALLS).length === 0),
  );
}

function swallows(version: Version, outer: SyntaxNode, node: SyntaxNode): boolean {
  if (outer.is('with_statement')) return /^with [\w.]*suppress\(.*(Assertion|Exception)/.test(outer.text);
  if (outer.is(CALLS) && calledName(outer) === 'catch_unwind') return /^let _\w* =/.test(outer.parent?.text ?? '');
  const failsAgain = (handler: SyntaxNode): boolean =>
    handler.findAll(THROWS).length > 0 ||
    /\b(done|reject|fail)\(\s*[^\s)]|\.(push|append|add)\(|\w = (e|err|error|ex|exc)\b/.test(handler.text) ||
    version.view(assertions).some((other) => handler.contains(other.node));
  if (outer.is(CALLS) && calledName(outer) === 'catch') {
    const handler = outer.field('arguments');
    return !!handler && !handler.contains(node) && /=>|function/.test(handler.text) && !failsAgain(handler);
  }
  if (!outer.type.startsWith('try_') || !outer.field('body')?.contains(node)) return false;
  return outer.children.some(
    (child) => child.is(HANDLERS) && CATCHES_FAILURES.test(child.text.split('\n', 1)[0] ?? '') && !failsAgain(child),
  );
}

function neverRuns(version: Version, outer: SyntaxNode, node: SyntaxNode): boolean {
  const condition = conditionOf(outer);
  if (condition) return NEVER.test(condition.text) && !!(outer.field('body') ?? consequenceOf(outer))?.contains(node);
  if (outer.is(BLOCKS))
    return statementsOf(outer).some((statement) => statement.is(RETURNS) && statement.end <= node.start);
  const isForEach = outer.is(CALLS) && calledName(outer) === 'forEach';
  if (isForEach || /^(enhanced_)?for_/.test(outer.type)) {
    const items =
      outer.field('right') ?? outer.field('value') ?? outer.children[0]?.field(isForEach ? 'object' : 'right');
    const tokens = version.tokensOf(items);
    const isFilledLater = tokens.length === 1 && usesOf(version, tokens[0] ?? '', outer) > 2;
    return (
      !!items &&
      !isFilledLater &&
      /^(\[ \]|\( \)|\[ \] (struct \{[^{}]*\}|\w+) \{ \})$/.test(canonical(inlined(version, tokens, outer, 'all')))
    );
  }
  const name =
    outer.is(FUNCTIONS) && outer.closest(FUNCTIONS) ? (outer.field('name') ?? outer.parent?.field('name')) : undefined;
  const isLocalFunction =
    !outer.parent?.is('decorated_definition') &&
    !/method/.test(outer.type) &&
    !outer.parent?.parent?.type.match(/class|impl/);
  return !!name && isLocalFunction && usesOf(version, name.text, outer) === 1;
}

function usesOf(version: Version, name: string, near: SyntaxNode): number {
  return version.tokensOf(near.closest(FUNCTIONS) ?? version.tree?.root).filter((token) => token === name).length;
}
