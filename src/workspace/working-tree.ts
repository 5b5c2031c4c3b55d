// The files on disk, as git would store them. The user's index is left alone.
import { cp, lstat, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import type { Environment } from '../settings/device';
import { git, gitFields, type GitPlace } from './git';
import type { Repository } from './repository';
import { withScratchFolder } from './scratch';
import { treeAt, type FileTree } from './tree';

/** A larger uncommitted file is data, which looking at the working tree must not copy. */
const MAX_UNSAVED_BYTES = 32 * 1024 * 1024;

interface WorkingTreeOptions {
  /** Patterns to ignore besides git's own. */
  readonly ignored?: readonly string[];
  readonly maxBytes?: number;
}

/** The working tree as it is now, with untracked files but not ignored ones. */
export function workingTree(place: GitPlace, options: WorkingTreeOptions = {}): Promise<FileTree> {
  return withScratchFolder(async (folder) => {
    const [paths, copy] = await Promise.all([unsavedFiles(place, options), withOwnIndex(place, folder)]);
    return treeAt(place, await writeTree(copy, paths));
  });
}

/**
 * Does the work with a place whose index will hold the working tree. Nothing is written to the repository, which may be
 * read-only, and must not keep a secret that was never committed. `onUnsaved` is told the paths while git reads them.
 */
export function withWorkingTreeStaged<Result>(
  repository: Repository,
  onUnsaved: (paths: readonly string[]) => void,
  work: (staging: Promise<GitPlace>) => Promise<Result>,
): Promise<Result> {
  const stageIn = async (folder: string): Promise<GitPlace> => {
    const copying = ownObjects(repository, folder).then((storage) => withOwnIndex({ ...repository, storage }, folder));
    const [paths, copy] = await Promise.all([unsavedFiles(repository, {}), copying]);
    const staging = stage(copy, paths);
    onUnsaved(paths);
    return staging.then(() => copy);
  };
  return withScratchFolder((folder) => {
    const staging = stageIn(folder);
    // Work that fails early must not have the folder removed while git writes to it.
    return work(staging).finally(() => Promise.allSettled([staging]));
  });
}

/**
 * Edited, deleted, unmerged and untracked paths, less those that `ignored` patterns match. A repository inside ends in
 * a slash. Unlike `git add` and `git status`, this never starts git there, since an agent may have written its config.
 */
export async function unsavedPaths(place: GitPlace, ignored: readonly string[]): Promise<string[]> {
  const excluded = ignored.map((pattern) => `--exclude=${pattern}`);
  const args = ['ls-files', '-z', '-t', '--modified', '--unmerged', '--others', '--exclude-standard', ...excluded];
  const entries = await gitFields(place, args);
  const [added, edited] = [new Set<string>(), new Set<string>()];
  // An entry is `? PATH`, or else `TAG MODE ID STAGE\tPATH`.
  for (const entry of entries) {
    if (entry.startsWith('? ')) added.add(entry.slice(2));
    else edited.add(entry.slice(entry.indexOf('\t') + 1));
  }
  // Where a file became a folder, or a folder a file or a link, adding the new paths removes the old.
  const newFolders = new Set([...added].flatMap(foldersAbove));
  const isReplaced = (file: string): boolean =>
    newFolders.has(file) || foldersAbove(file).some((folder) => added.has(folder));
  return [...added, ...[...edited].filter((file) => !isReplaced(file))];
}

/** Brings these paths up to date in the index, and gives the tree that it then holds. */
export async function writeTree(place: GitPlace, paths: readonly string[]): Promise<string> {
  await stage(place, paths);
  return git(place, ['write-tree']);
}

async function stage(place: GitPlace, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const args = ['-c', 'core.safecrlf=false', 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  await git(place, args, { input: paths.map((file) => `${file}\0`).join('') });
}

/** A place whose index is a copy in this folder. */
async function withOwnIndex(place: GitPlace, folder: string): Promise<GitPlace> {
  const index = path.join(folder, 'index');
  // By the index's own time git knows which of its entries are too fresh to trust.
  await unlessMissing(cp(path.join(place.gitDir, 'index'), index, { preserveTimestamps: true }));
  // Git would keep the other half of a split index in the repository.
  return {
    ...place,
    config: [...(place.config ?? []), 'core.splitIndex=false'],
    storage: { ...place.storage, GIT_INDEX_FILE: index },
  };
}

/** Git then reads the repository's objects, and keeps new ones in this folder. */
async function ownObjects({ commonDir, env }: Repository, folder: string): Promise<Environment> {
  const objects = path.join(folder, 'objects');
  await mkdir(path.join(objects, 'info'), { recursive: true });
  await writeFile(
    path.join(objects, 'info', 'alternates'),
    path.resolve(commonDir, env.GIT_OBJECT_DIRECTORY ?? 'objects'),
  );
  return { GIT_OBJECT_DIRECTORY: objects };
}

async function unsavedFiles(
  place: GitPlace,
  { ignored = [], maxBytes = MAX_UNSAVED_BYTES }: WorkingTreeOptions,
): Promise<string[]> {
  const files = (await unsavedPaths(place, ignored)).filter((file) => !file.endsWith('/'));
  const sizeOf = async (file: string): Promise<number> =>
    (await lstat(path.join(place.root, file)).catch(() => undefined))?.size ?? 0;
  const sizes = await Promise.all(files.map(sizeOf));
  return files.filter((_, at) => Number(sizes[at]) <= maxBytes);
}

function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
