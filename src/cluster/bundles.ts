// Commits travel as git bundles in base64, so no machine pushes to or fetches from another.
import { randomUUID } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { git, type GitPlace } from '../workspace/git';
import { withScratchFolder } from '../workspace/scratch';

const LIMIT_MIB = 32;

export class BundleTooLarge extends ReinsError {
  constructor(bytes: number) {
    const size = Math.ceil(bytes / 2 ** 20);
    super(
      phrase(
        `The commits take ${size} MiB, and at most ${LIMIT_MIB} MiB cross the queue at once.`,
        `这些提交有 ${size} MiB，而队列一次最多传输 ${LIMIT_MIB} MiB。`,
      ),
    );
  }
}

/** What a holder of `theirs` lacks of `commits`; undefined where that is nothing. */
export async function pack(
  place: GitPlace,
  commits: readonly string[],
  theirs: readonly string[],
): Promise<string | undefined> {
  const shared = (await present(place, theirs)).map((commit) => `^${commit}`);
  if (!(await git(place, ['rev-list', '--max-count=1', ...commits, ...shared]))) return undefined;

  // A bundle can hold only what a ref names.
  const folder = `refs/reins/outgoing/${randomUUID()}`;
  const refs = commits.map((commit) => `${folder}-${commit}`);
  const updateRefs = (line: (ref: string, at: number) => string): Promise<string> =>
    git(place, ['update-ref', '--stdin'], { input: [...new Set(refs.map(line))].join(''), detached: true });
  await updateRefs((ref, at) => `create ${ref} ${commits[at]}\n`);
  return withFile(async (file) => {
    await git(place, ['bundle', 'create', '--quiet', file, ...refs, ...shared]);
    const { size } = await stat(file);
    if (size > LIMIT_MIB * 2 ** 20) throw new BundleTooLarge(size);
    return readFile(file, 'base64');
  }).finally(() => updateRefs((ref) => `delete ${ref}\n`).catch(() => undefined));
}

/** Adds a bundle's objects to the repository. It moves no ref, whatever the bundle names. */
export function unpack(place: GitPlace, bundle: string): Promise<void> {
  return withFile(async (file) => {
    await writeFile(file, bundle, 'base64');
    await git(place, ['bundle', 'unbundle', file]);
  });
}

/** Those that are the full ids of commits in the repository. All else, such as a ref or an option, is dropped. */
export async function present(place: GitPlace, commits: readonly string[]): Promise<string[]> {
  const input = commits.flatMap((commit) => (/^[0-9a-f]{40,64}$/.test(commit) ? `${commit}\n` : [])).join('');
  const found = await git(place, ['cat-file', '--batch-check=%(objecttype) %(objectname)'], { input });
  return found.split('\n').flatMap((line) => /^commit (\w+)$/.exec(line)?.[1] ?? []);
}

function withFile<Result>(use: (file: string) => Promise<Result>): Promise<Result> {
  return withScratchFolder((folder) => use(path.join(folder, 'commits.bundle')));
}
