import { chmod, lstat, readdir, realpath, rm } from 'node:fs/promises';
import path from 'node:path';

/** Whether a path is the folder or lies in it. Neither is looked up on disk. */
export function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** The path free of symlinks; undefined where it leads nowhere that we may go. */
export function resolved(file: string): Promise<string | undefined> {
  return realpath(file).catch(() => undefined);
}

/** Those of the paths that exist, free of symlinks and repeats. */
export async function allResolved(files: readonly (string | undefined)[]): Promise<string[]> {
  const absolute = files.filter((file): file is string => file !== undefined && path.isAbsolute(file));
  const found = await Promise.all([...new Set(absolute)].map(resolved));
  return [...new Set(found.filter((file) => file !== undefined))];
}

/** Removes a file or a folder, read-only parts too. A link or junction goes, and what it points at stays. */
export async function remove(target: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 2 };
  try {
    await rm(target, options);
  } catch {
    await unlock(target);
    await rm(target, options);
  }
}

async function unlock(target: string): Promise<void> {
  const entry = await lstat(target).catch(() => undefined);
  if (!entry?.isDirectory()) return;
  await chmod(target, 0o700);
  for (const name of await readdir(target)) await unlock(path.join(target, name));
}
