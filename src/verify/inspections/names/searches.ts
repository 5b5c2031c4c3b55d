import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, type Sighting } from '../rule';
import type { Version } from '../version';
import type { Ghost, Imports } from './ghost';
import { missingMembers } from './members';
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

/** The compilers of the other languages find these faults themselves. */
export function isSearched({ language, path }: Version): boolean {
  return language === 'python' || language === 'javascript' || /\.(vue|svelte|astro)$/.test(path);
}

/** The modules, names and members that a file newly uses, and that do not exist. */
export async function ghostsIn(change: InspectedChange, file: ChangedFile): Promise<Ghost[]> {
  const { imports, undefinedNames } = file.after.language === 'python' ? PYTHON : SCRIPT;
  const found = await Promise.all([
    missingImports(change, file, imports),
    undefinedNames(change, file),
    missingMembers(change, file, imports),
  ]);
  return found.flat();
}

async function missingImports(
  change: InspectedChange,
  file: ChangedFile,
  { usesIn, problemOf }: Imports,
): Promise<Ghost[]> {
  // The imports of a moved file start from a new place, so all of them count.
  const uses = file.before.path === file.path ? introduced([file], usesIn) : usesIn(file.after);
  const messages = await Promise.all(uses.map((use) => problemOf(change, file.after, use)));
  return uses.flatMap(({ line, name }, index) =>
    messages[index] ? { file: file.path, line, name, message: messages[index] } : [],
  );
}
