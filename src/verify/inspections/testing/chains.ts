// Chains of calls and members, such as `expect(a).not.toBe(b)`.
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName } from '../../../syntax/statements';

const CHAIN_LINKS = new Set([...CALLS, 'member_expression', 'attribute', 'selector_expression', 'field_expression']);

/** What each call in a chain calls, without arguments: `a.b` and `a.b().c` for `a.b(1).c(2)`. Chai's `should` counts too. */
export function calleesOf(end: SyntaxNode): string[] {
  const chain: SyntaxNode[] = [];
  for (let link: SyntaxNode | undefined = end; link; link = link.is(CHAIN_LINKS) ? link.children[0] : undefined)
    chain.unshift(link);
  const callees: string[] = [];
  let path = '';
  for (const link of chain) {
    // Java's grammar has a call's receiver and name in the call itself.
    if (link.is('method_invocation')) path = link.field('object') ? `${path}.${calledName(link)}` : calledName(link);
    else if (link.is('macro_invocation')) path += '!';
    else if (!link.is(CHAIN_LINKS)) path = /^[\w$Ω.:]*/.exec(link.text)?.[0] ?? '';
    else if (!link.is(CALLS)) path += `.${link.children.at(-1)?.text}`;
    if (link.is(CALLS) || path.endsWith('.should')) callees.push(path);
    if (link.is(CALLS)) path += '()';
  }
  return callees;
}

export function isChainedOn(node: SyntaxNode): boolean {
  return !!node.parent?.is(CHAIN_LINKS) && node.parent.children[0] === node;
}
