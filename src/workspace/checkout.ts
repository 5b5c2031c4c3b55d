/*
 * A checkout is a linked worktree whose git dir we write ourselves, as gitrepository-layout describes it.
 * `git worktree add` cannot run twice at once, and one that is killed leaves the user's repository in need of repair.
 * A pool's git dirs lie outside that repository, so it does not list them and nothing there has to be pruned.
 */
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '../settings/device';
import { remove, resolved } from './folders';
import { git, GitError, type GitPlace } from './git';
import { missingProgram } from './programs';

export interface Checkout extends GitPlace {
  readonly commonDir: string;
}

/** The user's settings for their own checkout that would leave files out of ours, or edits unseen. */
const CONFIG = ['core.sparseCheckout=false', 'core.ignoreStat=false', 'core.splitIndex=false', 'core.longpaths=true'];

/** How sh, bash and zsh say that a filter's program does not exist. */
const NOT_FOUND = /([^\s:]+): (?:command )?not found$|cannot (?:run|spawn) (\S+): No such file/m;

export function checkoutAt(
  root: string,
  gitDir: string,
  { commonDir, env }: { commonDir: string; env: Environment },
): Checkout {
  return { root, gitDir, commonDir, env, config: CONFIG };
}

/** Makes the tracked files those of a commit, on no branch, whatever state the checkout was left in. */
export async function checkOut(checkout: Checkout, commit: string): Promise<void> {
  await link(checkout, commit);
  await moveTo(checkout, commit);
}

/** The second half of `checkOut`, for a checkout that is linked already. */
export async function moveTo(checkout: Checkout, commit: string): Promise<void> {
  try {
    await git(checkout, ['read-tree', '--reset', '-u', commit]);
  } catch (error) {
    const [, ...names] = (error instanceof GitError && NOT_FOUND.exec(error.result.stderr)) || [];
    const program = names.find(Boolean);
    throw program ? missingProgram(program, checkout.env) : error;
  }
}

/** Removes all that is untracked, but for what matches these gitignore patterns. */
export async function clean(checkout: Checkout, kept: readonly string[]): Promise<void> {
  await git(checkout, ['clean', '-ffdxq', ...kept.map((pattern) => `--exclude=${pattern}`)]);
}

/** The gitignore pattern for exactly this path from the root. */
export function patternOf(file: string): string {
  return `/${file.replace(/[\\*?[ ]/g, '\\$&')}`;
}

/** Drops all but the index from the git dir, such as a killed git's locks or an agent's unfinished rebase. */
export async function link(checkout: Checkout, commit: string): Promise<void> {
  const { root, gitDir, commonDir } = checkout;
  const pointer = path.join(root, '.git');
  await Promise.all([mkdir(root, { recursive: true }), mkdir(gitDir, { recursive: true }), remove(pointer)]);
  const stale = (await readdir(gitDir)).filter(
    (name) => !/^(index|sharedindex\..*|modules|HEAD|commondir|gitdir)$/.test(name),
  );
  await Promise.all([
    ...stale.map((name) => remove(path.join(gitDir, name))),
    writeFile(pointer, `gitdir: ${gitDir}\n`),
    writeFile(path.join(gitDir, 'commondir'), `${commonDir}\n`),
    writeFile(path.join(gitDir, 'gitdir'), `${pointer}\n`),
    writeFile(path.join(gitDir, 'HEAD'), `${commit}\n`),
  ]);
  if (await resolved(path.join(commonDir, 'reftable'))) await startReftable(checkout, commit);
}

/** A repository that keeps its refs in a reftable ignores the HEAD file. */
async function startReftable(checkout: Checkout, commit: string): Promise<void> {
  await mkdir(path.join(checkout.gitDir, 'reftable'));
  await writeFile(path.join(checkout.gitDir, 'HEAD'), 'ref: refs/heads/.invalid\n');
  await git(checkout, ['update-ref', '--no-deref', 'HEAD', commit]);
}

/** A commit's full id. It starts no process for one that is full already. */
export async function fullId(place: GitPlace, commit: string): Promise<string> {
  if (/^([\da-f]{40}|[\da-f]{64})$/.test(commit)) return commit;
  return git(place, ['rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`]);
}
