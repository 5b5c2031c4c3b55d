// What a change breaks in the files that it leaves alone.
import { posix } from 'node:path';
import { isGeneratedFile, isTestData } from '../../../syntax/file-kinds';
import { ImportResolver, importsOf } from '../../../syntax/imports';
import type { InspectedChange } from '../change';
import { ChangedFile } from '../changed-file';
import { lost, type Mark, type Sighting } from '../rule';
import { Version } from '../version';
import { missingExport, missingModule } from './messages';
import { ghostsIn, isSearched } from './searches';

const MAX_NAMES = 200;
const MAX_USERS = 20;

/** Imports of a name that the change removes. */
export async function strandedNames(change: InspectedChange, files: readonly ChangedFile[]): Promise<Sighting[]> {
  const topNames = ({ declarations, language }: Version, { path }: ChangedFile): (Mark & { name: string })[] =>
    declarations
      .filter(({ owner, exported }) => !owner && (exported || language === 'python'))
      .map(({ name, node }) => ({ key: `${path} ${name}`, line: node.line, name }));
  const gone = lost(files, topNames);
  const sightings: Sighting[] = [];
  for (const path of await untouchedUsers(
    change,
    gone.map(({ name }) => name),
  )) {
    const whole = new ChangedFile('added', 'source', new Version(path, ''), await change.version(path));
    const isAboutGone = ({ message }: Sighting): boolean =>
      gone.some(({ name, file }) => message.en === missingExport(name, file).en);
    sightings.push(...(await ghostsIn(change, whole)).filter(isAboutGone));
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
  const earlier = new ImportResolver([...change.paths, ...gone]);
  const sightings: Sighting[] = [];
  for (const file of users) {
    const version = await change.version(file);
    const stranded = importsOf(file, version.code).filter(
      (specifier) => earlier.resolve(file, specifier).length > change.resolver.resolve(file, specifier).length,
    );
    const lineOf = (specifier: string): number => version.lineAt(Math.max(0, version.code.indexOf(specifier)));
    sightings.push(
      ...stranded.map((specifier) => ({ file, line: lineOf(specifier), message: missingModule(specifier) })),
    );
  }
  return sightings;
}

async function untouchedUsers(change: InspectedChange, names: readonly string[]): Promise<string[]> {
  const words = names.filter((name) => /^[\w-]+$/.test(name)).slice(0, MAX_NAMES);
  if (words.length === 0) return [];
  const users = await change.searchBase(words.join('|'), ['*.py', '*.[jt]s', '*.[jt]sx', '*.[cm][jt]s']);
  const touched = new Set(change.files.map(({ before }) => before.path));
  return users.filter((user) => !touched.has(user) && !isTestData(user) && !isGeneratedFile(user)).slice(0, MAX_USERS);
}
