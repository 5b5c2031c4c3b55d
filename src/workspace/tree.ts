import { cp, lstat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { readBlobs } from './blobs';
import { git, gitFields, type GitPlace } from './git';
import { listFiles, type Listing } from './listing';
import { withScratchIndex } from './scratch';

/** A larger uncommitted file is data, which looking at the working tree must not copy into the repository. */
const MAX_UNSAVED_BYTES = 32 * 1024 * 1024;

/** The files of a commit, or of the working tree at one moment. Paths are from the root, with forward slashes. */
export interface FileTree {
  /** What git knows it by: it can stand wherever a command takes a tree. */
  readonly id: string;
  files(): Promise<Listing>;
  /** Texts by path. What is missing, binary or larger than `maxBytes` (4 MiB by default) is left out. */
  read(paths: Iterable<string>, maxBytes?: number): Promise<Map<string, string>>;
}

export interface FileVersion {
  readonly path: string;
  readonly blob: string;
  /** `100644`, `100755`, `120000` for a symlink or `160000` for a submodule. */
  readonly mode: string;
}

/** An added file has no `before`, a deleted one no `after`, and a renamed one a different path in each. */
export interface ChangedPath {
  /** Its name now, or the last that it had. */
  readonly path: string;
  readonly before?: FileVersion;
  readonly after?: FileVersion;
}

/** Starts no process until it is first asked. */
export function treeAt(place: GitPlace, commit: string): FileTree {
  let listing: Promise<Listing> | undefined;
  const files = (): Promise<Listing> => (listing ??= listFiles(place, commit));
  return {
    id: commit,
    files,
    async read(paths, maxBytes) {
      const blobs = await files();
      const wanted = [...paths].map((file) => ({ file, blob: blobs.get(file) ?? '' })).filter(({ blob }) => blob);
      const texts = await readBlobs(
        place,
        wanted.map(({ blob }) => blob),
        maxBytes,
      );
      return new Map(wanted.flatMap(({ file, blob }) => (texts.has(blob) ? [[file, texts.get(blob) ?? '']] : [])));
    },
  };
}

interface WorkingTreeOptions {
  /** Patterns to ignore besides git's own. */
  readonly ignored?: readonly string[];
  readonly maxBytes?: number;
  /** Told the paths that differ from the index, while git stores them. */
  readonly onUnsaved?: (paths: readonly string[]) => void;
}

/** The working tree as it is now, with untracked files but not ignored ones. The user's index is left alone. */
export async function workingTree(place: GitPlace, options: WorkingTreeOptions = {}): Promise<FileTree> {
  const { ignored = [], maxBytes = MAX_UNSAVED_BYTES, onUnsaved } = options;
  const unsaved = unsavedFiles(place, ignored, maxBytes);
  const storing = withScratchIndex(async (index) => {
    // By the index's own time git knows which of its entries are too fresh to trust.
    await unlessMissing(cp(path.join(place.gitDir, 'index'), index, { preserveTimestamps: true }));
    const paths = await unsaved;
    const tree = writeTree(place, paths, index);
    onUnsaved?.(paths);
    return tree;
  });
  const [id] = await Promise.all([storing, unsaved]);
  return treeAt(place, id);
}

/** What differs between two trees, with renames found. */
export async function changedPaths(
  place: GitPlace,
  from: Pick<FileTree, 'id'>,
  to: Pick<FileTree, 'id'>,
): Promise<ChangedPath[]> {
  const fields = await gitFields(place, ['diff-tree', '-r', '-z', '--find-renames', from.id, to.id]);
  const changed: ChangedPath[] = [];
  for (let at = 0; at < fields.length;) {
    const [oldMode = '', mode = '', oldBlob = '', blob = '', status = ''] = String(fields[at++]).slice(1).split(' ');
    const oldPath = String(fields[at++]);
    const newPath = status.startsWith('R') ? String(fields[at++]) : oldPath;
    changed.push({
      path: newPath,
      before: status === 'A' ? undefined : { path: oldPath, blob: oldBlob, mode: oldMode },
      after: status === 'D' ? undefined : { path: newPath, blob, mode },
    });
  }
  return changed;
}

/**
 * Edited, deleted and untracked paths, less those that `ignored` patterns match; a repository inside ends in a slash.
 * Unlike `git add` and `git status`, this never starts git in such a repository, whose config an agent may have written.
 */
export async function unsavedPaths(place: GitPlace, ignored: readonly string[]): Promise<string[]> {
  const excluded = ignored.map((pattern) => `--exclude=${pattern}`);
  const args = ['ls-files', '-z', '-t', '--modified', '--others', '--exclude-standard', ...excluded];
  const entries = await gitFields(place, args);
  const tagged = (tag: string): Set<string> =>
    new Set(entries.filter((entry) => entry.startsWith(tag)).map((entry) => entry.slice(2)));
  const [added, edited] = [tagged('?'), tagged('C')];
  // Where a file became a folder, or a folder a file or a link, adding the new paths removes the old.
  const newFolders = new Set([...added].flatMap(foldersAbove));
  const isReplaced = (file: string): boolean =>
    newFolders.has(file) || foldersAbove(file).some((folder) => added.has(folder));
  return [...added, ...[...edited].filter((file) => !isReplaced(file))];
}

/** Brings these paths up to date in the index, and gives the tree that it then holds. */
export async function writeTree(place: GitPlace, paths: readonly string[], indexFile?: string): Promise<string> {
  const env = { GIT_INDEX_FILE: indexFile };
  if (paths.length > 0) {
    const args = ['-c', 'core.safecrlf=false', 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
    await git(place, args, { env, input: paths.map((file) => `${file}\0`).join('') });
  }
  return git(place, ['write-tree'], { env });
}

async function unsavedFiles(place: GitPlace, ignored: readonly string[], maxBytes: number): Promise<string[]> {
  const files = (await unsavedPaths(place, ignored)).filter((file) => !file.endsWith('/'));
  const sizeOf = async (file: string): Promise<number> =>
    (await lstat(path.join(place.root, file)).catch(() => undefined))?.size ?? 0;
  const sizes = await Promise.all(files.map(sizeOf));
  return files.filter((_, at) => Number(sizes[at]) <= maxBytes);
}

function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
