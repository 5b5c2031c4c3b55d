import type { CodeLanguage } from '../../../syntax/languages';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { missingMethods } from '../names/methods';
import { missingPythonImports } from '../names/python-imports';
import { undefinedPythonNames } from '../names/python-names';
import { missingScriptImports } from '../names/script-imports';
import { undefinedScriptNames } from '../names/script-names';
import { missingBuiltIns } from '../names/script-runtime';
import { introduced, type Rule, type Sighting } from '../rule';

type Search = (change: InspectedChange, file: ChangedFile) => Promise<Sighting[]>;

/** The compilers of the other languages find these faults themselves. */
const SEARCHES: Partial<Record<CodeLanguage, readonly Search[]>> = {
  javascript: [missingScriptImports, undefinedScriptNames],
  python: [missingPythonImports, undefinedPythonNames],
};

export const ghostSymbol: Rule = {
  name: 'ghost-symbol',
  verdict: 'reject',
  async find(change) {
    // Where a file does not parse, a declaration may have been missed.
    const files = change
      .ofKind('source', 'test')
      .filter(({ after }) => after.tree?.hasErrors === false && after.language && SEARCHES[after.language]);
    const sightings: Sighting[] = [...introduced(files, missingMethods), ...introduced(files, missingBuiltIns)];
    for (const file of files) {
      for (const search of (file.after.language && SEARCHES[file.after.language]) ?? []) {
        sightings.push(...(await search(change, file)));
      }
    }
    return sightings;
  },
};
