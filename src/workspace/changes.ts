import { createHash } from 'node:crypto';
import type { Change } from '../journal/records';
import type { Environment } from '../settings/device';
import { git, GitError, runGit, type GitPlace } from './git';

/** Work in progress is committed in Reins's own name, so it needs no `user.name`. */
export const REINS_IDENTITY: Environment = {
  GIT_AUTHOR_NAME: 'Reins',
  GIT_AUTHOR_EMAIL: 'reins@localhost',
  GIT_COMMITTER_NAME: 'Reins',
  GIT_COMMITTER_EMAIL: 'reins@localhost',
};

const DIFF = ['diff-tree', '-r', '--find-renames', '--patch', '--no-ext-diff', '--no-textconv'];

export interface CarriedChange {
  /** Undefined where the new base holds all of the change already. */
  readonly change: Change | undefined;
  /** The files that now hold conflict markers, or that one side deleted and the other edited. */
  readonly conflicts: string[];
}

/** `files` has both names of a renamed file, and is empty where the two commits hold the same. */
export async function describeChange(place: GitPlace, base: string, commit: string): Promise<Change> {
  // One line of context ties an edit to its place, and a clean rebase never alters that line.
  const args = [...DIFF, '--raw', '-z', '--full-index', '--unified=1', base, commit];
  const result = await runGit(place, args);
  if (result.exitCode !== 0) throw new GitError(args, result);
  const listEnd = result.stdout.indexOf('\0\0');
  const fields = listEnd < 0 ? [] : result.stdout.toString('utf8', 0, listEnd).split('\0');
  const files = fields.filter((field) => !/^:\d{6} \d{6} /.test(field));
  return { base, commit, patch: hashEdits(result.stdout.toString('latin1', listEnd + 2)), files };
}

/** The change as a unified diff. */
export async function diffOf(place: GitPlace, { base, commit }: Pick<Change, 'base' | 'commit'>): Promise<string> {
  const diff = await git(place, [...DIFF, base, commit]);
  return diff && `${diff}\n`;
}

/** The lines that a change adds to one file or removes from it, each with its sign, and where the first one is. */
export async function editsIn(
  place: GitPlace,
  { base, commit }: Change,
  file: string,
): Promise<{ line: number; lines: string[] }> {
  const diff = await git(place, [...DIFF, '--unified=0', base, commit, '--', `:(literal)${file}`]);
  const hunks = diff
    .split(/^(?=@@ )/m)
    .slice(1)
    .join('');
  return { line: Number(/ \+(\d+)/.exec(hunks)?.[1]) || 1, lines: hunks.match(/^[+-].*/gm) ?? [] };
}

/** The same edits on another commit, as `cherry-pick` would make them, with no checkout. */
export async function carryChange(place: GitPlace, change: Change, onto: string): Promise<CarriedChange> {
  if (onto === change.base) return { change, conflicts: [] };
  // A stand-in for `onto` whose parent is the change's base makes that the merge base, whatever the real history.
  const standIn = await commitTree(place, `${onto}^{tree}`, change.base);
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', standIn, change.commit];
  const result = await runGit(place, args);
  const [tree, ...conflicts] = result.stdout.toString().split('\0').filter(Boolean);
  if (!tree || (result.exitCode !== 0 && result.exitCode !== 1)) throw new GitError(args, result);
  return { change: await changeOfTree(place, tree, onto), conflicts };
}

/** A tree as one commit on `base`; undefined where it holds the same as `base`. */
export async function changeOfTree(place: GitPlace, tree: string, base: string): Promise<Change | undefined> {
  const change = await describeChange(place, base, await commitTree(place, tree, base));
  return change.files.length > 0 ? change : undefined;
}

/** An unsigned commit of work in progress, on no branch. */
export function commitTree(place: GitPlace, tree: string, parent: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', '-p', parent, '-m', 'Work in progress', tree];
  return git(place, args, { env: REINS_IDENTITY });
}

/** Points `refs/reins/NAME` at a commit, which keeps it from git's garbage collection. */
export async function markRef(place: GitPlace, name: string, commit: string): Promise<void> {
  await git(place, ['update-ref', `refs/reins/${name}`, commit], { detached: true });
}

/** Deletes the refs under `refs/reins/FOLDER/` whose names from there pass a test. */
export async function dropRefs(
  place: GitPlace,
  folder: string,
  isDue: (name: string) => boolean = () => true,
): Promise<void> {
  const prefix = `refs/reins/${folder}/`;
  const refs = (await git(place, ['for-each-ref', '--format=%(refname)', prefix])).split('\n');
  const input = refs.flatMap((ref) => (ref && isDue(ref.slice(prefix.length)) ? `delete ${ref}\n` : [])).join('');
  if (input) await git(place, ['update-ref', '--stdin'], { input, allowFailure: true, detached: true });
}

/** Unlike `git patch-id`, this heeds white space, which is meaning in Python and YAML. */
function hashEdits(patch: string): string {
  const isPlacement = (line: string): boolean => /^(@@ |(dis)?similarity index )/.test(line);
  const lines = patch.split('\n');
  // Blob ids move with the base, but they are all that the patch says of a binary file.
  const isTextBlobIds = (line: string, at: number): boolean =>
    line.startsWith('index ') && !lines[at + 1]?.startsWith('Binary files ');
  const edits = lines.filter((line, at) => !isPlacement(line) && !isTextBlobIds(line, at));
  return createHash('sha256').update(edits.join('\n'), 'latin1').digest('hex').slice(0, 40);
}
