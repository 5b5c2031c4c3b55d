import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { unlessMissing } from '../../common/missing';
import { viewFile, type LineRange } from '../../context/file-view';
import { announce } from '../transcript';
import { resolveInside, resolveWritable } from './paths';
import { parseInput, TEXT, ToolError, type Tool } from './tool';

const LARGEST_FILE_MB = 16;

export const read: Tool = {
  description: 'Read a file. A large one gives its outline; then ask for lines, such as "120-180".',
  properties: { path: TEXT, lines: TEXT },
  required: ['path'],
  async use(input, { request, outputs }) {
    const { path: given, lines } = parseInput(z.object({ path: z.string(), lines: z.optional(z.unknown()) }), input);
    announce(request, 'read', given);
    const output = outputs.get(given);
    if (output !== undefined) return viewFile(given, output, rangeOf(lines) ?? { from: 1 });
    const { file, name } = await resolveInside(request.worktree.path, given);
    return viewFile(name, (await bytesOf(file, given)).toString(), rangeOf(lines));
  },
};

export const edit: Tool = {
  description: 'Replace the one exact match of old.',
  properties: { path: TEXT, old: TEXT, new: TEXT },
  required: ['path', 'old', 'new'],
  async use(input, { request }) {
    const change = parseInput(z.object({ path: z.string(), old: z.string(), new: z.string() }), input);
    announce(request, 'edit', change.path);
    const file = await resolveWritable(request.worktree.path, change.path, request.writePaths);
    await save(file, replaceOnce(await bytesOf(file, change.path), change.old, change.new));
    return 'Edited.';
  },
};

export const write: Tool = {
  description: 'Create or overwrite a file.',
  properties: { path: TEXT, text: TEXT },
  required: ['path', 'text'],
  async use(input, { request }) {
    const { path: given, text } = parseInput(z.object({ path: z.string(), text: z.string() }), input);
    announce(request, 'write', given);
    const file = await resolveWritable(request.worktree.path, given, request.writePaths);
    if ((await unlessMissing(stat(file)))?.isFile() === false) throw new ToolError(`${given} is not a file.`);
    await mkdir(path.dirname(file), { recursive: true });
    await save(file, text);
    return 'Written.';
  },
};

/** Models write a range as "10-40", [10, 40], {start: 10, end: 40} or just 10. */
function rangeOf(lines: unknown): LineRange | undefined {
  const [from, to] = (JSON.stringify(lines ?? '').match(/\d+/g) ?? []).map(Number);
  return from === undefined ? undefined : { from, to };
}

async function bytesOf(file: string, name: string): Promise<Buffer> {
  const entry = await unlessMissing(stat(file));
  if (!entry) throw new ToolError(`${name} does not exist.`);
  // Opening a named pipe would wait for ever.
  if (!entry.isFile()) throw new ToolError(`${name} is not a file.`);
  if (entry.size > LARGEST_FILE_MB * 1e6) throw new ToolError(`${name} is over ${LARGEST_FILE_MB} MB. Search it.`);
  return readFile(file);
}

/** On bytes, so that the rest of a file in another encoding stays as it is. */
function replaceOnce(bytes: Buffer, old: string, replacement: string): Buffer {
  if (old === '') throw new ToolError('old is empty. To create a file, use write.');
  // A model does not see line ends, so a CRLF file gets its own.
  const withCrLf = (text: string): string => text.replace(/\r?\n/g, '\r\n');
  const isCrLf = bytes.includes('\r\n') && bytes.includes(withCrLf(old));
  const [sought, added] = isCrLf ? [withCrLf(old), withCrLf(replacement)] : [old, replacement];

  const start = bytes.indexOf(sought);
  if (start < 0) throw new ToolError('old is not in the file. Read it, and copy the text exactly.');
  if (bytes.includes(sought, start + 1)) throw new ToolError('old matches more than once. Add lines around it.');
  const end = start + Buffer.byteLength(sought);
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(end)]);
}

/** A new file takes the old one's place, so a hard link (into pnpm's store, say) is not written through. */
function save(file: string, content: Buffer | string): Promise<void> {
  return writeFileAtomic(file, content, { fsync: false });
}
