import { paced } from '../common/pace';
import { indexCache, type Indexed } from '../memory/index-cache';
import { termsOf } from '../memory/terms';
import { git } from '../workspace/git';
import { Recent } from '../workspace/recent';
import type { Repository } from '../workspace/repository';

/** A commit's files, and the words of its message as its one field. */
export type PastCommit = Indexed<readonly string[]>;

interface ReadCommit {
  readonly id: string;
  readonly parents: readonly string[];
  readonly past: PastCommit;
}

const COMMITS = 5000;
/** A commit that touches more is a sweep, and says nothing of what belongs together. */
const MOST_FILES = 100;
const MESSAGE_CHARS = 1000;

const histories = new Recent<PastCommit[]>(16);

/** The latest commits up to the one with this id, newest first. */
export function readHistory(repository: Repository, commit: string): Promise<PastCommit[]> {
  return histories.get(
    keyOf(repository, commit),
    async () => (await fromParent(repository, commit)) ?? readWhole(repository, commit),
  );
}

/** In a run, most commits follow one whose history was just read. */
async function fromParent(repository: Repository, commit: string): Promise<PastCommit[] | undefined> {
  const [head] = histories.isEmpty ? [] : await readCommits(repository, [commit]);
  if (head?.parents.length !== 1) return undefined;
  const before = await histories.peek(keyOf(repository, String(head.parents[0])));
  return before && [head.past, ...before].slice(0, COMMITS);
}

async function readWhole(repository: Repository, commit: string): Promise<PastCommit[]> {
  const listed = await git(repository, ['rev-list', '--no-merges', `--max-count=${COMMITS}`, commit, '--']);
  const cache = indexCache<readonly string[]>(repository.stateDir, 'history');
  return cache.get(listed.split('\n').filter(Boolean), async (missing) =>
    (await readCommits(repository, missing)).map(({ id, past }) => [id, past]),
  );
}

async function readCommits(repository: Repository, ids: readonly string[]): Promise<ReadCommit[]> {
  // A path is never empty, so two zero bytes in a row can only start a commit.
  const args = ['diff-tree', '--stdin', '--always', '-r', '-z', '--name-only', '--format=%x00%H %P%n%B'];
  const output = await git(repository, args, { input: `${ids.join('\n')}\n` });
  const commits: ReadCommit[] = [];
  await paced(`\0${output}`.split('\0\0').slice(1), (record) => {
    const [header = '', ...paths] = record.split('\0');
    const idsEnd = header.indexOf('\n');
    const [id = '', ...parents] = header.slice(0, idsEnd).trim().split(' ');
    const files = paths.map((path) => path.replace(/^\n/, '')).filter(Boolean);
    const fields = [termsOf(header.slice(idsEnd, idsEnd + MESSAGE_CHARS))];
    commits.push({ id, parents, past: { facts: files.length > MOST_FILES ? [] : files, fields } });
  });
  return commits;
}

function keyOf({ stateDir }: Repository, commit: string): string {
  return `${commit} ${stateDir}`;
}
