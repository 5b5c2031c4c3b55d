import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import type { GitPlace } from './git';

/** The branch that a checkout is in the middle of rebasing, if it is. */
export async function rebasedBranch({ gitDir }: GitPlace): Promise<string | undefined> {
  for (const folder of ['rebase-merge', 'rebase-apply']) {
    const ref = await unlessMissing(readFile(path.join(gitDir, folder, 'head-name'), 'utf8'));
    if (ref) return /^refs\/heads\/(.+)/.exec(ref)?.[1];
  }
  return undefined;
}
