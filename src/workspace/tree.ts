import { readBlobs } from './blobs';
import { gitFields, type GitPlace } from './git';
import { listFiles, type Listing } from './listing';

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

/** What differs between two trees, or else between one and the index, with renames found. */
export async function changedPaths(place: GitPlace, from: string, to?: string): Promise<ChangedPath[]> {
  const [command, ...sides] = to ? ['diff-tree', '-r', from, to] : ['diff-index', '--cached', from];
  const fields = await gitFields(place, [command, '-z', '--find-renames', ...sides, '--']);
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
