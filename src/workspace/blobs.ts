import { git, type GitPlace } from './git';

/** No source file is larger, and larger blobs are never held in memory. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** Git takes a file for binary where it has a zero byte this near its start. */
const BINARY_PROBE_BYTES = 8000;

/** Texts by blob id, through one git process. Binary, missing and oversized blobs are left out. */
export async function readBlobs(
  place: GitPlace,
  ids: Iterable<string>,
  maxBytes = MAX_TEXT_BYTES,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const input = [...new Set(ids)].map((id) => `${id}\n`).join('');
  if (input === '') return texts;
  const onStdout = batchReader(maxBytes, (id, content) => {
    if (!content.subarray(0, BINARY_PROBE_BYTES).includes(0)) texts.set(id, content.toString());
  });
  await git(place, ['cat-file', '--batch', '--buffer'], { input, onStdout });
  return texts;
}

/** Reads the stream of `ID TYPE SIZE\nCONTENT\n` records, wherever its chunks happen to end. */
function batchReader(maxBytes: number, onBlob: (id: string, content: Buffer) => void): (chunk: Buffer) => void {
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
        if (blob.size <= maxBytes) onBlob(blob.id, Buffer.concat(blob.parts, blob.size));
        blob = undefined;
      } else {
        const end = chunk.indexOf('\n', at);
        header += chunk.toString('latin1', at, end < 0 ? undefined : end);
        if (end < 0) return;
        const [id = '', , size] = header.split(' ');
        if (size) blob = { id, size: Number(size), unread: Number(size) + 1, parts: [] };
        header = '';
        at = end + 1;
      }
    }
  };
}
