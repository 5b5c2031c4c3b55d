import { indexCache, type Indexed } from '../memory/index-cache';
import { paced } from '../memory/pace';
import { termsOf } from '../memory/terms';
import { git } from '../workspace/git';
import type { Repository } from '../workspace/repository';

/** A commit's files, and the words of its message as its one field. */
export type PastCommit = Indexed<readonly string[]>;

const COMMITS = 2000;
/** A commit that touches more is a sweep, and says nothing of what belongs together. */
const MOST_FILES = 30;
const MESSAGE_CHARS = 1000;

/** The latest commits up to this one, newest first. */
export async function readHistory(repository: Repository, commit: string): Promise<PastCommit[]> {
  const listed = await git(repository, ['rev-list', '--no-merges', `--max-count=${COMMITS}`, commit, '--']);
  const cache = indexCache<readonly string[]>(repository.stateDir, 'history');
  return cache.get(listed.split('\n').filter(Boolean), (missing) => readCommits(repository, missing));
}

async function readCommits(repository: Repository, ids: readonly string[]): Promise<[string, PastCommit][]> {
  // A path is never empty, so two zero bytes in a row can only start a commit.
  const args = ['diff-tree', '--stdin', '--always', '-r', '-z', '--name-only', '--format=%x00%H%n%B'];
  const output = await git(repository, args, { input: `${ids.join('\n')}\n` });
  const commits: [string, PastCommit][] = [];
  await paced(`\0${output}`.split('\0\0').slice(1), (record) => {
    const [header = '', ...paths] = record.split('\0');
    const idEnd = header.indexOf('\n');
    const files = paths.map((path) => path.replace(/^\n/, '')).filter(Boolean);
    const message = header.slice(idEnd, idEnd + MESSAGE_CHARS);
    commits.push([
      header.slice(0, idEnd),
      { facts: files.length > MOST_FILES ? [] : files, fields: [termsOf(message)] },
    ]);
  });
  return commits;
}
