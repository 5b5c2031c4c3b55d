import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { withLock } from '../../workspace/lock';
import { readNote, replaceNote } from '../ledger/disk';
import type { Project } from '../project';

/**
 * Edits or makes a note in one atomic step, through the host where it has the note open. `edit` is given undefined
 * for a note that does not exist yet, and is called again if someone saves the note meanwhile.
 */
export async function editNote(
  { docs, host, repository }: Project,
  pathFromDocs: string,
  edit: (text: string | undefined) => string,
): Promise<void> {
  const file = path.join(docs, pathFromDocs);
  const target = await unlessMissing(realpath(file));
  // A cloned vault may hold a link to anything, such as a shell's start-up file.
  if (path.relative(docs, file).split(path.sep)[0] === '..' || !(target ?? file).endsWith('.md')) {
    throw new ReinsError(
      phrase(`${file} is not a note of this vault.`, `${file} 不是这个库里的笔记。`),
      phrase('If it is a link, remove it.', '如果它是链接，请删除它。'),
    );
  }

  await withLock(path.join(repository.stateDir, 'note-edit.lock'), async () => {
    for (;;) {
      const before = await readNote(file);
      if (before && (await host.editNote?.(file, edit))) return;
      const after = edit(before?.text);
      if (after === before?.text) return;
      await mkdir(path.dirname(file), { recursive: true });
      if (await replaceNote(file, before, after, 'note')) return;
    }
  });
}
