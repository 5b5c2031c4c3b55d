// Why an assertion may be unable to fail.
import { phrase, type Phrase } from '../../../i18n/phrase';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName, calleeOf, HANDLERS, RETURNS, statementsOf, THROWS } from '../../../syntax/statements';
import { workOf } from '../code/bodies';
import type { Version } from '../version';
import { assertionsIn, type Assertion } from './assertions';
import type { Claim } from './claims/claims';
import { helpers } from './helpers';
import { neverRuns, restatesGuard } from './reach';
import { isAlwaysTrue, isTrueOnItsFace } from './tautologies';

const CATCHES_FAILURES =
  /^catch\s*(\{|\(\s*\w+(\s*:\s*\w+)?\s*\))|\b(AssertionError|AssertionFailedError|Throwable|BaseException)\b|^except\s*:|^except\W+Exception\b|\(Error /;

const PASSES_ON = /\b(done|reject|fail)\(\s*[^\s)]|\.(push|append|add)\(|\w = (e|err|error|ex|exc)\b/;
/** What gathers failures or expectations, and the call that finally throws for them. */
const DEFERRALS = [
  [/^soft\w*\.assert/i, /\.assertAll\(|assertSoftly|SoftAssertionsExtension|(JUnit|AutoCloseable)SoftAssertions/],
  [/^StepVerifier\s*\.create\(/, /\.verify\w*\(/],
] as const;

/** Undefined for an assertion that can fail. */
export function flawOf(version: Version, assertion: Assertion): Phrase | undefined {
  const { node, claims, test } = assertion;
  // A compiler checks these, whether or not they run.
  if (/^(expectTypeOf|assertType|expect(Not)?(Type|Assignable|Error))/.test(node.text)) return undefined;
  const around = [node, ...node.ancestors()].filter((outer) => test?.body.contains(outer) ?? true);
  if (claims.length === 0) {
    return isContinued(version, node)
      ? undefined
      : phrase('its assertion has no matcher that is called', '断言没有调用匹配器');
  }
  if (callsIdleHelper(version, node)) {
    return phrase('the helper that it calls checks nothing', '它调用的辅助函数什么也不检查');
  }
  if (claims.every((claim) => isAlwaysTrue(version, { node: assertion.statement, test }, claim))) {
    return phrase('its assertion reads as true whatever the code does', '无论代码做什么，断言看起来都成立');
  }
  if (around.some((outer) => swallows(version, outer, node))) {
    return phrase('the failure of its assertion is caught and dropped', '断言的失败被捕获后丢弃了');
  }
  if (
    test?.markers.includes('should_panic') &&
    node.text.startsWith('panic!') &&
    statementsOf(test.body).includes(node)
  ) {
    return phrase('it causes the panic that it expects', '它预期的 panic 是它自己触发的');
  }
  if (DEFERRALS.some(([start, end]) => start.test(node.text) && !end.test(version.code))) {
    return phrase(
      'its file has no `assertAll` or `verify` call to report a failure',
      '文件中没有用来报告失败的 `assertAll` 或 `verify` 调用',
    );
  }
  if (around.some((outer) => restatesGuard(version, outer, assertion))) {
    return phrase('its assertion runs only where it is already known to hold', '断言只在已知成立时才会执行');
  }
  if (around.some((outer) => neverRuns(version, outer, node))) {
    return phrase('its assertion is in code that seems never to run', '断言所在的代码似乎永远不会执行');
  }
  return undefined;
}

/** `check = assertThat(a)`, with the matcher called on the variable. */
function isContinued(version: Version, subject: SyntaxNode): boolean {
  const name = subject.role === 'value' ? subject.parent?.field('name')?.text : undefined;
  const calls = name ? subject.closest(FUNCTIONS)?.findAll(CALLS) : undefined;
  return !!calls?.some((call) => version.codeOf(call).startsWith(`${name}.`));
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
  if (outer.is('expression_statement')) return outer.text.startsWith('await Promise.allSettled(');
  if (outer.is(CALLS)) {
    const [name, handler] = [calledName(outer), outer.field('arguments')];
    if (name === 'catch_unwind') return /^let _\w* =/.test(outer.parent?.text ?? '');
    return (
      name === 'catch' &&
      !!handler &&
      !handler.contains(node) &&
      /=>|function/.test(handler.text) &&
      !failsAgain(version, handler)
    );
  }
  const dropsFailure = (clause: SyntaxNode): boolean =>
    clause.is('finally_clause')
      ? clause.children.flatMap(statementsOf).some((step) => step.is(RETURNS))
      : clause.is(HANDLERS) &&
        CATCHES_FAILURES.test(clause.text.split('\n', 1)[0] ?? '') &&
        !failsAgain(version, clause);
  return outer.type.startsWith('try_') && !!outer.field('body')?.contains(node) && outer.children.some(dropsFailure);
}

/** To assert that what was caught is there is not to fail. */
function failsAgain(version: Version, handler: SyntaxNode): boolean {
  const canFail = (claim: Claim): boolean => (claim.relation !== 'defined' || claim.negated) && !isTrueOnItsFace(claim);
  return (
    handler.findAll(THROWS).length > 0 ||
    PASSES_ON.test(handler.text) ||
    assertionsIn(version, handler).some(({ claims }) => claims.some(canFail))
  );
}
