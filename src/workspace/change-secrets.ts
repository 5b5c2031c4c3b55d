import type { Change } from '../journal/records';
import { secretValuesIn } from '../syntax/secrets';
import { readBlobs } from './blobs';
import type { GitPlace } from './git';
import { changedPaths } from './tree';

/** Those in the changed files, before and after. A report or a diff may show one without what marks it as a secret. */
export async function secretsAround(
  place: GitPlace,
  { base, commit }: Pick<Change, 'base' | 'commit'>,
): Promise<string[]> {
  const changed = await changedPaths(place, { id: base }, { id: commit });
  const blobs = changed.flatMap(({ before, after }) => [before, after].flatMap((side) => side?.blob ?? []));
  return [...new Set([...(await readBlobs(place, blobs)).values()].flatMap(secretValuesIn))];
}
