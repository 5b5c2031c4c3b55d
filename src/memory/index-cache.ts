import { randomUUID } from 'node:crypto';
import { mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import type { Terms } from './terms';

/** What is worked out once for a file, a note or a commit. `facts` is plain JSON. */
export interface Indexed<Facts> {
  readonly facts: Facts;
  readonly fields: readonly Terms[];
}

type Entry<Facts> = readonly [key: string, indexed: Indexed<Facts>];
type Header<Facts> = [key: string, facts: Facts, fieldSizes: number[]][];

/** Raise it whenever words or facts are worked out differently. */
const FORMAT = 8;
const ENTRIES_PER_SEGMENT = 1000;
const SPARE_SEGMENTS = 40;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

const caches = new Map<string, IndexCache<unknown>>();

/** The process's one cache of this name under a state folder. */
export function indexCache<Facts>(stateDir: string, name: string): IndexCache<Facts> {
  const folder = path.join(stateDir, 'index', `${name}-${FORMAT}`);
  if (!caches.has(folder)) caches.set(folder, new IndexCache(folder));
  return caches.get(folder) as IndexCache<Facts>;
}

/**
 * Entries under keys that name their content. New ones go to disk as a segment that never changes, so processes
 * share the folder without a lock, and a segment that is lost or damaged costs only the time to work it out again.
 */
export class IndexCache<Facts> {
  private entries?: Map<string, Indexed<Facts>>;
  private segments: string[] = [];
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** The entry for each of the keys now in use. `compute` is given those that are missing, and must give each back. */
  get(keys: readonly string[], compute: (missing: string[]) => Promise<Entry<Facts>[]>): Promise<Indexed<Facts>[]> {
    const result = this.turn.then(() => this.getInTurn(keys, compute));
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async getInTurn(
    keys: readonly string[],
    compute: (missing: string[]) => Promise<Entry<Facts>[]>,
  ): Promise<Indexed<Facts>[]> {
    const entries = (this.entries ??= await this.load());
    const missing = keys.filter((key) => !entries.has(key));
    for (const batch of batchesOf(missing)) {
      const computed = await compute(batch);
      for (const [key, indexed] of computed) entries.set(key, indexed);
      await this.store(computed);
    }
    const found = keys.map((key) => entries.get(key) as Indexed<Facts>);
    if (this.segments.length > keys.length / ENTRIES_PER_SEGMENT + SPARE_SEGMENTS) {
      await this.keepOnly(found.map((indexed, index) => [keys[index] as string, indexed]));
    }
    return found;
  }

  private async load(): Promise<Map<string, Indexed<Facts>>> {
    const entries = new Map<string, Indexed<Facts>>();
    this.segments = (await unlessMissing(readdir(this.folder))) ?? [];
    if (this.segments.length === 0) await this.removeEarlierFormats();
    for (const segment of this.segments) {
      const bytes = await unlessMissing(readFile(path.join(this.folder, segment)));
      for (const [key, indexed] of bytes ? decode<Facts>(bytes) : []) entries.set(key, indexed);
    }
    return entries;
  }

  private async removeEarlierFormats(): Promise<void> {
    const earlier = Array.from({ length: FORMAT }, (_, format) => this.folder.replace(/-\d+$/, `-${format}`));
    await Promise.allSettled(earlier.map((folder) => rm(folder, { recursive: true })));
  }

  private async store(entries: readonly Entry<Facts>[]): Promise<void> {
    const segment = randomUUID();
    this.segments.push(segment);
    try {
      await mkdir(this.folder, { recursive: true });
      await writeFile(path.join(this.folder, segment), encode(entries));
    } catch {
      // A full or read-only disk makes the next start slower, and must not fail this one.
    }
  }

  private async keepOnly(live: readonly Entry<Facts>[]): Promise<void> {
    const old = this.segments.splice(0);
    this.entries = new Map(live);
    for (const batch of batchesOf(live)) await this.store(batch);
    await Promise.allSettled(old.map((segment) => rm(path.join(this.folder, segment))));
  }
}

function batchesOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / ENTRIES_PER_SEGMENT) }, (_, index) =>
    items.slice(index * ENTRIES_PER_SEGMENT, (index + 1) * ENTRIES_PER_SEGMENT),
  );
}

/**
 * The number of words, all the fields' words, then the header as JSON: a segment that is cut short does not parse.
 * Every entry's first field comes before any second one, since a search is twice as fast over unbroken memory.
 */
function encode<Facts>(entries: readonly Entry<Facts>[]): Buffer {
  const header: Header<Facts> = entries.map(([key, { facts, fields }]) => [key, facts, fields.map((f) => f.length)]);
  const fieldCount = Math.max(...header.map(([, , sizes]) => sizes.length));
  const column = (at: number): Terms[] => entries.flatMap(([, indexed]) => indexed.fields.slice(at, at + 1));
  const fields = Array.from({ length: fieldCount }, (_, at) => column(at)).flat();
  const count = Uint32Array.of(fields.reduce((sum, field) => sum + field.length, 1));
  const words = [count, ...fields].map((field) => Buffer.from(field.buffer, field.byteOffset, field.byteLength));
  return Buffer.concat([...words, Buffer.from(JSON.stringify(header))]);
}

function decode<Facts>(bytes: Buffer): Entry<Facts>[] {
  try {
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / WORD_BYTES));
    const header = JSON.parse(bytes.toString('utf8', (words[0] ?? 0) * WORD_BYTES)) as Header<Facts>;
    const totals: number[] = [];
    for (const [, , sizes] of header) sizes.forEach((size, at) => (totals[at] = (totals[at] ?? 0) + size));
    const next = totals.map((_, at) => totals.slice(0, at).reduce((sum, total) => sum + total, 1));
    const take = (size: number, at: number): Terms => words.subarray(next[at], (next[at] = (next[at] ?? 0) + size));
    return header.map(([key, facts, sizes]) => [key, { facts, fields: sizes.map(take) }]);
  } catch {
    return [];
  }
}
