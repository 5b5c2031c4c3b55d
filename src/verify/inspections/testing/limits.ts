// What stands between a test's start and an expectation: the ways in which it can be passed over or made to hold.
import { anyOf } from '../../../common/patterns';
import { BLOCKS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, CASES, conditionOf, HANDLERS, markersOf, RETURNS, THROWS } from '../../../syntax/statements';
import { splitAt, withoutParentheses } from '../../../syntax/tokens';
import type { Version } from '../version';
import { assertionsIn } from './assertions';
import { testAround } from './cases';
import type { Claim } from './claims/claims';
import { claimsOfCondition } from './claims/conditions';
import { keyOf } from './claims/implication';
import { once } from './once';
import { valueOf } from './variables';

export const LOOPS: ReadonlySet<string> = new Set([
  'for_in_statement',
  'for_statement',
  'for_expression',
  'enhanced_for_statement',
]);
const BREAKS = new Set(['break_statement', 'break_expression']);
const EXITS = new Set([...RETURNS, ...BREAKS, 'continue_statement', 'continue_expression']);
const STEPS = new Set(['expression_statement', 'delete_statement', 'assignment_statement']);
const EMPTY_EXIT = /^(return( (None|nil|undefined|Ok\(\(\)\)))?|continue|break);?$/;
const EXPECTED_FAILURE = /should_panic|@Test\(expected/;
/** Takes some of a loop's or a table's cases, or of a generator's values. */
const NARROWING =
  /\[-?\d*:-?\d*\]|\.(slice|filter|take|skip|limit|subList|step_by)\(|(?:\] if | if (?=.*\]))(?!.* else )|\b(min|max)_(value|size)\b|\bnames =/g;
