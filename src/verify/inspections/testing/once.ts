import type { SyntaxNode } from '../../../syntax/node';
import type { Version } from '../version';

type OfNode<T> = (version: Version, node: SyntaxNode) => T;

/** What `make` gives for a node, worked out once. */
export function once<T>(version: Version, node: SyntaxNode, make: OfNode<T>): T {
  const byMaker = version.view(results);
  const known = byMaker.get(make) ?? new Map<SyntaxNode, unknown>();
  byMaker.set(make, known);
  if (!known.has(node)) known.set(node, make(version, node));
  return known.get(node) as T;
}

function results(): Map<unknown, Map<SyntaxNode, unknown>> {
  return new Map();
}
