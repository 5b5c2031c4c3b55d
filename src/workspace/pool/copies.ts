import { cp, lstat, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { isWithin, resolved } from '../folders';
import type { Repository } from '../repository';

/** Copies the files and folders named in `copy` from the main checkout, and gives those that it copied. */
export async function copyIn(repository: Repository, names: readonly string[], worktree: string): Promise<string[]> {
  const copied: string[] = [];
  for (const name of names.map((given) => copyPath(repository, given))) {
    const source = await resolved(path.join(repository.root, name));
    const target = path.join(worktree, name);
    if (!source || !(await isVacant(target, worktree))) continue;
    await mkdir(path.dirname(target), { recursive: true });
    // A link would lead back into the main checkout.
    await cp(source, target, { recursive: true, dereference: true });
    copied.push(name);
  }
  return copied;
}

/** An entry of `copy` as a plain path from the repository's root. */
export function copyPath({ root }: Repository, name: string): string {
  const file = path.resolve(root, name.replaceAll('\\', '/'));
  const parts = path.relative(root, file).split(path.sep);
  if (isWithin(root, file) && file !== root && !parts.includes('.git')) return parts.join('/');
  throw new InputError(
    phrase(`"${name}" in "copy" is not a file of the project.`, `"copy" 里的 "${name}" 不是项目里的文件。`),
    phrase(
      "Give its path from the repository's root, such as .env.test.",
      '请写出它相对于仓库根目录的路径，例如 .env.test。',
    ),
  );
}

/** The commit under test may have a file of that name, or a link on the way that leads out of the worktree. */
async function isVacant(target: string, worktree: string): Promise<boolean> {
  for (let place = target; place !== worktree; place = path.dirname(place)) {
    const entry = await lstat(place).catch(() => undefined);
    if (entry && (place === target || !entry.isDirectory())) return false;
  }
  return true;
}
