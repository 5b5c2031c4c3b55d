import { groupBy } from '../../../common/group-by';
import type { SyntaxNode } from '../../../syntax/node';
import type { Version } from '../version';
import { testAround } from './cases';

const DEFINITIONS = new Set([
  'function_declaration',
  'function_definition',
  'method_declaration',
  'function_item',
  'macro_definition',
  'method_definition',
  'variable_declarator',
  'short_var_declaration',
  'let_declaration',
]);

/** The functions of a file, other than its tests, by name. */
export function helpers(version: Version): Map<string, SyntaxNode[]> {
  const isFunction = (node: SyntaxNode): boolean =>
    !!node.field('body') ||
    node.is('macro_definition') ||
    /^[^=]*=\s*(async\b|func|move\b|\||\([^)]*\)[^=\n]*=>|\w+\s*=>)/.test(node.text);
  return groupBy(
    version.nodes(DEFINITIONS).filter((node) => isFunction(node) && testAround(version, node)?.node !== node),
    (node) => (node.field('name') ?? node.children[0])?.text ?? '',
  );
}
