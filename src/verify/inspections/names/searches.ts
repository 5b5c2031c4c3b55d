import type { CodeLanguage } from '../../../syntax/languages';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import type { Sighting } from '../rule';
import type { Version } from '../version';
import { missingPythonImports } from './python-imports';
import { undefinedPythonNames } from './python-names';
import { missingScriptImports } from './script-imports';
import { undefinedScriptNames } from './script-names';

type Search = (change: InspectedChange, file: ChangedFile) => Promise<Sighting[]>;

/** The compilers of the other languages find these faults themselves. */
const SEARCHES: Partial<Record<CodeLanguage, readonly Search[]>> = {
  javascript: [missingScriptImports, undefinedScriptNames],
  python: [missingPythonImports, undefinedPythonNames],
};

export function isSearched({ language }: Version): boolean {
  return !!language && language in SEARCHES;
}

/** The names and modules that a file newly uses, and that do not exist. */
export async function ghostsIn(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const search of (file.after.language && SEARCHES[file.after.language]) ?? []) {
    sightings.push(...(await search(change, file)));
  }
  return sightings;
}
