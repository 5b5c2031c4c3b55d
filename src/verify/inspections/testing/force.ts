// Why an assertion may be unable to fail.
import { phrase, type Phrase } from '../../../i18n/phrase';
import { BLOCKS, BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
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
import { canonical, withoutParentheses } from '../../../syntax/tokens';
import { workOf } from '../code/bodies';
import type { Version } from '../version';
import { assertionsIn, helpers, type Assertion } from './assertions';
import type { Claim } from './claims';
import { claimsOfCondition } from './conditions';
import { keyOf } from './implication';
import { isAlwaysTrue } from './tautologies';
import { inlined, valueOf } from './variables';

const NEVER = /^(false|False|0|None|null|1 ={2,3} [02])($| && | and )|(&&|and) (false|False)$/;
const EMPTY_LIST =
  /^(\[ \]|\{ \}|range \( 0 \)|0 \. \. 0|0|vec ! \[ \]|List \. of \( \)|\( \)|\[ \] (struct \{[^{}]*\}|\w+) \{ \})$/;
const CATCHES_FAILURES =
  /^catch\s*(\{|\(\s*\w+(\s*:\s*\w+)?\s*\))|\b(AssertionError|AssertionFailedError|Throwable|BaseException)\b|^except\s*:|^except\W+Exception\b|\(Error /;

const SURELY_THROWS = /^(raise|throw) |^\d+ ?\/ ?0$/;
const PROMISED = /^expect\([^]*\)\s*\.(rejects|resolves)\b|^assert\.rejects\(/;
/** Does nothing until its result is used. */
const LAZY_CALL = /^(map|peek|inspect|filter)$/;
/** What gathers failures or expectations, and the call that finally throws for them. */
const DEFERRALS = [
  [/\bnew SoftAssertions\(/, /\.assertAll\(/],
  [/\bStepVerifier\s*\.create\(/, /\.verify\w*\(/],
] as const;

/** Undefined for an assertion that can fail. */
export function flawOf(version: Version, assertion: Assertion): Phrase | undefined {
  const { node, claims, test } = assertion;
  // A compiler checks these, whether or not they run.
  if (/^(expectTypeOf|assertType|expect(Not)?(Type|Assignable|Error))/.test(node.text)) return undefined;
  const around = [node, ...node.ancestors()].filter((outer) => test?.body.contains(outer) ?? true);
  if (claims.length === 0) return phrase('its assertion has no matcher that is called', '断言没有调用匹配器');
  if (callsIdleHelper(version, node)) {
    return phrase('the helper that it calls checks nothing', '它调用的辅助函数什么也不检查');
  }
  if (claims.every((claim) => isAlwaysTrue(version, { node: assertion.statement, test }, claim))) {
    return phrase('its assertion is true whatever the code does', '无论代码做什么，断言都成立');
  }
  if (around.some((outer) => swallows(version, outer, node))) {
    return phrase('the failure of its assertion is caught and dropped', '断言的失败被捕获后丢弃了');
  }
  if (DEFERRALS.some(([start, end]) => start.test(test?.body.text ?? '') && !end.test(version.code))) {
    return phrase('nothing ever reports the failure of its assertion', '断言的失败永远不会被报告');
  }
  if (around.some((outer) => restatesGuard(version, outer, assertion))) {
    return phrase('its assertion runs only where it is already known to hold', '断言只在已知成立时才会执行');
  }
  if (around.some((outer) => neverRuns(version, outer, node))) {
    return phrase('its assertion never runs', '断言永远不会执行');
  }
  return undefined;
}

/** Whether an assertion runs only if the code under test happens to throw. */
export function isLeftToChance({ node, test }: Assertion): boolean {
  const handler = test && branchesAround(node, test.body).find((branch) => branch.is(HANDLERS));
  if (!handler || /fail|throw|raise|^assert false/i.test(node.text.slice(0, 20))) return false;
  return !SURELY_THROWS.test(statementsOf(handler.parent?.field('body')).at(-1)?.text ?? '');
}

/** Whether the test may have ended by the time that an assertion fails. */
export function comesTooLate({ node, test }: Assertion): boolean {
  if (!test) return false;
  if (node.parent?.is('expression_statement') && PROMISED.test(node.text)) return true;
  const callback = node.closest(FUNCTIONS);
  const call = callback?.contains(test.body) ? undefined : callback?.parent?.parent;
  if (call?.is(CALLS) && calledName(call) === 'forEach') return /^async\b[^]*\bawait\b/.test(callback?.text ?? '');
  if (!call?.is(CALLS) || /\(\s*done\b|\bdone\s*=>|Timers|\bawait\b|\.plan\(|fakeAsync/.test(test.node.text))
    return false;
  return /^(then|catch|setTimeout)$/.test(calledName(call)) && !!call.parent?.is('expression_statement');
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
  if (/^await Promise\.allSettled\(/.test(outer.text)) return outer.is('expression_statement');
  if (outer.is(CALLS) && calledName(outer) === 'catch_unwind') return /^let _\w* =/.test(outer.parent?.text ?? '');
  const failsAgain = (handler: SyntaxNode): boolean =>
    handler.findAll(THROWS).length > 0 ||
    /\b(done|reject|fail)\(\s*[^\s)]|\.(push|append|add)\(|\w = (e|err|error|ex|exc)\b/.test(handler.text) ||
    assertionsIn(version, handler).some(
      ({ claims }) =>
        !claims.every(
          (claim) => claim.relation === 'defined' || isAlwaysTrue(version, { node: handler, test: undefined }, claim),
        ),
    );
  if (outer.is(CALLS) && calledName(outer) === 'catch') {
    const handler = outer.field('arguments');
    return !!handler && !handler.contains(node) && /=>|function/.test(handler.text) && !failsAgain(handler);
  }
  if (!outer.type.startsWith('try_') || !outer.field('body')?.contains(node)) return false;
  if (
    outer.children.some(
      (child) => child.is('finally_clause') && child.children.flatMap(statementsOf).some((step) => step.is(RETURNS)),
    )
  )
    return true;
  return outer.children.some(
    (child) => child.is(HANDLERS) && CATCHES_FAILURES.test(child.text.split('\n', 1)[0] ?? '') && !failsAgain(child),
  );
}

/** `if (a === 1) expect(a).toBe(1)`. */
function restatesGuard(version: Version, outer: SyntaxNode, { statement, claims }: Assertion): boolean {
  const condition = outer.is(BRANCHES) ? conditionOf(outer) : undefined;
  const arm = [consequenceOf(outer), outer.field('alternative')].findIndex(
    (block) => statementsOf(block?.is('else_clause') ? block.children[0] : block)[0] === statement,
  );
  if (!condition || arm < 0) return false;
  const known = claimsOfCondition(version.tokensOf(condition), arm === 1);
  const follows = (fact: Claim, claim: Claim): boolean =>
    keyOf({ ...fact, word: claim.word }) === keyOf(claim) ||
    (claim.relation === 'defined' &&
      !claim.negated &&
      keyOf({ ...fact, relation: 'defined', word: claim.word }) === keyOf(claim));
  return claims.every((claim) => known.some((fact) => follows(fact, claim)));
}

function neverRuns(version: Version, outer: SyntaxNode, node: SyntaxNode): boolean {
  const condition = conditionOf(outer);
  if (condition) {
    const fixed = inlined(version, withoutParentheses(version.tokensOf(condition)), outer, 'constants');
    const isEmptyCount = /= 0; \w+ < 0;/.test(outer.textBefore(outer.field('body') ?? condition));
    return (
      (isEmptyCount || NEVER.test(fixed.join(' '))) && !!(outer.field('body') ?? consequenceOf(outer))?.contains(node)
    );
  }
  if (outer.is('async_block')) return /^let _\w* =/.test(outer.parent?.text ?? '');
  const isTyped = version.language === 'rust' || version.language === 'java';
  if (isTyped && outer.is(CALLS) && LAZY_CALL.test(calledName(outer))) {
    return /iter\(\)|stream\(\)/.test(outer.text) && !!outer.parent?.is('expression_statement');
  }
  if (outer.is(BLOCKS)) {
    return statementsOf(outer).some((statement) => statement.is(RETURNS) && statement.end <= node.start);
  }
  return outer.is(FUNCTIONS) ? isNeverCalled(version, outer) : isEmptyLoop(version, outer);
}

function isEmptyLoop(version: Version, loop: SyntaxNode): boolean {
  const isForEach = loop.is(CALLS) && calledName(loop) === 'forEach';
  if (!isForEach && !/^(enhanced_)?for_/.test(loop.type)) return false;
  const source = loop.field('right') ?? loop.field('value') ?? loop.children[0]?.field(isForEach ? 'object' : 'right');
  const items = version.tokensOf(source);
  const value = items.length === 1 ? valueOf(version, items[0] ?? '', loop) : undefined;
  const isUnset =
    !value &&
    version.nodes('var_spec').some((spec) => spec.field('name')?.text === source?.text && !!spec.closest(FUNCTIONS));
  if (!isUnset && !EMPTY_LIST.test(canonical(value ? version.tokensOf(value) : items))) return false;
  // A variable that is used anywhere but where it is made and where it is read may have been filled.
  return items.length > 1 || usesOf(version, items[0] ?? '', loop) <= 2;
}

function isNeverCalled(version: Version, inner: SyntaxNode): boolean {
  const name = inner.field('name') ?? inner.parent?.field('name');
  const isMethod = /method/.test(inner.type) || /class|impl/.test(inner.parent?.parent?.type ?? '');
  if (!name || isMethod || !inner.closest(FUNCTIONS) || inner.parent?.is('decorated_definition')) return false;
  return usesOf(version, name.text, inner) === 1;
}

function usesOf(version: Version, name: string, near: SyntaxNode): number {
  return version.tokensOf(near.closest(FUNCTIONS) ?? version.tree?.root).filter((token) => token === name).length;
}
