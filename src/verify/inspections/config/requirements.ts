// Packages written as `name>=1.0`, as pip and most other installers take them.
import { posix } from 'node:path';
import { captures } from '../../../common/patterns';
import type { Version } from '../version';

export interface Dependency {
  readonly name: string;
  /** Where it comes from, if not from the registry under its own name. */
  readonly source?: string;
  /** Whether the source is a path from the manifest's folder. */
  readonly isLocal?: boolean;
}

const REQUIREMENT =
  /^(?:-e +)?(?:(?<url>(?:git\+|https?:)\S+)|(?<name>[A-Za-z\d][\w.-]*) *(?:\[.*?\])? *(?:@ *(?<source>\S+)|[=<>!~;(]|\\?$))/;
const LOCAL_PATH = /^(?:-e +)?([./][^\s[]*)/;
const INI_LISTS = /^(?:\w+_requires?|deps) *=(.*(?:\n[ \t]+.+)*)|^\[options\.extras_require\]([^]*?)(?=^\[|$(?![^]))/gm;

export function requirements(lines: readonly unknown[]): Dependency[] {
  return lines.flatMap((line) => {
    if (typeof line !== 'string') return [];
    const path = LOCAL_PATH.exec(line.trim())?.[1];
    if (path) return { name: posix.basename(path), source: path, isLocal: true };
    const { name, url, source } = REQUIREMENT.exec(line.trim())?.groups ?? {};
    const index = /^--(?:extra-index-url|index-url|find-links)[ =](\S+)/.exec(line)?.[1];
    const named = name ?? index ?? url?.replace(/.*#egg=|@[^/]*$/g, '');
    if (!named || named === 'python') return [];
    const file = /^file:(?:\/\/)?(.*)/.exec(source ?? '')?.[1];
    return file ? { name: named, source: file, isLocal: true } : { name: named, source };
  });
}

/** The lists that `setup` is given, be they written in place or kept in variables. */
export function setupRequirements({ code }: Version): Dependency[] {
  const valuesOf = (name: string): string[] =>
    captures(code, new RegExp(String.raw`${name}\s*\+?=\s*(\[(?:[^[\]]|\[[\w,]*\])*\]|\{[^}]*\}|[\w +]+)`, 'g'));
  const given = valuesOf('_requires?');
  const variables = given.flatMap((value) => value.replace(/"[^"]*"|'[^']*'/g, '').match(/[A-Za-z_]\w*/g) ?? []);
  const lists = [...given, ...variables.flatMap((name) => valuesOf(`\\b${name}`))];
  return requirements(lists.flatMap((list) => captures(list, /["']([^"']+)["'](?=\s*[,\]])/g)));
}

export function iniRequirements({ code }: Version): Dependency[] {
  const lists = captures(code, INI_LISTS).map((list) => list.replace(/^\w+ *=(?!=)|^\s+\S+: /gm, ''));
  return requirements(lists.flatMap((list) => list.split('\n')));
}

export function installedPackages({ code }: Version): Dependency[] {
  const commands = captures(
    code.replaceAll('\\\n', ' '),
    /\b(?:pip[3x]?|npm|pnpm|yarn(?: global)?|gem|cargo|conda|apt(?:-get)?(?: -y)?|apk|dnf|yum) (?:install|add|i) ([^&;|\n]*)/g,
  );
  // An option such as `-r` takes the next word with it.
  const words = commands.flatMap((command) =>
    command.replace(/(^| )(-[rceift]|--(index-url|path|prefix|target|version|virtual)) \S+/g, '').split(/\s+/),
  );
  return requirements(words.map((word) => word.replace(/["']|(?<=.)@.*/g, ''))).filter(
    ({ name, isLocal }) => name !== 'pip' && !isLocal,
  );
}
