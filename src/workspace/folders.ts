import type { Stats } from 'node:fs';
import { chmod, lstat, readdir, realpath, rmdir, unlink } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../i18n/errors';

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

/**
 * Removes a file or a folder. A link or junction goes, and what it points at stays.
 * Unlike a recursive `rm`, it also gets through the read-only folders that Go and many tests leave.
 */
export async function remove(target: string): Promise<void> {
  const entry = await unlessMissing(lstat(target));
  if (!entry?.isDirectory()) return entry && unlink(target);
  await openUp(target, entry);
  await Promise.all((await readdir(target)).map((name) => remove(path.join(target, name))));
  await rmdir(target);
}

/** Gives a folder's owner back the rights to list and change it. */
export async function openUp(folder: string, { mode }: Stats): Promise<void> {
  if ((mode & 0o700) !== 0o700) await chmod(folder, 0o755);
}
