import { missingMethods } from '../names/methods';
import { missingBuiltIns } from '../names/script-runtime';
import { ghostsIn, isSearched } from '../names/searches';
import { strandedModules, strandedNames } from '../names/stranded';
import { introduced, type Rule, type Sighting } from '../rule';

export const ghostSymbol: Rule = {
  name: 'ghost-symbol',
  verdict: 'reject',
  async find(change) {
    // Where a file does not parse, a declaration may have been missed.
    const files = change
      .ofKind('source', 'test')
      .filter(({ after }) => after.tree?.hasErrors === false && isSearched(after));
    const sightings: Sighting[] = [...introduced(files, missingMethods), ...introduced(files, missingBuiltIns)];
    for (const file of files) sightings.push(...(await ghostsIn(change, file)));
    return [...sightings, ...(await strandedNames(change, files)), ...(await strandedModules(change))];
  },
};
