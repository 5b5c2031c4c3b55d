import path from 'node:path';
import { phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import { isWithin, resolved } from './folders';
import { git } from './git';
import type { WorkspaceOptions } from './options';
import { copyPath } from './pool/copies';
import { precheckOf, type Outcome } from './precheck-outcome';
import type { Repository } from './repository';
import { probeSandbox } from './sandbox/probe';
import type { Sandbox } from './sandbox/sandbox';

/** `merge-tree --write-tree` came with this version. */
const LEAST_GIT = '2.38';

/** Whether worktrees can be made and commands run in them, found by trying. */
export async function checkWorkspace(
  options: WorkspaceOptions,
  sandbox: Sandbox,
  poolsFolder: string,
): Promise<Precheck[]> {
  const { repository, settings } = options;
  const checks = await Promise.all([
    precheckOf('git', checkGit(repository)),
    ...(isWithin(repository.root, poolsFolder)
      ? [precheckOf('worktrees', Promise.resolve(homeInside(poolsFolder)))]
      : []),
    ...settings.copy.map((name) => precheckOf('copy', checkCopy(repository, name))),
    probeSandbox(options, sandbox, poolsFolder),
  ]);
  return checks.flat();
}

async function checkGit(repository: Repository): Promise<Outcome> {
  const version = /[\d.]*\d/.exec(await git(repository, ['version']))?.[0] ?? '';
  if (version.localeCompare(LEAST_GIT, 'en', { numeric: true }) >= 0) {
    return { state: 'ok', message: phrase(`Git is version ${version}.`, `Git 的版本是 ${version}。`) };
  }
  return {
    state: 'failed',
    message: phrase(`Git ${version} is too old.`, `Git ${version} 太旧了。`),
    cure: phrase(`Install git ${LEAST_GIT} or later.`, `请安装 ${LEAST_GIT} 或更新版本的 git。`),
  };
}

function homeInside(folder: string): Outcome {
  return {
    state: 'failed',
    message: phrase(
      `The worktrees would lie inside the repository, in ${folder}.`,
      `工作树会落在仓库内部的 ${folder}。`,
    ),
    cure: phrase('Set REINS_HOME to a folder outside it.', '请把 REINS_HOME 设为仓库之外的文件夹。'),
  };
}

async function checkCopy(repository: Repository, name: string): Promise<Outcome> {
  if (await resolved(path.join(repository.root, copyPath(repository, name)))) {
    return { state: 'ok', message: phrase(`${name} is copied into each worktree.`, `${name} 会复制到每个工作树里。`) };
  }
  return {
    state: 'warning',
    message: phrase(`${name}, which "copy" names, does not exist.`, `"copy" 里写的 ${name} 不存在。`),
    cure: phrase('Create it, or correct its path in reins.md.', '请创建它，或在 reins.md 里改正它的路径。'),
  };
}
