import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { Branch, currentBranch } from '../landing/branch';
import type { Project } from './project';

/** Where changes land: the branch in the settings, else `otherwise`, else the one that is checked out. */
export async function targetBranch({ repository, settings }: Project, otherwise?: string): Promise<Branch> {
  const name = settings.branch ?? otherwise ?? (await currentBranch(repository));
  if (name) return new Branch(repository, name);
  throw new ReinsError(
    phrase('No branch is checked out, and reins.md names none.', '当前没有检出分支，reins.md 也没有指定分支。'),
    phrase('Switch to a branch, or set "branch" in reins.md.', '请切换到一个分支，或在 reins.md 里设置 "branch"。'),
  );
}
