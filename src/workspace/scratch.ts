import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Does the work with an empty folder, which is then removed. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'reins-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Does the work with a path for a git index of its own, so that the user's is left alone. */
export function withScratchIndex<Result>(work: (indexFile: string) => Promise<Result>): Promise<Result> {
  return withScratchFolder((folder) => work(path.join(folder, 'index')));
}
