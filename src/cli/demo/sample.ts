import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import files from '#embedded/demo';
import { unlessMissing } from '../../common/missing';
import { InputError } from '../../i18n/errors';
import { phrase, type Language } from '../../i18n/phrase';
import type { Environment } from '../../settings/device';
import { git } from '../../workspace/git';

/** The folder that was asked for, which must be new or empty; or the first free `reins-demo` here. */
export async function demoFolder(given: string | undefined): Promise<string> {
  const isFree = async (folder: string): Promise<boolean> => !(await unlessMissing(readdir(folder)))?.length;
  for (let number = 1; ; number++) {
    const folder = path.resolve(given ?? (number === 1 ? 'reins-demo' : `reins-demo-${number}`));
    if (await isFree(folder)) return folder;
    if (given !== undefined) {
      throw new InputError(
        phrase(`${folder} is not empty.`, `${folder} 不是空的。`),
        phrase('Name a new folder.', '请指定一个新的文件夹。'),
      );
    }
  }
}

/** Makes the sample repository, with its vault in `docs/`. */
export async function createSample(root: string, language: Language, env: Environment): Promise<void> {
  const places = Object.entries({ 'project/': '', [`vault-${language}/`]: 'docs/' });
  for (const [name, text] of Object.entries(files)) {
    const [from, to] = places.find(([prefix]) => name.startsWith(prefix)) ?? [];
    if (from === undefined) continue;
    const file = path.join(root, to + name.slice(from.length));
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, text);
  }
  await writeFile(path.join(root, '.gitignore'), '.obsidian/\n');

  const place = { root, gitDir: path.join(root, '.git'), env };
  const config = { 'user.name': 'Reins demo', 'user.email': 'demo@localhost', 'commit.gpgSign': 'false' };
  await git(place, ['init', '--initial-branch=main']);
  for (const setting of Object.entries(config)) await git(place, ['config', ...setting]);
  await git(place, ['add', '--all']);
  await git(place, ['commit', '--message', 'Add up the items']);
}
