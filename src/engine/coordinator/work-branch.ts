// Work that has not landed is kept on the branch `reins/ID`, where a person can look at it with ordinary git.
import { phrase, type Phrase } from '../../i18n/phrase';
import { taskKey } from '../../journal/task-key';
import { markRef, REINS_IDENTITY } from '../../workspace/changes';
import { git } from '../../workspace/git';
import type { Repository } from '../../workspace/repository';

export async function keepWork(repository: Repository, id: string, commit: string): Promise<void> {
  const moved =
    (await ownerOf(repository, id)) !== 'person' &&
    (await git(repository, ['branch', '--force', workBranch(id), commit], { allowFailure: true, detached: true }));
  if (typeof moved !== 'string') await markRef(repository, `work/${taskKey(id)}`, commit);
}

/** For work that has landed. A branch that a person has committed to, or has checked out, stays; of the first they are told. */
export async function dropWork(repository: Repository, id: string): Promise<Phrase | undefined> {
  const name = workBranch(id);
  const owner = await ownerOf(repository, id);
  if (owner === 'reins') await git(repository, ['branch', '-D', name], { allowFailure: true, detached: true });
  if (owner !== 'person') return undefined;
  return phrase(
    `${id} is done without your commits on the branch ${name}, which is kept. Cherry-pick those that you still want.`,
    `${id} 已完成，但不包含你在分支 ${name} 上的提交，该分支已保留。仍需要的提交请自行 cherry-pick。`,
  );
}

function workBranch(id: string): string {
  return `reins/${taskKey(id)}`;
}

async function ownerOf(repository: Repository, id: string): Promise<'reins' | 'person' | undefined> {
  const committer = await git(repository, [
    'for-each-ref',
    '--format=%(committeremail)',
    `refs/heads/${workBranch(id)}`,
  ]);
  if (committer === '') return undefined;
  return committer === `<${REINS_IDENTITY.GIT_COMMITTER_EMAIL}>` ? 'reins' : 'person';
}
