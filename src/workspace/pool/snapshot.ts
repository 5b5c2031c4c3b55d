import type { Stats } from 'node:fs';
import { chmod, lstat } from 'node:fs/promises';
import path from 'node:path';
import type { Change } from '../../journal/records';
import { changeOfTree } from '../changes';
import { checkOut, patternOf, type Checkout } from '../checkout';
import { remove, resolved } from '../folders';
import { git } from '../git';
import { readInventory, signatureOf } from './inventory';
import { litterAmong } from '../litter';
import type { Slot, SlotState } from './slot';
import { treeAt } from '../tree';
import { isGarbled, stageByBytes, unsavedPaths, writeTree } from '../working-tree';

/** Where `setup` made one of these, not even an edit in it is the task's work. */
const INSTALLED = /(^|\/)(node_modules|\.?venv|[^/]+\.egg-info)$/;

const OWNER_READS = 0o400;

/** All that a slot's files hold, less litter, what `setup` made and what was copied in, as one commit on `base`. */
export async function snapshotOf(
  slot: Slot,
  { commit, setup, copied = [] }: SlotState,
  base: string,
): Promise<Change | undefined> {
  const { checkout } = slot;
  // An agent that removed its whole worktree has lost only its own edits.
  if (commit && !(await resolved(checkout.root))) await checkOut(checkout, commit);
  const made = setup?.made ?? [];
  const baseTree = treeAt(checkout, base);
  const provided = [...copied, ...made.filter((file) => INSTALLED.test(file))];
  const ignored = provided.map(patternOf);
  const paths = await workPaths(checkout, ignored);
  const litter = await litterAmong(paths, baseTree);
  const kept = paths.filter((file) => !litter.has(file));
  if (kept.some(isGarbled)) await stageByBytes(checkout, ignored);
  const change = await changeOfTree(checkout, await writeTree(checkout, await ownWork(slot, kept, made)), base);
  if (!change) return undefined;

  // An agent that runs `git add --all` has put such files in the index itself.
  const staged = [...(await litterAmong(change.files, baseTree)), ...change.files.filter(isUnder(provided))];
  if (staged.length === 0) return change;
  await git(checkout, ['update-index', '--force-remove', '-z', '--stdin'], { input: `${staged.join('\0')}\0` });
  return changeOfTree(checkout, await writeTree(checkout, []), base);
}

/** The edited, deleted and new paths. A repository that was made inside the checkout becomes a plain folder. */
async function workPaths(checkout: Checkout, ignored: readonly string[]): Promise<string[]> {
  const paths = await unsavedPaths(checkout, ignored);
  const nested = paths.filter((file) => file.endsWith('/') && !isGarbled(file));
  if (nested.length === 0) return paths;
  await Promise.all(nested.map((folder) => remove(path.join(checkout.root, folder, '.git'))));
  return workPaths(checkout, ignored);
}

/** Those of the paths that the agent changed itself, made readable for git. */
async function ownWork(slot: Slot, paths: readonly string[], made: readonly string[]): Promise<string[]> {
  // An agent may edit a file that `setup` made, or add one of its own beside it.
  const inventory = paths.some(isUnder(made)) ? await readInventory(slot) : undefined;
  const isWork = async (file: string): Promise<boolean> => {
    const full = path.join(slot.checkout.root, file);
    const stats = await lstat(full).catch(() => undefined);
    if (!stats) return true;
    if (isPlaceholder(stats) || inventory?.get(file) === signatureOf(stats)) return false;
    if (stats.isFile() && (stats.mode & OWNER_READS) === 0) await chmod(full, stats.mode | OWNER_READS);
    return true;
  };
  const verdicts = await Promise.all(paths.map(isWork));
  return paths.filter((_, at) => verdicts[at]);
}

function isUnder(roots: readonly string[]): (file: string) => boolean {
  return (file) => roots.some((root) => `${file}/`.startsWith(`${root}/`));
}

/** An empty, read-only file is a mount point that an agent program's own sandbox left when it was killed. */
function isPlaceholder({ size, mode }: Stats): boolean {
  return size === 0 && (mode & 0o222) === 0;
}
