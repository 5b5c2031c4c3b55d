import { execFile } from 'node:child_process';
import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { clean, moveTo, patternOf, type Checkout } from '../checkout';
import { openUp, remove, resolved } from '../folders';
import { git } from '../git';
import { restoreInventory } from './inventory';
import type { Slot } from './slot';

/** Cargo's compiled crates, which it checks against their sources. Its programs and test files are not kept. */
const BUILD_CACHES = ['debug', 'release'].flatMap((profile) =>
  ['deps', 'build', 'incremental', '.fingerprint'].map((name) => `**/target/${profile}/${name}/`),
);
const IN_BUILD_CACHE = /(^|\/)target\/(debug|release)\/(deps|build|incremental|\.fingerprint)(\/|$)/;

/**
 * Puts a used checkout at a commit, with nothing else in it but build caches and what `setup` made.
 * False where what `setup` made is no longer as it was.
 */
export async function sweep(slot: Slot, made: readonly string[], commit: string): Promise<boolean> {
  const { checkout } = slot;
  const [touched, wasOverwritten] = await Promise.all([touchedPaths(slot), tracksAny(checkout, made)]);
  if (wasOverwritten) return false;
  const roots = new Set(made);
  const isMade = (file: string): boolean => file !== '.' && (roots.has(file) || isMade(path.posix.dirname(file)));

  const others = touched?.filter((file) => file !== '.git' && !isMade(file) && !IN_BUILD_CACHE.test(file)) ?? [];
  for (const file of others) await discard(path.join(checkout.root, file));
  const isThere = await Promise.all(made.map((file) => isInPlace(path.join(checkout.root, file))));
  if (isThere.includes(false)) return false;
  const suspects = touched?.filter(isMade);
  if (made.length > 0 && suspects?.length !== 0 && !(await restoreInventory(slot, suspects))) return false;

  await moveTo(checkout, commit);
  await clean(checkout, [...made.map(patternOf), ...BUILD_CACHES]);
  return true;
}

async function tracksAny(checkout: Checkout, paths: readonly string[]): Promise<boolean> {
  return paths.length > 0 && (await git(checkout, ['--literal-pathspecs', 'ls-files', '--', ...paths])) !== '';
}

/** All that changed since the stamp, parents first. `find` is ten times as fast as a walk of our own; Windows has none. */
async function touchedPaths({ checkout, stamp }: Slot): Promise<string[] | undefined> {
  if (process.platform === 'win32') return undefined;
  const options = { cwd: checkout.root, env: { PATH: `/usr/bin:/bin:${checkout.env.PATH}` }, maxBuffer: Infinity };
  const { stdout } = await promisify(execFile)('find', ['.', '-cnewer', stamp, '-print0'], options);
  return stdout
    .split('\0')
    .slice(0, -1)
    .map((file) => file.replace(/^\.\//, ''));
}

/** Git alone would overlook a `.git` in a tracked folder, a pipe, and changed permissions. */
async function discard(file: string): Promise<void> {
  const stats = await lstat(file).catch(() => undefined);
  if (!stats) return;
  if (!stats.isDirectory() || path.basename(file) === '.git') await remove(file);
  else await openUp(file, stats);
}

/** Whether it exists, with no link on the way to it. */
async function isInPlace(file: string): Promise<boolean> {
  const folder = path.dirname(file);
  return (await resolved(folder)) === folder && (await lstat(file).catch(() => undefined)) !== undefined;
}
