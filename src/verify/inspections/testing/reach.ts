// Whether a test gets to an assertion while it can still fail.
import { BLOCKS, BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import {
  branchesAround,
  calledName,
  conditionOf,
  consequenceOf,
  HANDLERS,
  RETURNS,
  statementsOf,
} from '../../../syntax/statements';
import { canonical, withoutParentheses } from '../../../syntax/tokens';
import type { Version } from '../version';
import { type Assertion } from './assertions';
import type { Claim } from './claims/claims';
import { claimsOfCondition } from './claims/conditions';
import { keyOf } from './claims/implication';
import { once } from './once';
import { inlined, valueOf } from './variables';

const NEVER = /^(false|False|0|None|null|1 ={2,3} [02])($| && | and )|(&&|and) (false|False)$/;
const EMPTY_LIST =
  /^(\[ \]|\{ \}|range \( 0 \)|0 \. \. 0|0|vec ! \[ \]|List \. of \( \)|\( \)|\[ \] (struct \{[^{}]*\}|\w+) \{ \})$/;
const SURELY_THROWS = /^(raise|throw) |^\d+ ?\/ ?0$/;
const PROMISED = /^expect\([^]*\)\s*\.(rejects|resolves)\b|^assert\.rejects\(/;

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

/** `if (a === 1) expect(a).toBe(1)`. */
export function restatesGuard(version: Version, outer: SyntaxNode, { statement, claims }: Assertion): boolean {
  const condition = outer.is(BRANCHES) ? conditionOf(outer) : undefined;
  if (!condition) return false;
  const arm = [consequenceOf(outer), outer.field('alternative')].findIndex(
    (block) => statementsOf(block?.is('else_clause') ? block.children[0] : block)[0] === statement,
  );
  if (arm < 0) return false;
  const known = claimsOfCondition(version.tokensOf(condition), arm === 1);
  const follows = (fact: Claim, claim: Claim): boolean =>
    keyOf({ ...fact, word: claim.word }) === keyOf(claim) ||
    (claim.relation === 'defined' &&
      !claim.negated &&
      keyOf({ ...fact, relation: 'defined', word: claim.word }) === keyOf(claim));
  return claims.every((claim) => known.some((fact) => follows(fact, claim)));
}

/** Whether `outer` keeps a node in it from ever running. */
export function neverRuns(version: Version, outer: SyntaxNode, node: SyntaxNode): boolean {
  if (conditionOf(outer))
    return isNeverTrue(version, outer) && !!(outer.field('body') ?? consequenceOf(outer))?.contains(node);
  if (outer.is(BLOCKS)) return (once(version, outer, firstReturn)?.end ?? Infinity) <= node.start;
  if (outer.is(FUNCTIONS)) return isNeverCalled(version, outer);
  return isDiscardedUnrun(outer) || isEmptyLoop(version, outer);
}

function firstReturn(_: Version, block: SyntaxNode): SyntaxNode | undefined {
  return statementsOf(block).find((statement) => statement.is(RETURNS));
}

function isNeverTrue(version: Version, branch: SyntaxNode): boolean {
  const condition = inlined(version, withoutParentheses(version.tokensOf(conditionOf(branch))), branch, 'constants');
  return NEVER.test(condition.join(' ')) || /^for \(?\w* ?\w+ :?= 0; \w+ < 0\b/.test(branch.text);
}

/** A future, an iterator or a stream does nothing until its result is used. */
function isDiscardedUnrun(lazy: SyntaxNode): boolean {
  if (lazy.is('async_block')) return /^let _\w* =/.test(lazy.parent?.text ?? '');
  const isStatement = lazy.is(CALLS) && !!lazy.parent?.is('expression_statement');
  return isStatement && /^(map|peek|inspect|filter)$/.test(calledName(lazy)) && /(iter|stream)\(\)/.test(lazy.text);
}

function isEmptyLoop(version: Version, loop: SyntaxNode): boolean {
  const isForEach = loop.is(CALLS) && calledName(loop) === 'forEach';
  if (!isForEach && !/^(enhanced_)?for_/.test(loop.type)) return false;
  // Go's `for a == 0` has a right side too.
  const head = loop.children[0]?.is('binary_expression') ? undefined : loop.children[0];
  const source = loop.field('right') ?? loop.field('value') ?? head?.field(isForEach ? 'object' : 'right');
  if (!source) return false;
  const items = version.tokensOf(source);
  const value = items.length === 1 ? valueOf(version, items[0] ?? '', loop) : undefined;
  const isUnset =
    !value &&
    version.nodes('var_spec').some((spec) => spec.field('name')?.text === source.text && !!spec.closest(FUNCTIONS));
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
