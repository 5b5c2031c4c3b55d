// A record of all that `setup` made, by which to tell whether a later command altered it.
import type { Stats } from 'node:fs';
import { lstat, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { remove } from '../folders';
import type { Slot } from './slot';

/** By path from the checkout's root: a file's signature, or the names in a folder. */
export type Inventory = ReadonlyMap<string, string | readonly string[]>;

const BATCH = 256;

export async function takeInventory(slot: Slot, made: readonly string[]): Promise<void> {
  const entries: [string, string | string[]][] = [];
  const pending = [...made];
  const record = async (file: string): Promise<void> => {
    const full = path.join(slot.checkout.root, file);
    const stats = await unlessMissing(lstat(full));
    if (!stats) return;
    const names = stats.isDirectory() ? await readdir(full) : undefined;
    entries.push([file, names ?? signatureOf(stats)]);
    for (const name of names ?? []) pending.push(`${file}/${name}`);
  };
  while (pending.length > 0) await Promise.all(pending.splice(-BATCH).map(record));
  await writeFile(slot.inventory, JSON.stringify(entries));
}

export async function readInventory(slot: Slot): Promise<Inventory> {
  return new Map(JSON.parse(await readFile(slot.inventory, 'utf8')) as [string, string | string[]][]);
}

/**
 * Removes what was added among the things that `setup` made. False where one of them was altered or removed,
 * so that `setup` must run again. Only the suspects are looked at; without any list, everything is.
 */
export async function restoreInventory(slot: Slot, suspects?: readonly string[]): Promise<boolean> {
  const inventory = await readInventory(slot);
  const pending = [...(suspects ?? inventory.keys())].filter((file) => inventory.has(file));
  const restore = async (file: string): Promise<boolean> => {
    const full = path.join(slot.checkout.root, file);
    const recorded = inventory.get(file) ?? '';
    const stats = await lstat(full).catch(() => undefined);
    if (typeof recorded === 'string') return stats !== undefined && signatureOf(stats) === recorded;
    if (!stats?.isDirectory()) return false;
    const present = new Set(await readdir(full));
    const isWhole = recorded.every((name) => present.delete(name));
    if (isWhole) await Promise.all([...present].map((added) => remove(path.join(full, added))));
    return isWhole;
  };
  // A folder is checked before its contents, so that nothing is removed through a link that took its place.
  for (const level of byDepth(pending)) {
    while (level.length > 0) {
      if ((await Promise.all(level.splice(-BATCH).map(restore))).includes(false)) return false;
    }
  }
  return true;
}

function byDepth(files: readonly string[]): string[][] {
  const levels: string[][] = [];
  for (const file of files) (levels[file.split('/').length] ??= []).push(file);
  return levels.filter(Boolean);
}

/** No program can set the change time back. But it also moves when a package store links the file once more. */
export function signatureOf({ size, mode, mtimeMs, ctimeMs, nlink }: Stats): string {
  return `${size} ${mode} ${nlink > 1 ? mtimeMs : ctimeMs}`;
}
