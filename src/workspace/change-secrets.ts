import type { Change } from '../journal/records';
import { secretValuesIn } from '../syntax/secrets';
import { readBlobs } from './blobs';
import type { GitPlace } from './git';

/** Those in the changed files, before and after. A report or a diff may show one without what marks it as a secret. */
export async function secretsAround(place: GitPlace, { base, commit, files }: Change): Promise<string[]> {
  const names = files
    .filter((file) => !file.includes('\n'))
    .flatMap((file) => [`${base}:${file}`, `${commit}:${file}`]);
  return [...new Set([...(await readBlobs(place, names)).values()].flatMap(secretValuesIn))];
}
