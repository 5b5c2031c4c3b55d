import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, calledName, calleeOf, conditionOf, consequenceOf, THROWS } from '../../../syntax/statements';
import { isName, linksOf, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { isTestCode, testAround, type TestCase } from './cases';
import { ASSERTING_CALL, claimsOfCall, claimsOfCondition, SUBJECT_CALL, type Claim } from './claims';

/** A place where a test can fail on purpose. */
export interface Assertion {
  /** The call or statement that fails. */
  readonly node: SyntaxNode;
  /** What states the expectation: `node`, or the condition that leads to it. */
  readonly statement: SyntaxNode;
  readonly claims: readonly Claim[];
  /** Undefined in a helper. */
  readonly test: TestCase | undefined;
}

const FAILING_CALL = /^(\w+\.)*((t|tb|b|f|c|T\(\))\.(Errorf?|Fatalf?|Fail|FailNow)|fail)$|^(panic|unreachable)!?$/;
const LIBRARY_CALL = anyOf(
  /\bassert\.\w+$|^(require|Assert|Assertions|is|qt)\.(?!New$|resolve$)\w+$/,
  /^(s|suite|a|r)\.((Require|Assert)\(\)\.\w+|(Not|No)?(Equal|True|False|Nil|Error|Len|Contains|Empty|Zero)\w*)$/,
  /^t\.(assert\.\w+|is|not|true|false|truthy|falsy|ok|notOk|same|like|match|regex|snapshot|(not)?(deep|strict)?[eE]qual|(not)?[tT]hrows\w*)$/,
  /^(strictEqual|deepEqual|deepStrictEqual|equal|ok|throws|rejects|verify[A-Z]\w*|expect\.that)$/,
);
/** Says how many assertions must run. */
const PLAN = /^(?:t\.plan|expect\.assertions|expect\.hasAssertions)\((\d*)\)$/;
const CHAIN_LINKS = new Set([...CALLS, 'member_expression', 'attribute', 'selector_expression', 'field_expression']);
const CANDIDATES = new Set([...CALLS, ...THROWS, 'assert_statement', 'member_expression']);

/** All of a version's assertions, those in helpers too, in document order. */
export function assertions(version: Version): Assertion[] {
  return version
    .nodes(CANDIDATES)
    .filter((node) => !isChainedOn(node) && isTestCode(version, node.line))
    .flatMap((node) => {
      const read = readAssertion(version, node);
      return read ? { node, statement: node, ...read, test: testAround(version, node) } : [];
    });
}

/** The functions of a file, other than its tests, by name. */
export function helpers(version: Version): Map<string, SyntaxNode[]> {
  const named = version.nodes(
    new Set([
      'function_declaration',
      'function_definition',
      'method_declaration',
      'function_item',
      'macro_definition',
      'method_definition',
      'variable_declarator',
      'short_var_declaration',
      'let_declaration',
    ]),
  );
  const isFunction = (node: SyntaxNode): boolean =>
    !!node.field('body') ||
    node.is('macro_definition') ||
    /^[^=]*=\s*(async\b|func|move\b|\||\([^)]*\)[^=\n]*=>|\w+\s*=>)/.test(node.text);
  return groupBy(named.filter(isFunction), (node) => (node.field('name') ?? node.children[0])?.text ?? '');
}

function readAssertion(
  version: Version,
  node: SyntaxNode,
): (Pick<Assertion, 'claims'> & Partial<Assertion>) | undefined {
  if (node.is('assert_statement') && /^false$/i.test(node.children[0]?.text ?? '')) return readFailure(version, node);
  if (node.is('assert_statement')) return { claims: claimsOfCondition(version.tokensOf(node.children[0])) };
  if (node.is(THROWS) || (node.is(CALLS) && FAILING_CALL.test(calleeOf(node)))) return readFailure(version, node);
  if (node.is('member_expression') && !node.parent?.is('expression_statement')) return undefined;
  if (node.text === 't.pass()') return { claims: claimsOfCondition(['true']) };
  const count = PLAN.exec(node.text)?.[1];
  if (count !== undefined) {
    return {
      claims: [{ relation: 'atLeast', negated: false, word: 'plan', operands: [['assertions'], [count || '1']] }],
    };
  }
  const isAsserting = chainOf(node).some((link) => isAssertingLink(version, link));
  return isAsserting ? { claims: claimsOfCall(version.tokensOf(node)) } : undefined;
}

/** `if got != want { t.Fatal() }` expects the opposite of its condition. */
function readFailure(version: Version, node: SyntaxNode): Pick<Assertion, 'claims' | 'statement'> | undefined {
  if (node.is(THROWS) && isProp(version, node)) return undefined;
  const [branch] = branchesAround(node);
  const condition = branch && conditionOf(branch);
  if (branch && condition) {
    const failsIfTrue = !!consequenceOf(branch)?.contains(node);
    return { statement: condition, claims: claimsOfCondition(version.tokensOf(condition), failsIfTrue) };
  }
  return { statement: node, claims: [{ relation: 'other', negated: false, word: 'fail', operands: [] }] };
}

/** A throw that plays a failure for the code under test: one in a callback, of a particular type, or with no condition. */
function isProp(version: Version, thrown: SyntaxNode): boolean {
  if (/Assertion|should|expected/i.test(thrown.text)) return false;
  const owner = thrown.closest(FUNCTIONS);
  const test = testAround(version, thrown);
  const isInCallback = test ? !owner?.contains(test.body) : !!owner?.closest(FUNCTIONS);
  return (
    isInCallback ||
    branchesAround(thrown, owner).length === 0 ||
    !/^(throw|raise) (new )?(Error|Exception)\b/.test(thrown.text)
  );
}

function isAssertingLink(version: Version, link: SyntaxNode): boolean {
  if (!link.is(CALLS)) return link.field('property')?.text === 'should';
  const name = calledName(link);
  const callee = calleeOf(link);
  // `verify` is Mockito's only in Java, and `.expect("…")` is an unwrap in Rust.
  if (name === 'verify') return version.language === 'java' && /^(Mockito\.)?verify$/.test(callee);
  if (SUBJECT_CALL.test(name)) {
    return version.language !== 'rust' && (!/^(soft|poll)$/.test(name) || callee.startsWith('expect'));
  }
  if (name.startsWith('expect')) return ASSERTING_CALL.test(callee);
  return ASSERTING_CALL.test(name) || /^(andExpect\w*|should)$/.test(name) || LIBRARY_CALL.test(callee);
}

/** `a.b().c()`, then `a.b().c`, `a.b()` and `a.b`. */
function chainOf(node: SyntaxNode): SyntaxNode[] {
  const chain: SyntaxNode[] = [];
  for (let link: SyntaxNode | undefined = node; link?.is(CHAIN_LINKS); link = link.children[0]) chain.push(link);
  return chain;
}

function isChainedOn(node: SyntaxNode): boolean {
  return !!node.parent?.is(CHAIN_LINKS) && node.parent.children[0] === node;
}

/** The function whose result the tokens are: `total` in `await cart.total(items)`. */
export function producerOf(tokens: Tokens): string | undefined {
  const names = linksOf(tokens).map(({ name }) => name);
  const isOneCall = tokens.at(-1) === ')' && linksOf(tokens).filter(({ args }) => args).length === 1;
  return isOneCall && isName(tokens[0] ?? '') ? names.join('.') : undefined;
}
