// Whether a name in a closed module still reaches a library's users: passed on, or as part of a public signature.
import { posix } from 'node:path';
import { captures, literally } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { isSourceFile } from '../../../syntax/file-kinds';
import { FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { Version } from '../version';
import { isLibraryFile, textBefore, type ClosedModules } from './closed-modules';
import { isDefaultExport } from './re-exports';

const WORDS = new Set([
  'identifier',
  'type_identifier',
  'field_identifier',
  'shorthand_property_identifier',
  'string_fragment',
]);
const IMPORT = /^(import|from|use|mod|pub\(\w+\) (use|mod)) /;
/** Past either limit, the names are taken to be public. */
const MAX_STEPS = 4;
const MAX_FILES = 80;

/** Follows the names outward, through each declaration that shows one of them. They are the top-level names of `home`. */
export async function reachesUsers(
  change: InspectedChange,
  closed: ClosedModules,
  home: Version,
  names: readonly string[],
): Promise<boolean> {
  const declared = home.declarations.filter(({ fullName }) => names.includes(fullName));
  const mayBeInferred =
    /^(javascript|python)$/.test(home.language ?? '') && declared.some(({ kind }) => kind === 'type');
  // Those who import a default export know it by its file.
  const hasDefault = names.includes('default') || declared.some(({ name }) => isDefaultExport(home, name));
  const seen = new Set([...names.filter((name) => name !== 'default'), ...(hasDefault ? [stemOf(home.path)] : [])]);
  let wanted = [...seen];
  for (let step = 0; wanted.length > 0; step++) {
    const users = await usersOf(change, home, wanted);
    if (step === MAX_STEPS || users.length > MAX_FILES) return true;
    const carriers: string[] = [];
    for (const path of users) {
      const user = change.files.find(({ before }) => before.path === path)?.before ?? (await change.version(path));
      const mentions = user
        .nodes(WORDS)
        .filter((word) => wanted.includes(nameIn(word)) && isShown(word, mayBeInferred));
      const offers = mentions.flatMap((mention) => offeredWith(user, mention));
      if (offers.length > 0 && !(await closed.has(path))) return true;
      carriers.push(...offers, ...mentions.flatMap(otherNames));
    }
    wanted = [...new Set(carriers)].filter((name) => !seen.has(name));
    for (const name of wanted) seen.add(name);
  }
  return false;
}

async function usersOf(change: InspectedChange, home: Version, names: readonly string[]): Promise<string[]> {
  const pattern = names.map(literally).join('|');
  const globs = home.language === 'javascript' ? ['*.*[jt]s', '*.[jt]sx'] : [`*${posix.extname(home.path)}`];
  const paths = (await change.base.files(pattern, globs)).filter((path) => isSourceFile(path) && isLibraryFile(path));
  const texts = await Promise.all(paths.map((path) => textBefore(change, path)));
  const word = new RegExp(`(?<!\\w)(${pattern})(?!\\w)`);
  return paths.filter((_, index) => word.test(texts[index] ?? ''));
}

/** What a function's body uses is its own affair, except a type that it may hand out without saying so. */
function isShown(word: SyntaxNode, mayBeInferred: boolean): boolean {
  const around = word.ancestors().find((node) => node.role === 'body' && node.parent?.is(FUNCTIONS))?.parent;
  return !around || (mayBeInferred && !around.field('return_type'));
}

/** The names under which a module offers what it mentions here. */
function offeredWith(user: Version, mention: SyntaxNode): string[] {
  const around = user.declarationsAt(mention.line).filter(({ node }) => node.contains(mention));
  const [outer, inner] = [around[0], around.at(-1)];
  if (!outer || !inner) {
    const isImport = IMPORT.test(statementOf(mention).text) && !isFacade(user);
    return isImport ? [] : [nameIn(mention)];
  }
  const isNamesake = inner.fullName !== inner.name && inner.node.field('name') === mention;
  if (isNamesake || inner.node.is('impl_item') || !isVisible(user, outer, inner)) return [];
  return isDefaultExport(user, outer.name) ? [outer.name, stemOf(user.path)] : [outer.name];
}

/** A script's type needs no `export` to be part of one that has it. */
function isVisible({ language }: Version, outer: Declaration, inner: Declaration): boolean {
  return inner.exported || (language === 'javascript' && !outer.exported && outer.kind !== 'function');
}

/** A Python module whose imports are meant for others. */
function isFacade({ path, language, code, declarations }: Version): boolean {
  return (
    language === 'python' && (path.endsWith('__init__.py') || code.includes('__all__') || declarations.length === 0)
  );
}

/** Those that an import or an export gives. */
function otherNames(mention: SyntaxNode): string[] {
  const { text } = statementOf(mention);
  const isList = IMPORT.test(text) || /^(export (type )?\{|pub use )/.test(text);
  return isList ? captures(text, /\bas ([\w$]+)|^import (?:type )?([\w$]+)(?=,| from)/g) : [];
}

function statementOf(node: SyntaxNode): SyntaxNode {
  return node.ancestors().at(-2) ?? node;
}

/** Of strings, only an import's path names something. */
function nameIn({ type, text }: SyntaxNode): string {
  if (type !== 'string_fragment') return text;
  return text.includes('/') ? stemOf(text) : '';
}

/** The word that imports of the path end in. */
function stemOf(path: string): string {
  return posix.basename(path.replace(/(\/index)?(\.\w+)?$/, ''));
}
