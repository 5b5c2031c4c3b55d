import type { CodeLanguage } from '../../../syntax/languages';
import type { InspectedChange } from '../change';
import { ChangedFile } from '../changed-file';
import { missingExport } from '../names/messages';
import { missingMethods } from '../names/methods';
import { missingPythonImports } from '../names/python-imports';
import { undefinedPythonNames } from '../names/python-names';
import { missingScriptImports } from '../names/script-imports';
import { undefinedScriptNames } from '../names/script-names';
import { missingBuiltIns } from '../names/script-runtime';
import { introduced, lost, type Mark, type Rule, type Sighting } from '../rule';
import { Version } from '../version';

type Search = (change: InspectedChange, file: ChangedFile) => Promise<Sighting[]>;

/** The compilers of the other languages find these faults themselves. */
const SEARCHES: Partial<Record<CodeLanguage, readonly Search[]>> = {
  javascript: [missingScriptImports, undefinedScriptNames],
  python: [missingPythonImports, undefinedPythonNames],
};

const MAX_USERS = 20;

export const ghostSymbol: Rule = {
  name: 'ghost-symbol',
  verdict: 'reject',
  async find(change) {
    // Where a file does not parse, a declaration may have been missed.
    const files = change
      .ofKind('source', 'test')
      .filter(({ after }) => after.tree?.hasErrors === false && after.language && SEARCHES[after.language]);
    const sightings: Sighting[] = [...introduced(files, missingMethods), ...introduced(files, missingBuiltIns)];
    for (const file of files) sightings.push(...(await ghostsIn(change, file)));
    return [...sightings, ...(await strandedImports(change, files))];
  },
};

async function ghostsIn(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const search of (file.after.language && SEARCHES[file.after.language]) ?? []) {
    sightings.push(...(await search(change, file)));
  }
  return sightings;
}

/** Files that the change leaves alone, and that still take a name from where it was removed. */
async function strandedImports(change: InspectedChange, files: readonly ChangedFile[]): Promise<Sighting[]> {
  const topNames = ({ declarations, language }: Version, { path }: ChangedFile): (Mark & { name: string })[] =>
    declarations
      .filter(({ owner, name, exported }) => !owner && (exported || language === 'python') && /^\w+$/.test(name))
      .map(({ name, node }) => ({ key: `${path} ${name}`, line: node.line, name }));
  const gone = lost(files, topNames);
  if (gone.length === 0) return [];
  const pattern = gone.map(({ name }) => name).join('|');
  const users = await change.searchBase(pattern, ['*.py', '*.[jt]s', '*.[jt]sx', '*.[cm][jt]s']);
  const sightings: Sighting[] = [];
  for (const path of users
    .filter((user) => !change.files.some(({ before }) => before.path === user))
    .slice(0, MAX_USERS)) {
    const whole = new ChangedFile('added', 'source', new Version(path, ''), await change.version(path));
    const isAboutGone = ({ message }: Sighting): boolean =>
      gone.some(({ name, file }) => message.en === missingExport(name, file).en);
    sightings.push(...(await ghostsIn(change, whole)).filter(isAboutGone));
  }
  return sightings;
}
