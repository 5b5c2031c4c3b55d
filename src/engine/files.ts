// Reins's own small files, which other processes read while they are written.
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { unlessMissing } from '../common/missing';

/** A reader sees the old text or the new, never a part. */
export async function writeWhole(file: string, text: string, { fsync = true } = {}): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFileAtomic(file, text, { fsync });
}

export async function readJson<Value>(file: string): Promise<Value | undefined> {
  const text = await unlessMissing(readFile(file, 'utf8'));
  return text ? (JSON.parse(text) as Value) : undefined;
}
