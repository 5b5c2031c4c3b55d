import path from 'node:path';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { checkOut, checkoutAt, type Checkout } from '../checkout';
import { remove, resolved } from '../folders';
import { GitError, gitFields } from '../git';
import { findRepository } from '../repository';

/**
 * Gives each submodule that the main checkout has initialised its files, from the objects that are there already.
 * They are plain files with no `.git`, so a pool's worktree never holds a submodule's unsaved commits.
 */
export async function fillSubmodules(checkout: Checkout, mainRoot: string): Promise<void> {
  if (!(await resolved(path.join(checkout.root, '.gitmodules')))) return;
  for (const entry of await gitFields(checkout, ['ls-files', '-z', '--stage'])) {
    const [, commit, folder] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    if (!commit || !folder || !(await resolved(path.join(mainRoot, folder, '.git')))) continue;
    const source = await findRepository(path.join(mainRoot, folder), checkout.env);
    const gitDir = path.join(checkout.gitDir, 'modules', encodeURIComponent(folder));
    const inner = checkoutAt(path.join(checkout.root, folder), gitDir, source);
    await checkOut(inner, commit).catch((error: unknown) => {
      throw error instanceof GitError ? notFetched(folder, error) : error;
    });
    await remove(path.join(inner.root, '.git'));
    await fillSubmodules(inner, source.root);
  }
}

function notFetched(folder: string, { problem }: GitError): ReinsError {
  return new ReinsError(
    phrase(`The submodule ${folder} cannot be checked out: ${problem.en}`, `无法检出子模块 ${folder}：${problem.zh}`),
    phrase(
      'Run "git submodule update --recursive" in your checkout.',
      '请在你的工作目录里运行 "git submodule update --recursive"。',
    ),
  );
}
