// What a change breaks in the files that it leaves alone.
import { posix } from 'node:path';
import { isGeneratedFile, isTestData } from '../../../syntax/file-kinds';
import { ImportResolver, importsOf } from '../../../syntax/imports';
import { SEARCHED_FILES } from '../base-search';
import type { InspectedChange } from '../change';
import { ChangedFile } from '../changed-file';
import { lost, type Mark, type Sighting } from '../rule';
import { Version } from '../version';
import type { Ghost } from './ghost';
import { ghostsIn, isSearched } from './searches';

const MAX_NAMES = 200;
const MAX_USERS = 20;

/** Uses of a name or a method that the change removes. */
export async function strandedNames(change: InspectedChange, files: readonly ChangedFile[]): Promise<Sighting[]> {
  const offered = ({ declarations, language }: Version, { path }: ChangedFile): (Mark & { name: string })[] =>
    declarations
      .filter(({ owner, kind, exported }) =>
        owner ? exported && kind === 'function' : exported || language === 'python',
      )
      .map(({ name, fullName, node }) => ({ key: `${path} ${fullName}`, line: node.line, name }));
  const sources = files.filter(({ removed }) => removed.size > 0);
  const gone = lost(sources, offered)
    .filter(({ changed, name }) => changed.kind === 'source' || !/^test/i.test(name))
    .map(({ name }) => name);
  const sightings: Sighting[] = [];
  for (const path of await untouchedUsers(change, gone)) {
    const ghosts = await allGhostsIn(change, path);
    sightings.push(...ghosts.filter(({ name }) => name && gone.includes(name)));
  }
  return sightings;
}

/** Imports of a module that the change deletes or moves. */
export async function strandedModules(change: InspectedChange): Promise<Sighting[]> {
  const gone = change
    .ofKind('source')
    .filter(({ status, before, path }) => (status === 'deleted' || before.path !== path) && isSearched(before))
    .map(({ before }) => before.path);
  const users = await untouchedUsers(
    change,
    gone.map((path) => posix.parse(path).name),
  );
  if (users.length === 0) return [];
  const earlier = new ImportResolver(new Set([...change.paths, ...gone]));
  const sightings: Sighting[] = [];
  for (const file of users) {
    const isStranded = (specifier: string): boolean =>
      earlier.resolve(file, specifier).length > change.resolver.resolve(file, specifier).length;
    if (!importsOf(file, await change.text(file)).some(isStranded)) continue;
    const ghosts = await allGhostsIn(change, file);
    // In Python, what is taken from a package may be a module.
    sightings.push(
      ...ghosts.filter(
        ({ module, name }) => module && isStranded(name ? `${module.replace(/\.$/, '')}.${name}` : module),
      ),
    );
  }
  return sightings;
}

async function allGhostsIn(change: InspectedChange, path: string): Promise<Ghost[]> {
  const { text, tree } = await change.version(path);
  const whole = new ChangedFile('added', 'source', new Version(path, ''), new Version(path, text, tree));
  return tree?.hasErrors === false && isSearched(whole.after) ? ghostsIn(change, whole) : [];
}

async function untouchedUsers(change: InspectedChange, names: readonly string[]): Promise<string[]> {
  const words = names.filter((name) => /^[\w-]+$/.test(name)).slice(0, MAX_NAMES);
  if (words.length === 0) return [];
  const users = await change.base.files(words.join('|'), SEARCHED_FILES, { asWord: true });
  const touched = new Set(change.files.map(({ before }) => before.path));
  return users.filter((user) => !touched.has(user) && !isTestData(user) && !isGeneratedFile(user)).slice(0, MAX_USERS);
}
