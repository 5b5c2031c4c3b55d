import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Environment } from '../settings/device';

/** The user's checkout. All paths are absolute and free of symlinks. */
export interface Repository {
  readonly root: string;
  readonly gitDir: string;
  /** The git dir that all of the repository's worktrees share. */
  readonly commonDir: string;
  /** `reins/` in the common dir: the journal, the lock and inbox, hand-off files and caches. */
  readonly stateDir: string;
  /** The environment that git runs with. */
  readonly env: Environment;
}

/** The repository that holds a folder. It starts no process, since quick commands such as `list` call it too. */
export async function findRepository(folder: string, env: Environment): Promise<Repository> {
  for (let root = await realpath(folder); ; root = path.dirname(root)) {
    const gitDir = await gitDirOf(root);
    if (gitDir) {
      const common = await unlessMissing(readFile(path.join(gitDir, 'commondir'), 'utf8'));
      const commonDir = await realpath(path.resolve(gitDir, common?.trim() ?? '.'));
      return { root, gitDir, commonDir, stateDir: path.join(commonDir, 'reins'), env };
    }
    if (root === path.dirname(root)) {
      throw new InputError(
        phrase(`${folder} is not in a git repository.`, `${folder} 不在 git 仓库里。`),
        phrase('Go to your repository, or run "git init".', '请进入你的仓库，或运行 "git init"。'),
      );
    }
  }
}

async function gitDirOf(root: string): Promise<string | undefined> {
  const dotGit = path.join(root, '.git');
  const entry = await unlessMissing(stat(dotGit));
  if (!entry) return undefined;
  if (entry.isDirectory()) return realpath(dotGit);
  const pointer = await readFile(dotGit, 'utf8');
  return realpath(path.resolve(root, pointer.replace(/^gitdir:/, '').trim()));
}
