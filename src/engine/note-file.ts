import { isUtf8 } from 'node:buffer';
import { mkdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { ReinsError, unlessMissing } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { withLock } from '../workspace/lock';
import type { Project } from './project';

/**
 * Edits or makes a note in one atomic step, through the host where it has the note open.
 * `edit` is given undefined for a note that does not exist yet. Nothing is written if it changes nothing.
 */
export function editNote(
  { docs, host, repository }: Project,
  pathFromDocs: string,
  edit: (text: string | undefined) => string,
): Promise<void> {
  const file = path.join(docs, pathFromDocs);
  return withLock(path.join(repository.stateDir, 'note-edit.lock'), async () => {
    const target = await unlessMissing(realpath(file));
    const bytes = target === undefined ? undefined : await readFile(target);
    // A cloned vault may hold a link to anything, such as a shell's start-up file.
    if (path.relative(docs, file).split(path.sep)[0] === '..' || !(target ?? file).endsWith('.md')) {
      throw new ReinsError(
        phrase(`${file} is not a note of this vault.`, `${file} 不是这个库里的笔记。`),
        phrase('If it is a link, remove it.', '如果它是链接，请删除它。'),
      );
    }
    if (bytes && !isUtf8(bytes)) {
      throw new ReinsError(
        phrase(`${file} is not UTF-8 text.`, `${file} 不是 UTF-8 文本。`),
        phrase('Save it as UTF-8.', '请把它另存为 UTF-8。'),
      );
    }
    if (bytes && (await host.editNote?.(file, edit))) return;

    const before = bytes?.toString();
    const after = edit(before);
    if (after === before) return;
    const { default: writeFileAtomic } = await import('write-file-atomic');
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, after);
  });
}
