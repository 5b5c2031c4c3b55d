import { renameSync, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

const inUse = new Set<string>();

/** Does the work with an empty folder, which is then removed. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.resolve(tmpdir(), 'reins-'));
  inUse.add(folder);
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
    inUse.delete(folder);
  }
}

/** For a process that ends without finishing its work. */
export function abandonScratchFolders(): void {
  for (const folder of inUse) {
    // A program that is still at work there must not find it again.
    const abandoned = `${folder}-abandoned`;
    renameSync(folder, abandoned);
    rmSync(abandoned, { recursive: true, maxRetries: 5 });
  }
}

/** Does the work with a path for a git index of its own, so that the user's is left alone. */
export function withScratchIndex<Result>(work: (indexFile: string) => Promise<Result>): Promise<Result> {
  return withScratchFolder((folder) => work(path.join(folder, 'index')));
}
