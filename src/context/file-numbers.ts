import { ImportResolver } from '../syntax/imports';
import type { FileFacts } from './file-entry';
import type { PastCommit } from './history';

/** All that follows from the paths alone, and so holds for every commit that has the same ones. */
export class FileNumbers {
  readonly byPath = new Map<string, number>();
  /** For each file, a number that those of one folder share. */
  readonly folders: readonly number[];
  private readonly resolver: ImportResolver;
  private readonly imports = new WeakMap<FileFacts, readonly number[]>();
  private readonly changes = new WeakMap<PastCommit, readonly number[]>();

  constructor(readonly paths: readonly string[]) {
    paths.forEach((path, file) => this.byPath.set(path, file));
    this.folders = folderNumbers(paths);
    this.resolver = new ImportResolver(this.byPath);
  }

  areFor(paths: readonly string[]): boolean {
    return paths.length === this.paths.length && paths.every((path, file) => path === this.paths[file]);
  }

  of(paths: readonly string[]): number[] {
    return paths.map((path) => this.byPath.get(path)).filter((file) => file !== undefined);
  }

  importedBy(path: string, facts: FileFacts): readonly number[] {
    let files = this.imports.get(facts);
    if (!files) {
      const specifiers = facts.imports.split('\n').filter(Boolean);
      const paths = specifiers.flatMap((specifier) => this.resolver.resolve(path, specifier));
      this.imports.set(facts, (files = this.of([...new Set(paths)])));
    }
    return files;
  }

  changedBy(commit: PastCommit): readonly number[] {
    let files = this.changes.get(commit);
    if (!files) this.changes.set(commit, (files = this.of(commit.facts)));
    return files;
  }
}

function folderNumbers(paths: readonly string[]): number[] {
  const numbers = new Map<string, number>();
  return paths.map((path) => {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    if (!numbers.has(folder)) numbers.set(folder, numbers.size);
    return numbers.get(folder) as number;
  });
}
