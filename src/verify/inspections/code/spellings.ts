// One signature has many spellings: through an alias, by another import, or with other names for its type parameters.
import { posix } from 'node:path';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { tokenize, type Tokens } from '../../../syntax/tokens';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { withFullPaths } from './imported-names';

/** What names stand for. */
export type Aliases = ReadonlyMap<string, Tokens>;

const ALIAS = /^(type_alias|type_item|interface_declaration)/;
const MAX_DEPTH = 3;
/** Aliases of aliases can grow without bound. */
const MAX_TOKENS = 2000;

/** The second names for types and Go's packages that one side of a change has, and the other lacks. */
export function aliasesIn(versions: readonly Version[], others: readonly Version[]): Aliases {
  const shared = new Set(others.flatMap(({ declarations }) => declarations.map(({ name }) => name)));
  return new Map(versions.flatMap((version) => version.view(ownAliases)).filter(([name]) => !shared.has(name)));
}

/** A declaration without its body, in one spelling. */
export function signatureOf(version: Version, declaration: Declaration, aliases: Aliases): Tokens {
  const { node, definition, kind } = declaration;
  const code = version.code.slice(node.start, (kind === 'function' && definition.field('body')?.start) || node.end);
  const tokens = tokenize(`${markerText(node)} ${code}`);
  return withFullPaths(version, spelledOut(tokens, declaration, aliases));
}

/** A script may reach one module by its package's name or by a path. */
export function isRespelled(next: Tokens, old: Tokens): boolean {
  const isSameModule = (at: number): boolean =>
    old[at + 1] === '.' && /^"\.[^"]*""[@\w]|^"[@\w][^"]*""\./.test(`${old[at]}${next[at]}`);
  return next.length === old.length && old.every((token, at) => token === next[at] || isSameModule(at));
}

/** With each name replaced by what it stands for in the declaration. */
function spelledOut(tokens: Tokens, { node, definition, owner }: Declaration, aliases: Aliases): Tokens {
  const generics = [owner?.node, definition].flatMap((each) => each?.field('type_parameters')?.children ?? []);
  const names = generics.map((generic) => tokenize(generic.text).find((token) => /^(?!const$)\w/.test(token)));
  const self = node.closest('impl_item')?.field('type')?.text;
  const numbered = tokens
    .flatMap((token) => (token === 'Self' && self ? tokenize(self) : token))
    .map((token) => (names.includes(token) ? `#${names.indexOf(token)}` : token));
  return expanded(numbered, aliases);
}

function expanded(tokens: Tokens, aliases: Aliases, depth = 0): Tokens {
  if (depth === MAX_DEPTH || tokens.length > MAX_TOKENS) return tokens;
  return tokens.flatMap((token, at) => {
    const meaning = /^(\.|::)$/.test(tokens[at - 1] ?? '') ? undefined : aliases.get(token);
    return meaning ? expanded(meaning, aliases, depth + 1) : token;
  });
}

function ownAliases(version: Version): [string, Tokens][] {
  const packages = version
    .nodes('import_spec')
    .flatMap(({ children: [name, path] }): [string, Tokens][] =>
      name && path ? [[name.text, [posix.basename(path.text.slice(1, -1))]]] : [],
    );
  const types = version.declarations.filter(({ node, owner }) => ALIAS.test(node.type) && !owner?.node.is('impl_item'));
  return [...packages, ...types.map(({ name, node }): [string, Tokens] => [name, version.tokensOf(meaningOf(node))])];
}

function meaningOf(alias: SyntaxNode): SyntaxNode | undefined {
  return alias.field('value') ?? alias.field('type') ?? alias.field('body');
}
