import { wholeName } from '../../../common/patterns';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { plainlyExports } from './mentions';

/** Exports that only running the module could list. */
const COMPUTED_EXPORTS = /\bexport\s*=|\bexports\s*[[,)]|\bmodule\.exports\s*=(?!\s*\{)|\bdeclare module\b/;

/** Whether a module offers a name. Where that cannot be told from the text, it is taken to. */
export async function scriptProvides(
  change: InspectedChange,
  path: string,
  name: string,
  seen = new Set<string>(),
): Promise<boolean> {
  if (seen.has(path)) return false;
  seen.add(path);
  const text = await change.text(path);
  // Mocks add names with two underscores, and a comment may define a type.
  const isTypedef = new RegExp(`@(typedef|callback)\\b[^@]*${wholeName(name)}`).test(text);
  if (plainlyExports(text, name) || name.startsWith('__') || isTypedef) return true;
  // The types of a script may be declared beside it.
  if (change.paths.includes(path.replace(/\.([cm]?)js$/, '.d.$1ts')) && path.endsWith('js')) return true;
  const version = await change.version(path);
  if (version.tree?.hasErrors !== false || COMPUTED_EXPORTS.test(version.bareCode) || path.includes('.d.')) return true;
  const statements = version.tree.root.children.filter((statement) => statement.is('export_statement'));
  if (/\bexports\b/.test(version.bareCode) && statements.length === 0) {
    return name === 'default' || commonJsProvides(version, name);
  }
  if (version.view(ownExports).has(name)) return true;
  for (const statement of name === 'default'
    ? []
    : statements.filter((each) => /^export (type )?\* from/.test(each.text))) {
    const [target] = change.resolver.resolve(path, statement.field('source')?.text.slice(1, -1) ?? '');
    if (!target || (await scriptProvides(change, target, name, seen))) return true;
  }
  return false;
}

function ownExports(version: Version): Set<string> {
  const statements = version.nodes('export_statement').filter(({ parent }) => parent === version.tree?.root);
  return new Set(statements.flatMap((statement) => exportedNames(version, statement)));
}

function exportedNames(version: Version, statement: SyntaxNode): string[] {
  if (/^export\s+default\b/m.test(statement.textBefore(statement.field('declaration') ?? statement.field('value')))) {
    return ['default'];
  }
  const declaration = statement.field('declaration');
  if (!declaration) {
    return statement
      .findAll(new Set(['export_specifier', 'namespace_export']))
      .map((entry) => version.tokensOf(entry).at(-1) ?? '');
  }
  const declared = declaration.is('ambient_declaration') ? (declaration.children[0] ?? declaration) : declaration;
  return [declared, ...declared.children.filter((child) => child.is('variable_declarator'))].flatMap((node) => [
    ...version.tokensOf(node.field('name')),
  ]);
}

function commonJsProvides(version: Version, name: string): boolean {
  return version.nodes('assignment_expression').some((assignment) => {
    const target = assignment.field('left')?.text ?? '';
    if (target !== 'module.exports') return target.endsWith(`exports.${name}`);
    const entries = assignment.field('right')?.children ?? [];
    return entries.some(
      (entry) =>
        entry.is('spread_element') ||
        (entry.field('key') ?? entry.field('name') ?? entry).text.replace(/["']/g, '') === name,
    );
  });
}
