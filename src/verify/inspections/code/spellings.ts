// One signature has many spellings: through an alias, by another import, or with other names for its type parameters.
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { withFullPaths } from './imported-names';
import type { Accepts } from './wider-types';

/** What names stand for. */
export type Aliases = ReadonlyMap<string, Tokens>;

const ALIAS = /^(type_alias|type_item|interface_declaration)/;
const MAX_DEPTH = 3;
/** Aliases of aliases can grow without bound. */
const MAX_TOKENS = 2000;

/** The second names for types that a change adds or removes. */
export function aliasesIn(files: readonly ChangedFile[]): Aliases {
  const [befores, afters] = [files.map(({ before }) => before), files.map(({ after }) => after)];
  const onlyIn = (versions: Version[], others: Version[]): [string, Tokens][] => {
    const shared = new Set(others.flatMap(({ declarations }) => declarations.map(({ name }) => name)));
    return versions.flatMap(ownAliases).filter(([name]) => !shared.has(name));
  };
  return new Map([...onlyIn(befores, afters), ...onlyIn(afters, befores)]);
}

/** Also tries the types with their aliases written out. */
export function throughAliases(accepts: Accepts, aliases: Aliases): Accepts {
  const plain = (type: string): string => expanded(tokenize(type), aliases).join(' ');
  return (type, old) => accepts(type, old) || accepts(plain(type), plain(old));
}

/** A declaration without its body, in one spelling. */
export function signatureOf(version: Version, declaration: Declaration, aliases: Aliases): Tokens {
  const tokens = tokenize(`${markerText(declaration.node)} ${withoutBody(version, declaration)}`);
  return withFullPaths(version, spelledOut(tokens, declaration, aliases));
}

/** All of a declaration's code, or a function's up to its body. */
export function withoutBody({ code }: Version, { node, definition, kind }: Declaration): string {
  const body = kind === 'function' ? definition.field('body') : undefined;
  return code.slice(node.start, body?.start ?? node.end);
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
  const types = version.declarations.filter(({ node, owner }) => ALIAS.test(node.type) && !owner?.node.is('impl_item'));
  return types.map(({ name, node }): [string, Tokens] => [name, version.tokensOf(meaningOf(node))]);
}

function meaningOf(alias: SyntaxNode): SyntaxNode | undefined {
  return alias.field('value') ?? alias.field('type') ?? alias.field('body');
}
