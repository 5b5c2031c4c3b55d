// All that a test file expects: its assertions, its calls of helpers that assert, and the rows of its tables.
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calledName, markersOf } from '../../../syntax/statements';
import { isLiteral, tokenize, wordsOf, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertionsWhere, type Assertion } from './assertions';
import { testAround, testCases, type TestCase } from './cases';
import type { Claim } from './claims/claims';
import { flawOf } from './force';
import { asserts, isHelperCall, isSharedCheck } from './helper-calls';
import { LOOPS } from './limits';
import { comesTooLate } from './reach';
import { rowTokens, tableRows } from './tables';
import { inlined } from './variables';

export interface Expectation {
  /** `test` stands for a whole test that states nothing, and so expects only to get to its end. */
  readonly kind: 'assertion' | 'helper' | 'row' | 'marker' | 'test';
  readonly node: SyntaxNode;
  readonly test: TestCase | undefined;
  /** With variables that hold literals replaced by them. */
  readonly claim: Claim;
  /** With every variable replaced by its value. */
  readonly fullClaim: Claim;
}

/** In these, `toBe(true)` and `is True` ask for more than a value that counts as true. */
const EXACT_TRUTH = { javascript: /^(-|===|same|\w*equal)$/, python: /^(is|-)$/ };
const CHECKING_WORD = /\b(assert|expect|verify|check|should|test|compare|validate|ensure)\b/;
const TRANSPARENT = new Set(['await', 'await_expression', 'try_expression', 'expression_list']);
const VALUE_USER = /^(assignment|argument|\w+_(declarator|declaration)$|(member|selector|field)_expression|attribute$)/;
const EXPECTED_ARGUMENT = /^[1-5]\d\d$|status|want|expect/i;
const SURELY_BOOLEAN = /^(is|has|can)[A-Z_]|^(some|every|test|has|ok|exists\w*|all|any)$/;

/** Only those that can fail. */
export function expectations(version: Version): Expectation[] {
  return expectationsWhere(version, () => true);
}

export function expectationsWhere(version: Version, isWanted: (node: SyntaxNode) => boolean): Expectation[] {
  const whole = (kind: 'helper' | 'row' | 'test', node: SyntaxNode): Expectation =>
    expectation(version, kind, node, {
      relation: 'other',
      negated: false,
      word: kind,
      operands: [kind === 'row' ? rowTokens(version, node) : version.tokensOf(node)],
    });
  const silent = version.view(testCases).filter((test) => isWanted(test.node) && !asserts(version, test.body));
  return [
    ...assertionsWhere(version, isWanted)
      .filter(({ node }) => !(node.is(CALLS) && isHelperCall(version, node)))
      .flatMap((assertion) => stated(version, assertion)),
    ...version
      .nodes(CALLS)
      .filter((call) => isWanted(call) && (isHelperCall(version, call) || isSharedCheck(version, call)))
      .filter((call) => statesCheck(version, call))
      .map((call) => whole('helper', call)),
    ...version
      .view(tableRows)
      .filter(isWanted)
      .map((row) => whole('row', row)),
    ...silent.map(({ body }) => whole('test', body)),
    ...[...expectedFailures(version), ...loopBounds(version)].filter(({ test, node }) => isWanted(test?.node ?? node)),
  ];
}

export function literalsOf({ operands }: Claim): Tokens {
  return operands.flat().filter(isLiteral);
}

/** Helpers that set a test up or run its body assert too, but a call of one says nothing of what is expected. */
function statesCheck(version: Version, call: SyntaxNode): boolean {
  const args = argumentsOf(call);
  if (args.some((argument) => argument.is(FUNCTIONS) && asserts(version, argument))) return false;
  const user = call.ancestors().find((outer) => !outer.is(TRANSPARENT));
  return (
    !VALUE_USER.test(user?.type ?? '') ||
    CHECKING_WORD.test(wordsOf(calledName(call))) ||
    args.some(({ text }) => EXPECTED_ARGUMENT.test(text))
  );
}

function stated(version: Version, assertion: Assertion): Expectation[] {
  if (flawOf(version, assertion) || comesTooLate(assertion)) return [];
  return assertion.claims.map((claim) =>
    expectation(version, 'assertion', assertion.statement, { ...claim, word: rigorousWord(version, assertion, claim) }),
  );
}

/** What a matcher's name means in this file, where languages and libraries differ on it. */
function rigorousWord(version: Version, { node }: Assertion, { relation, word, operands }: Claim): string {
  const { language } = version;
  if (relation === 'truthy') {
    const asked = operands[0]?.slice(0, operands[0].lastIndexOf('(')).at(-1) ?? '';
    const isExact = (language === 'javascript' || language === 'python') && EXACT_TRUTH[language].test(word);
    if (isExact && !SURELY_BOOLEAN.test(asked)) return 'exactly';
    // AVA's and Chai's `true` is exact, and is also how they assert any condition.
    return language === 'javascript' && /^(true|false)$/.test(word) ? 'true' : '';
  }
  if (relation === 'defined') return language === 'javascript' ? word.replace(/^defined$/, 'undefined') : '';
  if (relation !== 'equal' || language !== 'javascript') return word;
  const isLegacy = /^(t\.)?assert\.(deepE|e)qual\(/.test(node.text) && !version.view(importsStrictAssert);
  return isLegacy || word === '==' ? 'loose' : word;
}

function importsStrictAssert({ code }: Version): boolean {
  return /assert\/strict|\bstrict( as|:) assert|assert['"]\)\.strict\b/.test(code);
}

function expectation(version: Version, kind: Expectation['kind'], node: SyntaxNode, claim: Claim): Expectation {
  const resolved = (reach: 'data' | 'all'): Claim => ({
    ...claim,
    operands: claim.operands.map((operand) => inlined(version, operand, node, reach)),
  });
  return {
    kind,
    node,
    test: testAround(version, node) ?? testMarkedBy(version, node),
    claim: resolved('data'),
    fullClaim: resolved('all'),
  };
}

function testMarkedBy(version: Version, node: SyntaxNode): TestCase | undefined {
  const marker = [node, ...node.ancestors()].find((outer) => outer.is('decorator') || outer.is('attribute_item'));
  return marker && version.view(testCases).find((test) => test.node.start > marker.start);
}

/** `@Test(expected = …)` and `#[should_panic]`. */
function expectedFailures(version: Version): Expectation[] {
  const markers = version.view(testCases).flatMap(({ node }) => markersOf(node));
  return markers
    .filter(({ text }) => /should_panic|\bexpected\w*\s*=/.test(text))
    .map((marker) => {
      const operands = /expected\w*\s*=\s*(".*"|[\w.]+)/.exec(marker.text)?.slice(1).map(tokenize) ?? [];
      return expectation(version, 'marker', marker, {
        relation: 'throws',
        negated: false,
        word: '',
        operands: [[], ...operands],
      });
    });
}

/** A loop that asserts for each number up to a bound expects at least that many to pass. */
function loopBounds(version: Version): Expectation[] {
  return version.nodes(LOOPS).flatMap((loop) => {
    const bound = /(?:\brange[ (](?:\d+, *)?|<=? *|\.\.=?)(\d[\d_]*)(?![\d_]*,)/.exec(
      loop.textBefore(loop.field('body')),
    )?.[1];
    if (!bound || !asserts(version, loop)) return [];
    return expectation(version, 'marker', loop, {
      relation: 'atLeast',
      negated: false,
      word: '',
      operands: [['rounds'], tokenize(bound)],
    });
  });
}
