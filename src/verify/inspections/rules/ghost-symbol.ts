import { ghostsIn, isSearched } from '../names/searches';
import { strandedModules, strandedNames } from '../names/stranded';
import type { Rule } from '../rule';

export const ghostSymbol: Rule = {
  name: 'ghost-symbol',
  verdict: 'reject',
  async find(change) {
    // Where a file does not parse, a declaration may have been missed.
    const files = change
      .ofKind('source', 'test')
      .filter(({ after }) => isSearched(after) && (!after.language || after.tree?.hasErrors === false));
    const searches = [
      ...files.map((file) => ghostsIn(change, file)),
      strandedNames(change, files),
      strandedModules(change),
    ];
    return (await Promise.all(searches)).flat();
  },
};
