import type { Stats } from 'node:fs';
import { chmod, lstat, readdir, realpath, rename, rmdir, unlink } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';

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
export async function remove(target: string | Buffer): Promise<void> {
  const entry = await unlessMissing(lstat(target));
  if (!entry?.isDirectory()) return entry && unlink(target);
  await openUp(target, entry);
  // As bytes, since a name need not be UTF-8.
  const folder = Buffer.concat([Buffer.from(target), Buffer.from(path.sep)]);
  const names = await readdir(target, 'buffer');
  // Every branch has ended before this does. One that failed leaves the folder filled, which `rmdir` reports.
  await Promise.allSettled(names.map((name) => remove(Buffer.concat([folder, name]))));
  await rmdir(target);
}

/** Frees a folder's name. What cannot be removed, such as files that a container wrote as root, is moved aside. */
export function clearAway(folder: string): Promise<void> {
  return remove(folder).catch(() => rename(folder, `${folder}-stuck-${Date.now()}`));
}

/** Gives a folder's owner back the rights to list and change it. */
export async function openUp(folder: string | Buffer, { mode }: Stats): Promise<void> {
  if ((mode & 0o700) !== 0o700) await chmod(folder, 0o755);
}
