import { ghostsIn, isSearched } from '../names/searches';
import { strandedModules, strandedNames } from '../names/stranded';
import type { Rule, Sighting } from '../rule';

export const ghostSymbol: Rule = {
  name: 'ghost-symbol',
  verdict: 'reject',
  async find(change) {
    // Where a file does not parse, a declaration may have been missed.
    const files = change
      .ofKind('source', 'test')
      .filter(({ after }) => isSearched(after) && (!after.language || after.tree?.hasErrors === false));
    const sightings: Sighting[] = [];
    for (const file of files) sightings.push(...(await ghostsIn(change, file)));
    return [...sightings, ...(await strandedNames(change, files)), ...(await strandedModules(change))];
  },
};
