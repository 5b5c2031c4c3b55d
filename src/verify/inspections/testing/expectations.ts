// All that a test file expects: its assertions, its calls of helpers that assert, and the rows of its tables.
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, branchesAround, calledName, calleeOf, markersOf, RETURNS } from '../../../syntax/statements';
import { canonical, isLiteral, splitAt, tokenize, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertions, helpers } from './assertions';
import { isTestCode, testAround, testCases, type TestCase } from './cases';
import type { Claim } from './claims';
import { flawOf } from './force';
import { inlined, valueOf } from './variables';

export interface Expectation {
  readonly kind: 'assertion' | 'helper' | 'row' | 'marker';
  readonly node: SyntaxNode;
  readonly test: TestCase | undefined;
  /** With variables that hold literals replaced by them. */
  readonly claim: Claim;
  /** With every variable replaced by its value. */
  readonly fullClaim: Claim;
  /** Whether it holds only on some paths through its test. */
  readonly conditional: boolean;
}

const LISTS = new Set([
  'array',
  'list',
  'tuple',
  'dictionary',
  'literal_value',
  'array_expression',
  'element_value_array_initializer',
  'array_initializer',
]);
const LOOPS = new Set([
  'for_in_statement',
  'for_statement',
  'range_clause',
  'for_expression',
  'enhanced_for_statement',
]);
const EXITS = new Set([...RETURNS, 'continue_statement', 'continue_expression']);
const TABLE_MARKER = /parametrize|parameterized|@(Csv|Value)Source/;
const EXPECTED_FAILURE = /should_panic|@Test\(expected|(raises|[tT]hrows|Raises)\(Assertion/;
const ROW_MARKER = /^#\[(case|test_case)\b/;

/** Only those that can fail. */
export function expectations(version: Version): Expectation[] {
  const stated = version
    .view(assertions)
    .filter((assertion) => !flawOf(version, assertion))
    .flatMap(({ statement, claims }) => claims.map((claim) => expectation(version, 'assertion', statement, claim)));
  const plain = (kind: 'helper' | 'row', node: SyntaxNode): Expectation => {
    const operands = splitAt(version.tokensOf(node), ',');
    return expectation(version, kind, node, { relation: 'other', negated: false, word: kind, operands });
  };
  const delegated = version.view(helperCalls).map((call) => plain('helper', call));
  return [
    ...stated,
    ...delegated,
    ...expectedFailures(version),
    ...loopBounds(version),
    ...tableRows(version).map((row) => plain('row', row)),
  ];
}

export function literalsOf({ operands }: Claim): Tokens {
  return operands.flat().filter(isLiteral);
}

/** Calls of the file's own functions that assert, directly or through one another. */
export function helperCalls(version: Version): SyntaxNode[] {
  const asserted = version.view(assertions);
  const failing = asserted.filter((assertion) => !flawOf(version, assertion)).map(({ node }) => node);
  // The body of a macro is not parsed.
  const macros = version
    .nodes('macro_definition')
    .filter(({ text }) => /assert|panic!/.test(text))
    .flatMap(({ children }) => children);
  const stated = new Set(asserted.map(({ node }) => node));
  const calls = version.nodes(CALLS).filter((call) => callsHelper(version, call) && !stated.has(call));
  const found = new Set<SyntaxNode>();
  for (let fresh = [...failing, ...macros]; fresh.length > 0;) {
    const names = new Set(fresh.flatMap((node) => node.ancestors()));
    const isHelperCall = (call: SyntaxNode): boolean =>
      !!version
        .view(helpers)
        .get(calledName(call))
        ?.some((helper) => names.has(helper));
    fresh = calls.filter((call) => !found.has(call) && isHelperCall(call));
    for (const call of fresh) found.add(call);
  }
  return [...found].filter((call) => isTestCode(version, call.line));
}

/** Scripts call much by common names, so there `app.get()` is not the file's own `get`. */
function callsHelper(version: Version, call: SyntaxNode): boolean {
  if (!version.view(helpers).has(calledName(call)) || testAround(version, call)?.node === call) return false;
  const isScript = version.language === 'javascript' || version.language === 'python';
  return (
    !isScript || /^((self|this)\.)?[\w$]+$/.test(calleeOf(call)) || /check|verify|assert|expect/i.test(calledName(call))
  );
}

function expectation(version: Version, kind: Expectation['kind'], node: SyntaxNode, stated: Claim): Expectation {
  const test = testAround(version, node);
  const resolved = (reach: 'data' | 'all'): Claim => ({
    ...stated,
    operands: stated.operands.map((operand) => inlined(version, operand, node, reach)),
  });
  const isPassedOver = (exit: SyntaxNode): boolean =>
    exit.end <= node.start &&
    exit.children.length === 0 &&
    !!exit.closest(exit.is(RETURNS) ? FUNCTIONS : LOOPS)?.contains(node);
  const isGuarded = branchesAround(node, test?.body).some((branch) => !branch.field('alternative')?.contains(node));
  const isMeantToFail =
    kind === 'assertion' && EXPECTED_FAILURE.test((test?.markers ?? '') + test?.node.textBefore(node));
  // A field that the test has just set shows nothing of the code that made the object.
  const isOverwritten = stated.operands.some(
    (operand) => operand.length > 2 && valueOf(version, operand.join(''), node) !== undefined,
  );
  const conditional =
    !!test && (isGuarded || isMeantToFail || isOverwritten || test.body.findAll(EXITS).some(isPassedOver));
  return { kind, node, test, claim: resolved('data'), fullClaim: resolved('all'), conditional };
}

/** `@Test(expected = …)` and `#[should_panic]`. */
function expectedFailures(version: Version): Expectation[] {
  const markers = version.view(testCases).flatMap(({ node }) => markersOf(node));
  return markers
    .filter(({ text }) => /should_panic|\bexpected\w*\s*=/.test(text))
    .map((marker) => {
      const operands = /expected\w*\s*=\s*(".*"|[\w.]+)/.exec(marker.text)?.slice(1).map(tokenize) ?? [];
      return expectation(version, 'marker', marker, { relation: 'throws', negated: false, word: '', operands });
    });
}

/** A loop that asserts for each number up to a bound expects at least that many to pass. */
function loopBounds(version: Version): Expectation[] {
  return version.nodes(LOOPS).flatMap((loop) => {
    const bound = /(?:\brange[ (](?:\d+, *)?|<=? *|\.\.=?)(\d[\d_]*)/.exec(loop.textBefore(loop.field('body')))?.[1];
    if (!bound || loop.is('range_clause') || !asserts(version, loop)) return [];
    return expectation(version, 'marker', loop, {
      relation: 'atLeast',
      negated: false,
      word: '',
      operands: [['rounds'], tokenize(bound)],
    });
  });
}

/** Whether an assertion, or a call of a helper that has one, lies in a node. */
export function asserts(version: Version, scope: SyntaxNode): boolean {
  return (
    version.view(assertions).some(({ node }) => scope.contains(node)) ||
    version.view(helperCalls).some((call) => scope.contains(call))
  );
}

function tableRows(version: Version): SyntaxNode[] {
  const markers = version.view(testCases).flatMap(({ node }) => markersOf(node));
  const calls = version.nodes(CALLS).filter((call) => isTestCode(version, call.line));
  const sources = [
    ...markers
      .filter(({ text }) => TABLE_MARKER.test(text))
      .map((marker) => argumentsOf(marker.children[0] ?? marker)[1] ?? marker),
    ...calls.filter((call) => /^\w+(\.\w+)?\.(each|for)$/.test(calleeOf(call))).map((call) => call.field('arguments')),
    ...calls
      .filter((call) => calledName(call) === 'forEach' && asserts(version, call))
      .map((call) => call.children[0]?.children[0]),
    ...version
      .nodes(LOOPS)
      .filter((loop) => asserts(version, loop.is('range_clause') ? (loop.parent ?? loop) : loop))
      .map((loop) => loop.field('right') ?? loop.field('value')),
  ];
  const tables = new Set(sources.map((source) => source && tableIn(version, source)));
  return [
    ...[...tables].flatMap((table) => table?.children ?? []),
    ...calls.filter((call) => /^(Arguments\.of|arguments)$/.test(calleeOf(call))),
    ...markers.filter(({ text }) => ROW_MARKER.test(text)),
  ].filter((row) => !row.is('string_fragment') && canonical(version.codeOf(row)) !== '');
}

function tableIn(version: Version, source: SyntaxNode): SyntaxNode | undefined {
  const [name = ''] = /^&?(\w+)(\.(items|iter)\(\))?$/.exec(source.text)?.slice(1) ?? [];
  const value = name ? valueOf(version, name, source) : source;
  if (source.is('template_string')) return source;
  if (source.is('arguments')) return source.children[0] && tableIn(version, source.children[0]);
  const list = value?.findAll(LISTS)[0];
  return list?.closest(CALLS) === value?.closest(CALLS) && !value?.is(CALLS) ? list : undefined;
}
