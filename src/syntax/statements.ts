// Questions about statements and calls that have one answer in every grammar.
import { BLOCKS, BRANCHES } from './languages';
import type { SyntaxNode } from './node';
import { isComment } from './spans';

export const RETURNS: ReadonlySet<string> = new Set(['return_statement', 'return_expression']);
export const THROWS: ReadonlySet<string> = new Set(['throw_statement', 'raise_statement']);
export const HANDLERS: ReadonlySet<string> = new Set(['catch_clause', 'except_clause']);
export const CASES: ReadonlySet<string> = new Set([
  'switch_case',
  'case_clause',
  'expression_case',
  'match_arm',
  'switch_block_statement_group',
  'switch_rule',
]);

const MARKERS = new Set(['attribute_item', 'decorator']);
const NAME_ROLES = new Set(['property', 'attribute', 'field', 'name']);
const CONDITIONAL = new Set([...BRANCHES, ...CASES, ...HANDLERS, 'switch_default', 'default_case', 'type_case']);

/** What a body does, without comments or wrapping nodes. A body that is one expression is its own statement. */
export function statementsOf(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body || isComment(body)) return [];
  return body.is(BLOCKS) || body.is('expression_statement') ? body.children.flatMap(statementsOf) : [body];
}

/** The `if`, `case` and `catch` nodes that decide whether a node runs, from the nearest out to `limit`. */
export function branchesAround(node: SyntaxNode, limit?: SyntaxNode): SyntaxNode[] {
  const isInside = (outer: SyntaxNode): boolean => !limit || (outer !== limit && limit.contains(outer));
  return node
    .ancestors()
    .filter((outer) => outer.is(CONDITIONAL) && isInside(outer) && !conditionOf(outer)?.contains(node));
}

export function conditionOf(branch: SyntaxNode): SyntaxNode | undefined {
  return branch.field('condition') ?? (branch.is('conditional_expression') ? branch.children[1] : undefined);
}

/** What runs where a branch's condition holds, or its case matches. */
export function consequenceOf(branch: SyntaxNode): SyntaxNode | undefined {
  return branch.field('consequence') ?? (branch.is(CASES) ? branch.children.at(-1) : branch.children[0]);
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.field('arguments')?.children.filter((child) => !isComment(child)) ?? [];
}

/** The called expression without its spaces: `assert.equal`, `t.Errorf`, `assert_eq!`. */
export function calleeOf(call: SyntaxNode): string {
  return call.textBefore(call.field('arguments') ?? call.children.at(-1)).replace(/\s+/g, '');
}

/** The last name of the called expression. */
export function calledName(call: SyntaxNode): string {
  const callee = call.field('function') ?? call.field('macro') ?? call;
  return (callee.children.find(({ role = '' }) => NAME_ROLES.has(role)) ?? callee).text;
}

/** The decorators, annotations or attributes on a declaration. */
export function markersOf(node: SyntaxNode): SyntaxNode[] {
  const own = node.children.flatMap((child) =>
    child.is('modifiers') ? child.children : child.is('decorator') ? child : [],
  );
  const above = node.precedingWhile((sibling) => sibling.is(MARKERS) || isComment(sibling));
  return [...own, ...above.filter((sibling) => sibling.is(MARKERS)).reverse()];
}

/** A declaration starts with its decorators. */
export function firstLineOf(node: SyntaxNode): number {
  return Math.min(node.line, ...markersOf(node).map(({ line }) => line));
}
