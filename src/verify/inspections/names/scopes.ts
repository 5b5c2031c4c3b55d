import { groupBy } from '../../../common/group-by';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import type { Complaint } from '../rule';
import { undefinedName } from './messages';

/**
 * The first use of each name that no binding reaches. A binding is taken to reach all of the function that it stands
 * in, which is never less than it truly does.
 */
export function unboundUses(uses: readonly SyntaxNode[], bindings: readonly SyntaxNode[]): Complaint[] {
  const scopes = new Map(
    [...groupBy(bindings, ({ text }) => text)].map(([name, all]) => [name, new Set(all.map(scopeOf))]),
  );
  const isBound = (use: SyntaxNode): boolean => {
    const reach = scopes.get(use.text);
    return !!reach && (reach.has(undefined) || use.ancestors().some((outer) => reach.has(outer)));
  };
  const unbound = groupBy(
    uses.filter((use) => !isBound(use)),
    ({ text }) => text,
  );
  return [...unbound].map(([name, [first]]) => ({ key: name, line: first?.line ?? 1, message: undefinedName(name) }));
}

/** Undefined for the whole file. */
export function scopeOf(binding: SyntaxNode): SyntaxNode | undefined {
  const { role, parent } = binding;
  if (parent?.is('global_statement') || parent?.is('assignment_expression')) return undefined;
  return (role === 'name' && parent?.is(FUNCTIONS) ? parent : binding).closest(FUNCTIONS);
}