const ASSUMPTION = /^(assume|prop_assume!|fc\.pre|Assume\.that)\(/;
/** Each gives the variable that the statement alters. */
const ALTERATION = anyOf(
  /^(?:delete |del |delete\(|(?:sort|slices|Collections|Arrays)\.(?:[sS]ort\w*|Strings|Ints|Slice)\()(\w+)/,
  /^(\w+)(?:\.\w+|\[[^\]]+\])+ *=[^=]/,
  /^(\w+)(?:\.\w+)*\.(?:sort\w*|reverse|pop|dedup|retain|removeIf)\(/,
);

/** Each limit is there once for each of its conditions, so that one more of them shows as a longer list. */
export function limitsOn(version: Version, node: SyntaxNode): SyntaxNode[] {
  const test = testAround(version, node);
  const scope = test?.body ?? node.closest(FUNCTIONS);
  if (!scope) return [];
  const markers = test ? markersOf(test.node) : [];
  const loops = node.ancestors().filter((outer) => outer.is(LOOPS) && scope.contains(outer));
  const narrowings = (place: SyntaxNode): SyntaxNode[] =>
    Array.from(place.textBefore(place.field('body')).matchAll(NARROWING), () => place);
  const earlier = once(version, scope, suspectSteps).filter((step) => step.end <= node.start);
  return [
    ...guards(version, node, scope),
    ...once(version, scope, emptyExits).filter((exit) => leavesOut(version, exit, node)),
    ...[...loops, ...markers].flatMap(narrowings),
    ...markers.filter((marker) => EXPECTED_FAILURE.test(marker.text) && !marker.contains(node)),
    ...earlier.filter((step) => ASSUMPTION.test(step.text) || altersResult(version, step, node)),
    ...node.ancestors().filter((outer) => scope.contains(outer) && excuses(version, outer, node)),
  ];
}

function suspectSteps(_: Version, scope: SyntaxNode): SyntaxNode[] {
  return scope.findAll(STEPS).filter(({ text }) => ASSUMPTION.test(text) || ALTERATION.test(text));
}

function emptyExits(_: Version, scope: SyntaxNode): SyntaxNode[] {
  return scope.findAll(EXITS).filter(({ text }) => EMPTY_EXIT.test(text));
}

/** `with suppress(…)`, `a && check()`, or a `try` whose handler is content with an error. */
function excuses(version: Version, outer: SyntaxNode, node: SyntaxNode): boolean {
  if (outer.is('with_statement'))
    return (
      !!outer.field('body')?.contains(node) &&
      /suppress\(|Raises\(Assertion|raises\(Assertion/.test(outer.textBefore(outer.field('body')))
    );
  if (outer.is('binary_expression'))
    return outer !== node && !!outer.field('right')?.contains(node) && !!outer.parent?.is('expression_statement');
  const isContent = (handler: SyntaxNode): boolean =>
    handler.is(HANDLERS) &&
    handler.findAll(THROWS).length === 0 &&
    assertionsIn(version, handler).length === 0 &&
    !/\b(done|reject)\(/.test(handler.text);
  return (
    outer.type.startsWith('try_') &&
    !!outer.field('body')?.contains(node) &&
    !/\bfail\(/.test(node.text) &&
    outer.children.some(isContent)
  );
}

function guards(version: Version, node: SyntaxNode, scope: SyntaxNode): SyntaxNode[] {
  return branchesAround(node, scope).flatMap((branch) => {
    const otherwise = branch.field('alternative');
    const condition = conditionOf(branch);
    if (otherwise?.contains(node)) return [];
    if (!condition) return isRowsChoice(version, branch) ? [] : branch;
    if (isAssertedBefore(version, branch, condition)) return [];
    // A table's row may say which of two checks is its own.
    const isChoice =
      !!otherwise && assertionsIn(version, otherwise).length > 0 && /\b(want|expect|should)/i.test(condition.text);
    return isChoice ? [] : splitAt(withoutParentheses(version.tokensOf(condition)), '&&', 'and').map(() => branch);
  });
}

/** A `switch` over what a table's row expects, with a check in each of its cases. */
function isRowsChoice(version: Version, branch: SyntaxNode): boolean {
  const cases = branch.parent?.children.filter((other) => /_(case|default)$/.test(other.type)) ?? [];
  const isAboutRow = /^\s*default|\b(want|expect|should)/i.test(branch.text.split(':', 1)[0] ?? '');
  const hasDefault = cases.some(({ type }) => type.includes('default'));
  return isAboutRow && hasDefault && cases.every((other) => assertionsIn(version, other).length > 0);
}

/** TypeScript needs an `if` to learn what the line above it has asserted. */
function isAssertedBefore(version: Version, branch: SyntaxNode, condition: SyntaxNode): boolean {
  const steps = branch.parent?.children ?? [];
  const above = steps[steps.indexOf(branch) - 1];
  const keyFor = (claim: Claim): string => keyOf({ ...claim, word: '' });
  const known = above?.is('expression_statement')
    ? assertionsIn(version, above).flatMap(({ claims }) => claims.map(keyFor))
    : [];
  return claimsOfCondition(version.tokensOf(condition)).every((claim) => known.includes(keyFor(claim)));
}

/** An exit that follows a check of its own is the other half of a choice. */
function leavesOut(version: Version, exit: SyntaxNode, node: SyntaxNode): boolean {
  const left = exit.closest(exit.is(RETURNS) ? FUNCTIONS : LOOPS);
  if (!left?.contains(node)) return false;
  // One more route of a test's server, and the like.
  if (!testAround(version, exit) && exit.closest(CASES)?.contains(node) === false) return false;
  const block = exit.closest(BLOCKS) ?? exit;
  if (block.contains(node))
    return exit.end <= node.start || (exit.is(BREAKS) && branchesAround(exit, left).length === 0);
  return exit.end <= node.start && assertionsIn(version, block).length === 0;
}

/** Whether a step writes to what a call returned, with no call between it and the check that could put that to use. */
function altersResult(version: Version, step: SyntaxNode, node: SyntaxNode): boolean {
  const name = ALTERATION.exec(step.text)?.slice(1).find(Boolean);
  const value = name && valueOf(version, name, step);
  if (!value || value !== valueOf(version, name, node)) return false;
  const source = /= (\w+)\./.exec(step.text)?.[1] ?? '';
  if (!value.text.includes('(') && !version.tokensOf(node).includes(source)) return false;
  const between = version.code.slice(step.end, node.start);
  if (new RegExp(`\\n(?![ \\t]*(assert|expect|require))[^\\n]*[(, ]${name}([,)]|\\.\\w+\\()`).test(between))
    return false;
  const written = /^[^=(]+(?==)/.exec(step.text)?.[0].trim();
  const read = version.codeOf(node);
  return written
    ? read.includes(written) || new RegExp(`[( ]${name}(\\)|,| ==)`).test(read)
    : version.tokensOf(node).includes(name);
}
