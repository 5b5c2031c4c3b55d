// One imported thing has many spellings: `typing.Any`, `t.Any` and `Any`.
import type { SyntaxNode } from '../../../syntax/node';
import { tokenize, type Tokens } from '../../../syntax/tokens';
import { originOf } from '../names/origins';
import type { Version } from '../version';

interface Binding {
  readonly statement: SyntaxNode;
  readonly name: string;
  /** A script's module comes first, as a string. */
  readonly path: Tokens;
}

/** Python's modules that offer the types of `typing` under the same names. */
const TYPING = /^(collections\.abc|typing_extensions)$/;

/** The names that a file's own imports give it. Imports that depend on a condition are left out. */
export function importedNames(version: Version): Binding[] {
  return (version.tree?.root.children ?? []).flatMap((statement) =>
    bindingsOf(version, statement).map((binding) => ({ ...binding, statement })),
  );
}

/** The tokens with each imported name written out as its full path. */
export function withFullPaths(version: Version, tokens: Tokens): Tokens {
  const paths = version.view(pathsByName);
  const isMember = (at: number): boolean => /^(\.|::)$/.test(tokens[at - 1] ?? '');
  // A variable in Go often has the name of a package, which never stands alone.
  const isVariable = (at: number): boolean => version.language === 'go' && tokens[at + 1] !== '.';
  return tokens.flatMap((token, at) => (isMember(at) || isVariable(at) ? token : (paths.get(token) ?? token)));
}

function pathsByName(version: Version): Map<string, Tokens> {
  return new Map(version.view(importedNames).map(({ name, path }) => [name, path]));
}

function bindingsOf(version: Version, statement: SyntaxNode): Omit<Binding, 'statement'>[] {
  if (statement.is('use_declaration')) return rustBindings(statement.field('argument'), []);
  if (version.language === 'go')
    return statement.is('import_declaration') ? statement.findAll('import_spec').map(goBinding) : [];
  if (statement.is('import_declaration') && version.language === 'java') {
    const path = tokenize(statement.children[0]?.text ?? '');
    return statement.text.includes('*') ? [] : [{ name: path.at(-1) ?? '', path }];
  }
  if (!/^import_(from_)?statement$/.test(statement.type)) return [];
  return localNames(version, statement).flatMap((local) => {
    const origin = originOf(version, local);
    if (origin?.kind !== 'import') return [];
    const module =
      version.language === 'python' ? tokenize(origin.module.replace(TYPING, 'typing')) : [`"${origin.module}"`];
    const member = origin.name && origin.name !== 'default' ? ['.', origin.name] : [];
    return { name: local.text, path: [...module, ...member] };
  });
}

/** A package without an alias is taken to be named for its folder. */
function goBinding(spec: SyntaxNode): Omit<Binding, 'statement'> {
  const path = spec.field('path')?.text ?? '';
  return { name: spec.field('name')?.text ?? /(\w+)(\/v\d+)?"$/.exec(path)?.[1] ?? '', path: [path] };
}

function localNames({ language }: Version, statement: SyntaxNode): SyntaxNode[] {
  return language === 'python'
    ? statement.children.filter(({ role }) => role === 'name').map((entry) => entry.field('alias') ?? entry)
    : statement.findAll('identifier').filter(({ role, parent }) => role === 'alias' || !parent?.field('alias'));
}

function rustBindings(entry: SyntaxNode | undefined, prefix: Tokens): Omit<Binding, 'statement'>[] {
  if (!entry || entry.is('use_wildcard')) return [];
  const pathTo = (part: SyntaxNode | undefined): Tokens =>
    !part || part.is('self') ? prefix : [...prefix, ...(prefix.length > 0 ? ['::'] : []), ...tokenize(part.text)];
  if (entry.is('use_list')) return entry.children.flatMap((child) => rustBindings(child, prefix));
  if (entry.is('scoped_use_list')) return rustBindings(entry.field('list'), pathTo(entry.field('path')));
  const path = pathTo(entry.is('use_as_clause') ? entry.field('path') : entry);
  return [{ name: entry.field('alias')?.text ?? path.at(-1) ?? '', path }];
}
