// The files on disk, as git would store them. The user's index is left alone.
import { isUtf8 } from 'node:buffer';
import { cp, lstat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import type { Environment } from '../settings/device';
import { git, gitFields, runGit, type GitPlace } from './git';
import type { Repository } from './repository';
import { withScratchFolder } from './scratch';
import { treeAt, type FileTree } from './tree';

/** A larger uncommitted file is data, which looking at the working tree must not copy. */
const MAX_UNSAVED_BYTES = 32 * 1024 * 1024;

const STAGE = ['-c', 'core.safecrlf=false', 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'];

interface WorkingTreeOptions {
  /** Patterns to ignore besides git's own. */
  readonly ignored?: readonly string[];
  readonly maxBytes?: number;
  /** Told the paths that differ from the index, while git reads them. */
  readonly onUnsaved?: (paths: readonly string[]) => void;
}

/** The working tree as it is now, with untracked files but not ignored ones. */
export function workingTree(place: GitPlace, options: WorkingTreeOptions = {}): Promise<FileTree> {
  return withScratchFolder(async (folder) =>
    treeAt(place, await writeTree(await stagedIn(folder, place, options), [])),
  );
}

/**
 * Does the work with a place whose index will hold the working tree. The files are not stored in the repository, which
 * may be read-only, and must not keep a secret that was never committed.
 */
export function withWorkingTreeStaged<Result>(
  repository: Repository,
  options: WorkingTreeOptions,
  work: (staging: Promise<GitPlace>) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder((folder) => {
    const staging = stagedIn(folder, { ...repository, storage: newObjectsIn(folder, repository) }, options);
    // Work that fails early must not have the folder removed while git writes to it.
    return work(staging).finally(() => Promise.allSettled([staging]));
  });
}

/**
 * Edited, deleted, unmerged and untracked paths, less those that `ignored` patterns match. A repository inside ends in
 * a slash. Unlike `git add` and `git status`, this never starts git there, since an agent may have written its config.
 */
export async function unsavedPaths(place: GitPlace, ignored: readonly string[]): Promise<string[]> {
  const entries = await gitFields(place, ['ls-files', '-z', '-t', '--unmerged', ...unsavedBut(ignored)]);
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

/** A name that is not UTF-8 does not survive as a string, so it goes from git to git as bytes. */
export async function stageByBytes(place: GitPlace, ignored: readonly string[]): Promise<void> {
  const { stdout } = await runGit(place, ['ls-files', '-z', ...unsavedBut(ignored)]);
  const names = stdout.toString('latin1').split(/(?<=\0)/);
  const input = Buffer.concat(names.map((name) => Buffer.from(name, 'latin1')).filter((name) => !isUtf8(name)));
  await git(place, STAGE, { input });
}

export function isGarbled(file: string): boolean {
  return file.includes('\uFFFD');
}

async function stage(place: GitPlace, paths: readonly string[]): Promise<void> {
  if (paths.length > 0) await git(place, STAGE, { input: paths.map((file) => `${file}\0`).join('') });
}

/** A place whose index, in this folder, holds the working tree. */
async function stagedIn(folder: string, place: GitPlace, options: WorkingTreeOptions): Promise<GitPlace> {
  const index = path.join(folder, 'index');
  // By the index's own time git knows which of its entries are too fresh to trust.
  const copying = unlessMissing(cp(path.join(place.gitDir, 'index'), index, { preserveTimestamps: true }));
  const [paths] = await Promise.all([unsavedFiles(place, options), copying]).finally(() => copying);
  // Git would keep the other half of a split index in the repository.
  const config = [...(place.config ?? []), 'core.splitIndex=false'];
  const staged = { ...place, config, storage: { ...place.storage, GIT_INDEX_FILE: index } };
  const staging = stage(staged, paths);
  options.onUnsaved?.(paths);
  await staging;
  if (paths.some(isGarbled)) await stageByBytes(staged, options.ignored ?? []);
  return staged;
}

/** With these variables, git reads the repository's objects and keeps new ones in the folder. */
function newObjectsIn(folder: string, { root, commonDir, env }: Repository): Environment {
  const own = path.resolve(root, env.GIT_OBJECT_DIRECTORY ?? path.join(commonDir, 'objects'));
  // In quotes, a path may hold the list's separator.
  const others = [`"${own.replace(/["\\]/g, '\\$&')}"`, env.GIT_ALTERNATE_OBJECT_DIRECTORIES].filter(Boolean);
  return { GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: others.join(path.delimiter) };
}

function unsavedBut(ignored: readonly string[]): string[] {
  return ['--modified', '--others', '--exclude-standard', ...ignored.map((pattern) => `--exclude=${pattern}`)];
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
