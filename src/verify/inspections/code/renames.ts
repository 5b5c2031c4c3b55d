// A new name for the same thing alters nothing.
import { captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { canonical, isName, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import type { Version } from '../version';

/** New names by old ones. */
export type Renames = ReadonlyMap<string, string>;

const ASSIGNED = /^[ \t]+(?:[\w<>[\]]+ )*([\w$]+(?:, \w+)*) :?= /gm;

/** The declarations that keep their code under a new name. One that nothing uses may have been found by its old one. */
export function renamedDeclarations(files: readonly ChangedFile[]): Renames {
  const isUsed = (name: string): boolean =>
    files.flatMap(({ after }) => after.code.split(/[^\w$]+/).filter((token) => token === name)).length > 1;
  const pairs = files.flatMap(({ before, after }) => {
    const newNames = new Map(onlyIn(after, before).map((next) => [namelessCode(after, next), next.name]));
    return onlyIn(before, after).flatMap((old): [string, string][] => {
      const name = newNames.get(namelessCode(before, old));
      return name && isUsed(name) ? [[old.name, name]] : [];
    });
  });
  return new Map(pairs);
}

/** Whether two pieces of code differ only in those names, and in new ones for the `locals` of the first. */
export function differOnlyInNames(was: Tokens, is: Tokens, locals: ReadonlySet<string>, renames: Renames): boolean {
  const [old, next] = [was.flatMap(withNamesApart), is.flatMap(withNamesApart)];
  if (old.length !== next.length) return false;
  const [oldNames, variables] = [new Set(old), new Map<string, string>()];
  return old.every((token, index) => {
    const now = next[index] ?? '';
    if (renames.get(token) === now) return true;
    if (old[index - 1] === '.') return now === token;
    if (variables.has(token)) return variables.get(token) === now;
    variables.set(token, now);
    return now === token || (isName(now) && !oldNames.has(now) && locals.has(token));
  });
}

/** Parameters, and what is assigned in a function. With no syntax tree, what is assigned on an indented line. */
export function localNames(version: Version, scope = version.tree?.root): Set<string> {
  const functions = scope?.findAll(FUNCTIONS) ?? [];
  const bodies = scope ? functions.map((node) => version.codeOf(node)) : [version.code];
  const assigned = bodies.flatMap((code) => captures(code, ASSIGNED)).flatMap((names) => names.split(', '));
  return new Set([...assigned, ...functions.flatMap(parametersOf).map(({ name }) => name)]);
}

/** A string may have names in braces. */
function withNamesApart(token: string): string[] {
  return token.split(/(?<=\{)(\w+)/);
}

function onlyIn(version: Version, other: Version): Declaration[] {
  const taken = new Set(other.declarations.map(({ name }) => name));
  return version.declarations.filter(({ name }) => !taken.has(name));
}

function namelessCode(version: Version, { name, node }: Declaration): string {
  return canonical(version.tokensOf(node).filter((token) => token !== name));
}
