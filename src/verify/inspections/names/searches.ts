import { posix } from 'node:path';
import { isNamedAsTest, isTestFile } from '../../../syntax/file-kinds';
import { SEARCHED_FILES } from '../base-search';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Sighting } from '../rule';
import type { Version } from '../version';
import type { Ghost, Imports } from './ghost';
import { missingMembers } from './members';
import { isSilenced } from './precautions';
import { pythonImports } from './python-imports';
import { undefinedPythonNames } from './python-names';
import { scriptImports } from './script-imports';
import { undefinedScriptNames } from './script-names';

interface Searches {
  readonly imports: Imports;
  readonly undefinedNames: (change: InspectedChange, file: ChangedFile) => Promise<Sighting[]>;
}

const PYTHON: Searches = { imports: pythonImports, undefinedNames: undefinedPythonNames };
const SCRIPT: Searches = { imports: scriptImports, undefinedNames: undefinedScriptNames };

/** Files that are copied into other projects, where their imports are met, and samples for a checker's rules. */
const TEMPLATE = /(^|\/)template(-[\w-]+)?\/|(?<!\b(src|components)\/.*)\btemplates\/[^/]+\/|\{\{|\.semgrep\//;
const TESTING = /\b(assert|expect|test|describe|it\()/;

/** The compilers of the other languages find these faults themselves. */
export function isSearched({ language, path }: Version): boolean {
  return (
    (language === 'python' || language === 'javascript' || /\.(vue|svelte|astro)$/.test(path)) && !TEMPLATE.test(path)
  );
}

/** The modules, names and members that a file newly uses, and that do not exist. */
export async function ghostsIn(change: InspectedChange, file: ChangedFile): Promise<Ghost[]> {
  const { imports, undefinedNames } = file.after.language === 'python' ? PYTHON : SCRIPT;
  const found = await Promise.all([
    missingImports(change, file, imports),
    undefinedNames(change, file),
    missingMembers(change, file, imports),
  ]);
  const ghosts = found.flat().filter(({ line }) => !isSilenced(file.after, line));
  return ghosts.length > 0 && (await isSpecimen(change, file)) ? [] : ghosts;
}

/** Code among the tests that holds none, and that nothing loads: a sample for them to read. */
async function isSpecimen(change: InspectedChange, { path, after }: ChangedFile): Promise<boolean> {
  const mayRun = isNamedAsTest(path) || /setup/i.test(path) || TESTING.test(after.bareCode);
  if (mayRun || !isTestFile(path)) return false;
  const { name, dir } = posix.parse(path);
  const stem = (/^(index|__init__)$/.test(name) ? posix.basename(dir) : name).replace(/\W/g, '.');
  const loading =
    after.language === 'python' ? `^ *(from|import)( .*)?\\b${stem}\\b` : `(from |import[ (]|require\\().*/${stem}\\b`;
  const isLoaded = change.files.some((other) => new RegExp(loading, 'm').test(other.after.text));
  return !isLoaded && (await change.base.files(loading, SEARCHED_FILES)).length === 0;
}

async function missingImports(
  change: InspectedChange,
  file: ChangedFile,
  { usesIn, problemOf }: Imports,
): Promise<Ghost[]> {
  // The imports of a moved file start from a new place, so all of them count.
  const uses = file.before.path === file.path ? introduced([file], usesIn) : usesIn(file.after);
  const messages = await Promise.all(uses.map((use) => problemOf(change, file.after, use)));
  return uses.flatMap(({ line, name, module }, index) =>
    messages[index] ? { file: file.path, line, name, module, message: messages[index] } : [],
  );
}
