// Set-up, the checks and the context all ask for the files of the same few commits, each much like the last.
import { git, gitFields, type GitPlace } from './git';
import { Recent } from './recent';

/** Blob ids by path, of regular files only, in the order of their paths. */
export type Listing = ReadonlyMap<string, string>;

/** It always names the same tree, as a branch's name does not. */
const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** How the mode of a regular file starts. */
const REGULAR = '100';

const listings = new Recent<Listing>(6);
const lastListed = new Map<string, string>();

/** Of a tree, or else of the index. */
export function listFiles(place: GitPlace, tree?: string): Promise<Listing> {
  if (!tree || !OBJECT_ID.test(tree)) return listWhole(place, tree);
  const near = lastListed.get(place.gitDir) ?? '';
  lastListed.set(place.gitDir, tree);
  const known = listings.peek(near);
  return listings.get(tree, async () => {
    // Git may have pruned the earlier tree since.
    const derived = await known?.then((before) => withChanges(place, before, [near, tree])).catch(() => undefined);
    return derived ?? listWhole(place, tree);
  });
}

/** The symbolic links and submodules, which a listing leaves out. */
export async function listLinks(place: GitPlace, tree?: string): Promise<string[]> {
  const entries = (await entriesOf(place, tree)).split('\0').slice(0, -1);
  return entries.filter((entry) => !entry.startsWith(REGULAR)).map((entry) => entry.slice(entry.indexOf('\t') + 1));
}

async function listWhole(place: GitPlace, tree?: string): Promise<Listing> {
  const entries = await entriesOf(place, tree);
  const [beforeId, afterId] = tree ? ['100644 blob '.length, 0] : ['100644 '.length, ' 0'.length];
  const files = new Map<string, string>();
  for (let at = 0; at < entries.length;) {
    const tab = entries.indexOf('\t', at);
    const end = entries.indexOf('\0', tab);
    if (entries.startsWith(REGULAR, at))
      files.set(entries.slice(tab + 1, end), entries.slice(at + beforeId, tab - afterId));
    at = end + 1;
  }
  return files;
}

/** Each is `MODE TYPE ID\tPATH\0` in a tree, and `MODE ID STAGE\tPATH\0` in the index. */
function entriesOf(place: GitPlace, tree?: string): Promise<string> {
  return git(place, tree ? ['ls-tree', '-r', '-z', tree] : ['ls-files', '--stage', '-z']);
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
    if (mode.startsWith(REGULAR)) files.set(file, blob);
    else files.delete(file);
    hasGained ||= !before.has(file);
  }
  return hasGained ? new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1))) : files;
}
