import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import {
  argumentsOf,
  branchesAround,
  calledName,
  conditionOf,
  consequenceOf,
  THROWS,
} from '../../../syntax/statements';
import { canonical, linksOf, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { isTestCode, testAround, type TestCase } from './cases';
import { calleesOf, isChainedOn } from './chains';
import { claimsOfCall } from './claims/calls';
import type { Claim } from './claims/claims';
import { claimsOfCondition, opened } from './claims/conditions';
import { callOnContext } from './contexts';
import {
  ASSERTING_CALLEE,
  ASSERTING_NAME,
  COUNTED_STUB,
  EXPECTING_CONTEXT,
  FAILING_CALLEE,
  INDIFFERENT_MOCK,
  THROWING_QUERY,
  TYPE_CHECK,
} from './libraries';
import { once } from './once';

/** A place where a test can fail on purpose. */
export interface Assertion {
  /** The call or statement that fails. */
  readonly node: SyntaxNode;
  /** What states the expectation: `node`, or the condition that leads to it. */
  readonly statement: SyntaxNode;
  /** Worked out when first asked for, since a change touches few of a file's assertions. */
  readonly claims: readonly Claim[];
  /** Undefined in a helper. */
  readonly test: TestCase | undefined;
}

interface Reading {
  readonly statement?: SyntaxNode;
  readonly read: () => Claim[];
}

/** Says how many assertions must run. */
const PLAN = /^(?:t\.plan|expect\.assertions|expect\.hasAssertions)\((\d*)\)$/;
const CANDIDATES = new Set([...CALLS, ...THROWS, 'assert_statement', 'member_expression']);

/** All of a version's assertions, those in helpers too, in document order. */
export function assertions(version: Version): Assertion[] {
  return assertionsWhere(version, () => true);
}

export function assertionsWhere(version: Version, isWanted: (node: SyntaxNode) => boolean): Assertion[] {
  return version.nodes(CANDIDATES).flatMap((node) => (isWanted(node) && assertionAt(version, node)) || []);
}

export function assertionsIn(version: Version, scope: SyntaxNode): Assertion[] {
  return scope.findAll(CANDIDATES).flatMap((node) => assertionAt(version, node) ?? []);
}

export function assertionAt(version: Version, node: SyntaxNode): Assertion | undefined {
  return node.is(CANDIDATES) && !isChainedOn(node) ? once(version, node, readAssertion) : undefined;
}

function readAssertion(version: Version, node: SyntaxNode): Assertion | undefined {
  const reading = isTestCode(version, node.line) ? readingOf(version, node) : undefined;
  if (!reading) return undefined;
  let claims: Claim[] | undefined;
  return {
    node,
    statement: reading.statement ?? node,
    test: testAround(version, node),
    get claims() {
      return (claims ??= reading.read());
    },
  };
}

function readingOf(version: Version, node: SyntaxNode): Reading | undefined {
  if (node.is('assert_statement')) {
    const [condition] = node.children;
    const isFailure = /^false$/i.test(condition?.text ?? '');
    return isFailure ? failure(version, node) : { read: () => claimsOfCondition(version.tokensOf(condition)) };
  }
  if (node.is(THROWS)) return isProp(version, node) ? undefined : failure(version, node);
  const isStatement = !!(node.parent?.is('await_expression') ? node.parent : node).parent?.is('expression_statement');
  if (!node.is(CALLS) && !isStatement) return undefined;
  const callees = calleesOf(node);
  if (FAILING_CALLEE.test(callees.at(-1) ?? '')) return failure(version, node);
  // What it gathers are assertions of their own.
  if (/^(\w+\.)?assertAll\([^)]/.test(node.text)) return undefined;
  if (callees[0] === 't.pass') return { read: () => claimsOfCondition(['true']) };
  const count = PLAN.exec(node.text)?.[1];
  if (count !== undefined) {
    return {
      read: () => [{ relation: 'atLeast', negated: false, word: 'plan', operands: [['assertions'], [count || '1']] }],
    };
  }
  if (isRowsAssertion(version, node)) {
    const operands = [argumentsOf(node)[1], node.field('function'), ...argumentsOf(node).slice(2)];
    const tokens = operands.map((operand) => version.tokensOf(operand));
    return { read: () => [{ relation: 'other', negated: false, word: 'column', operands: tokens }] };
  }
  if (
    callees.some((callee) => isAsserting(version, withPlainReceiver(callee, node))) ||
    COUNTED_STUB.test(callees.at(-1) ?? '')
  ) {
    return INDIFFERENT_MOCK.test(node.text) ? undefined : { read: () => callClaims(version, node) };
  }
  const onContext = callOnContext(version, node);
  if (onContext) return { read: () => claimsOfCall(onContext) };
  const block = expectedToThrow(version, node);
  if (block) {
    const operands = [version.tokensOf(block), version.tokensOf(node)];
    return { read: () => [{ relation: 'throws', negated: false, word: '', operands }] };
  }
  if (isStatement && TYPE_CHECK.test(callees[0] ?? '') && comparesTypes(node)) {
    return { read: () => [{ relation: 'other', negated: false, word: 'type', operands: [version.tokensOf(node)] }] };
  }
  if (!isStatement || !THROWING_QUERY.test(node.text)) return undefined;
  return { read: () => [{ relation: 'defined', negated: false, word: 'query', operands: [version.tokensOf(node)] }] };
}

/** The block under `with RaisesGroup(…)`. A context that the file defines itself is not taken at its name. */
function expectedToThrow(version: Version, call: SyntaxNode): SyntaxNode | undefined {
  const item = call.parent?.is('as_pattern') ? call.parent.parent : call.parent;
  if (!item?.is('with_item') || !EXPECTING_CONTEXT.test(calledName(call))) return undefined;
  const isOwn = version.declarations.some(({ name }) => name === calledName(call));
  return isOwn ? undefined : item.closest('with_statement')?.field('body');
}

/** With testify, each row of a table may bring its own assertion: `tt.wantErr(t, err)`. */
function isRowsAssertion(version: Version, call: SyntaxNode): boolean {
  return version.language === 'go' && version.view(assertingFields).has(/^\w+\.(\w+)\(t,/.exec(call.text)?.[1] ?? '');
}

function assertingFields(version: Version): Set<string | undefined> {
  const fields = version.nodes('field_declaration').filter(({ text }) => text.endsWith('AssertionFunc'));
  return new Set(fields.map((field) => field.field('name')?.text));
}

/** A type is always the same as itself. */
function comparesTypes(call: SyntaxNode): boolean {
  const types = call.field('type_arguments')?.children ?? [];
  const sides = [...types, ...argumentsOf(call)].map(({ text }) => canonical(text));
  return types.length > 0 && new Set(sides.filter((side) => !/^(true|false|any)$/.test(side))).size > 1;
}

/** A method of a testify suite may call its receiver what it likes. */
function withPlainReceiver(callee: string, call: SyntaxNode): string {
  const receiver = /^\((\w+) .*Suite\)$/i.exec(call.closest('method_declaration')?.field('receiver')?.text ?? '')?.[1];
  return receiver && callee.startsWith(`${receiver}.`) ? callee.replace(receiver, 'suite') : callee;
}

function isAsserting({ language }: Version, callee: string): boolean {
  // It only prints.
  if (callee === 'console.assert') return false;
  return (
    ASSERTING_NAME.test(/\w*(?=!?$)/.exec(callee)?.[0] ?? '') || (!!language && ASSERTING_CALLEE[language].test(callee))
  );
}

/** Python's `with raises(…)` is about the block under it, and without a block about nothing. */
function callClaims(version: Version, call: SyntaxNode): Claim[] {
  const block = call.closest('with_item')?.closest('with_statement')?.field('body');
  return claimsOfCall(withoutBddNames(version.tokensOf(call))).flatMap((claim) => {
    const [action = [], ...details] = claim.operands;
    if (version.language !== 'python' || claim.relation !== 'throws') return claim;
    if (block)
      return { ...claim, operands: [version.tokensOf(block), ...(action.length > 0 ? claim.operands : details)] };
    return action.length === 0 && call.parent?.is('expression_statement') ? [] : claim;
  });
}

/** AssertJ's `then(a)` is `assertThat(a)`. Mockito's is followed by `should`. */
function withoutBddNames(call: Tokens): Tokens {
  const [first = '', ...rest] = /^(BDDAssertions|and)$/.test(call[0] ?? '') ? call.slice(2) : call;
  const isAssertJ = /^then([A-Z]|$)/.test(first) && !linksOf(call).some(({ name }) => name.startsWith('should'));
  return isAssertJ ? [first.replace('then', 'assertThat'), ...rest] : call;
}

/** `if got != want { t.Fatal() }` expects the opposite of its condition. */
function failure(version: Version, node: SyntaxNode): Reading {
  const [branch] = branchesAround(node);
  const condition = branch && conditionOf(branch);
  if (!branch || !condition) return { read: () => [{ relation: 'other', negated: false, word: 'fail', operands: [] }] };
  const failsIfTrue = !!consequenceOf(branch)?.contains(node);
  const { name, args = [] } = linksOf(version.tokensOf(branch.field('initializer'))).at(-1) ?? {};
  if (name === 'Diff' && /!= ""$/.test(condition.text)) {
    return {
      statement: condition,
      read: () => opened({ relation: 'equal', negated: !failsIfTrue, word: '', operands: args }),
    };
  }
  return { statement: condition, read: () => claimsOfCondition(version.tokensOf(condition), failsIfTrue) };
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
