import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { Branch, currentBranch } from '../landing/branch';
import { git } from '../workspace/git';
import { rebasedBranch } from '../workspace/rebase';
import type { Project } from './project';

/** Where changes land: the branch in the settings, else the one that a change was made for, else the user's own. */
export async function targetBranch(project: Project, madeFor?: string): Promise<Branch> {
  const { repository } = project;
  const name =
    (await boundBranch(project, madeFor)) ?? (await currentBranch(repository)) ?? (await rebasedBranch(repository));
  if (name) return new Branch(repository, name);
  throw new ReinsError(
    phrase('No branch is checked out, and reins.md names none.', '当前没有检出分支，reins.md 也没有指定分支。'),
    phrase('Switch to a branch, or set "branch" in reins.md.', '请切换到一个分支，或在 reins.md 里设置 "branch"。'),
  );
}

/** The branch that a change must land on wherever the user is. One that was deleted or renamed binds nothing. */
export async function boundBranch({ repository, settings }: Project, madeFor?: string): Promise<string | undefined> {
  if (settings.branch || !madeFor) return settings.branch;
  const tip = await git(repository, ['rev-parse', '--verify', `refs/heads/${madeFor}`], { allowFailure: true });
  return tip && madeFor;
}
