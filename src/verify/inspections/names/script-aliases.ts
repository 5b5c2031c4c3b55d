// Imports that look like a package's and name the project's own files.
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import type { InspectedChange } from '../change';
import { fieldsAt } from '../config/fields';
import { isAbove } from './absences';

/** The paths, from the root, that the nearest tsconfig.json or jsconfig.json maps an import to. */
export async function aliasedPaths(change: InspectedChange, from: string, specifier: string): Promise<string[]> {
  const [settings] = change.paths
    .filter((path) => /(^|\/)[tj]sconfig\.json$/.test(path) && isAbove(path, from))
    .toSorted((a, b) => b.length - a.length);
  if (!settings) return [];
  const fields = fieldsAt(parseJson(await change.text(settings)));
  const { baseUrl, paths } = fieldsAt(fields, 'compilerOptions');
  // Another file's settings may say where the paths start.
  if (fields.extends && !baseUrl) return [];
  const root = posix.join(posix.dirname(settings), typeof baseUrl === 'string' ? baseUrl : '.');
  // An alias may lead to what a build makes, or be out of date, and the import is then a package's.
  const leadsToFiles = (pattern: string): boolean =>
    change.paths.some((path) => path.startsWith(pattern.replace(/\*.*|\.js$/, '')));
  return Object.entries(fieldsAt(paths)).flatMap(([alias, targets]) => {
    const prefix = alias.replace(/\*$/, '');
    const fits = prefix === alias ? specifier === alias : prefix !== '' && specifier.startsWith(prefix);
    const patterns = fits && Array.isArray(targets) ? targets.map((target) => posix.join(root, String(target))) : [];
    return patterns.filter(leadsToFiles).map((pattern) => pattern.replace('*', specifier.slice(prefix.length)));
  });
}

/** The source file that a package of this repository has as its entry. */
export async function workspaceEntry(change: InspectedChange, specifier: string): Promise<string | undefined> {
  const ending = `/${posix.basename(specifier)}/package.json`;
  for (const manifest of change.paths.filter((path) => path.endsWith(ending))) {
    const { name, main, exports } = fieldsAt(parseJson(await change.text(manifest)));
    const entry = exports === undefined ? main : typeof exports === 'string' ? exports : fieldsAt(exports)['.'];
    if (name === specifier && typeof entry === 'string')
      return change.resolver.scriptAt(posix.join(posix.dirname(manifest), entry));
  }
  return undefined;
}
