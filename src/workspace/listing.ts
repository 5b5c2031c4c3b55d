// Set-up, the checks and the context all ask for the files of the same few commits, each much like the last.
import { gitFields, type GitPlace } from './git';
import { Recent } from './recent';

/** Blob ids by path, of regular files only, in the order of their paths. */
export type Listing = ReadonlyMap<string, string>;

/** It always names the same tree, as a branch's name does not. */
const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

const listings = new Recent<Listing>(6);
const lastListed = new Map<string, string>();

export function listFiles(place: GitPlace, tree: string): Promise<Listing> {
  if (!OBJECT_ID.test(tree)) return listWhole(place, tree);
  const near = lastListed.get(place.gitDir) ?? '';
  lastListed.set(place.gitDir, tree);
  const known = listings.peek(near);
  return listings.get(tree, async () => {
    // Git may have pruned the earlier tree since.
    const derived = await known?.then((before) => withChanges(place, before, [near, tree])).catch(() => undefined);
    return derived ?? listWhole(place, tree);
  });
}

async function listWhole(place: GitPlace, tree: string): Promise<Listing> {
  const files = new Map<string, string>();
  for (const entry of await gitFields(place, ['ls-tree', '-r', '-z', tree])) {
    const tab = entry.indexOf('\t');
    if (entry.startsWith('100')) files.set(entry.slice(tab + 1), entry.slice('100644 blob '.length, tab));
  }
  return files;
}

async function withChanges(place: GitPlace, before: Listing, trees: readonly string[]): Promise<Listing> {
  const fields = await gitFields(place, [
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    '--ignore-submodules=none',
    ...trees,
  ]);
  const files = new Map(before);
  let hasGained = false;
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode = '', , blob = ''] = String(fields[at]).split(' ');
    const file = String(fields[at + 1]);
    if (mode.startsWith('100')) files.set(file, blob);
    else files.delete(file);
    hasGained ||= !before.has(file);
  }
  return hasGained ? new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1))) : files;
}
