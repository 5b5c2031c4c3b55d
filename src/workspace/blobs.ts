import { PassThrough } from 'node:stream';
import { git, type GitPlace } from './git';

/** No source file is larger, and larger blobs are never held in memory. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** Git takes a file for binary where it has a zero byte this near its start. */
const BINARY_PROBE_BYTES = 8000;

/** Texts by blob id, through one git process. `COMMIT:PATH` may be asked for too. Binary, missing and oversized blobs are left out. */
export async function readBlobs(
  place: GitPlace,
  ids: Iterable<string>,
  maxBytes = MAX_TEXT_BYTES,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const input = [...new Set(ids)].map((id) => `${id}\n`).join('');
  if (input === '') return texts;
  const onStdout = batchReader(maxBytes, (id, text) => {
    if (text !== undefined) texts.set(id, text);
  });
  await git(place, ['cat-file', '--batch', '--buffer'], { input, onStdout });
  return texts;
}

/** Gives a blob's text, or undefined where it is binary, missing or oversized. */
export type BlobReader = (id: string) => Promise<string | undefined>;

/** For work that learns only as it goes which blobs it needs. One git process serves it, and each blob is read once. */
export async function withBlobReader<T>(place: GitPlace, work: (read: BlobReader) => Promise<T>): Promise<T> {
  // Work that has failed may still ask for more.
  const input = new PassThrough().on('error', () => undefined);
  const texts = new Map<string, Promise<string | undefined>>();
  const waiting = new Map<string, (text: string | undefined) => void>();
  const ask: BlobReader = (id) => {
    input.write(`${id}\n`);
    return new Promise((resolve) => waiting.set(id, resolve));
  };
  const read: BlobReader = (id) => {
    const text = texts.get(id) ?? ask(id);
    texts.set(id, text);
    return text;
  };
  const onStdout = batchReader(MAX_TEXT_BYTES, (id, text) => waiting.get(id)?.(text));
  const [result] = await Promise.all([
    work(read).finally(() => input.end()),
    git(place, ['cat-file', '--batch'], { input, onStdout }),
  ]);
  return result;
}

/** Reads the stream of `ID TYPE SIZE\nCONTENT\n` records, wherever its chunks happen to end. */
function batchReader(maxBytes: number, onBlob: (id: string, text?: string) => void): (chunk: Buffer) => void {
  let header = '';
  let blob: { id: string; size: number; unread: number; parts: Buffer[] } | undefined;

  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (blob) {
        const part = chunk.subarray(at, at + blob.unread);
        at += part.length;
        blob.unread -= part.length;
        if (blob.size <= maxBytes) blob.parts.push(part);
        if (blob.unread > 0) return;
        onBlob(blob.id, blob.size <= maxBytes ? textOf(Buffer.concat(blob.parts, blob.size)) : undefined);
        blob = undefined;
      } else {
        const end = chunk.indexOf('\n', at);
        header += chunk.toString('latin1', at, end < 0 ? undefined : end);
        if (end < 0) return;
        const [, id = '', size] = /^(\S+)(?: \w+ (\d+)$)?/.exec(header) ?? [];
        if (size) blob = { id, size: Number(size), unread: Number(size) + 1, parts: [] };
        else onBlob(id);
        header = '';
        at = end + 1;
      }
    }
  };
}

function textOf(content: Buffer): string | undefined {
  return content.subarray(0, BINARY_PROBE_BYTES).includes(0) ? undefined : content.toString();
}
