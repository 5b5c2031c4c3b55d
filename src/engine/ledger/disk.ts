import { isUtf8 } from 'node:buffer';
import { access, constants, open, realpath, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { checkLimit } from '../../ledger/limits';

/** A note as it was read. The text keeps its byte order mark. */
export interface StoredNote {
  readonly bytes: Buffer;
  readonly text: string;
}

/** Undefined where the file does not exist; `known` itself where the bytes are the same. */
export async function readNote(file: string, known?: StoredNote): Promise<StoredNote | undefined> {
  const bytes = await readBytes(file);
  if (!bytes) return undefined;
  if (known?.bytes.equals(bytes)) return known;
  if (isUtf8(bytes)) return { bytes, text: bytes.toString() };
  throw new InputError(
    phrase(`${file} is not UTF-8 text.`, `${file} 不是 UTF-8 编码的文本。`),
    phrase('Save it with the encoding UTF-8.', '请以 UTF-8 编码另存。'),
  );
}

/**
 * Replaces a note in one step, keeping its mode and any symlink to it. Editors and sync tools take no lock, so at
 * the last moment it checks that the note is still as `before`, and gives undefined if not. `tag` names the temporary file.
 */
export async function replaceNote(
  file: string,
  before: StoredNote | undefined,
  text: string,
  tag: string,
): Promise<StoredNote | undefined> {
  const target = (await unlessMissing(realpath(file))) ?? file;
  const temporary = path.join(path.dirname(target), `.reins-${tag}.tmp`);
  const bytes = Buffer.from(text);
  try {
    await writeLike(target, temporary, bytes);
    const current = await readBytes(target);
    if (before ? !current?.equals(before.bytes) : current) return undefined;
    await rename(temporary, target);
    return { bytes, text };
  } catch (error) {
    if (!['EACCES', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      phrase(`${file} or its folder is read-only.`, `${file} 或它所在的文件夹是只读的。`),
      phrase('Make it writable.', '请改为可写。'),
    );
  } finally {
    await rm(temporary, { force: true });
  }
}

async function writeLike(model: string, file: string, bytes: Buffer): Promise<void> {
  const entry = await unlessMissing(stat(model));
  if (entry) await access(model, constants.W_OK);
  await rm(file, { force: true });
  const handle = await open(file, 'wx', entry?.mode);
  try {
    await handle.writeFile(bytes);
    if (entry && process.getuid?.() === 0) await handle.chown(entry.uid, entry.gid);
    if (entry) await handle.chmod(entry.mode);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

async function readBytes(file: string): Promise<Buffer | undefined> {
  const handle = await unlessMissing(open(file));
  if (!handle) return undefined;
  try {
    const entry = await handle.stat();
    if (!entry.isFile()) {
      throw new InputError(
        phrase(`${file} is not a file.`, `${file} 不是文件。`),
        phrase('Name a Markdown note.', '请指定一篇 Markdown 笔记。'),
      );
    }
    checkLimit('bytes', entry.size);
    return await handle.readFile();
  } finally {
    await handle.close();
  }
}
