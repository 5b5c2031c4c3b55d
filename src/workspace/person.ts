// The worktrees that people take. Unlike a pool's, git lists them, so that it keeps the commits made there.
import { createHash } from 'node:crypto';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { explain } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { Change } from '../journal/records';
import { changeOfTree } from './changes';
import { checkoutAt, checkOut, patternOf, type Checkout } from './checkout';
import { remove, resolved } from './folders';
import { git, gitFields, type GitPlace } from './git';
import { copyIn, copyPath } from './pool/copies';
import type { Provisions } from './pool/prepare';
import { findRepository } from './repository';
import { workingTree, writeTree } from './working-tree';

/** In a person's git dir: the tree that Reins last put there or took from there. */
const SAVED = 'reins-saved';
const REPORTED = 'reins-reported';

export class People {
  constructor(
    private readonly folder: string,
    private readonly provisions: Provisions,
  ) {}

  holds(worktree: string): boolean {
    return path.dirname(worktree) === this.folder;
  }

  pathOf(taskId: string): string {
    const plain = taskId.replace(/[^\w-]+/g, '-').slice(0, 40);
    const hash = createHash('sha256').update(taskId).digest('hex').slice(0, 6);
    return path.join(this.folder, plain === taskId ? plain : `task${plain}-${hash}`);
  }

  /** A task's worktree at a commit. One that has unsaved work is handed back as it is. */
  async open(taskId: string, commit: string): Promise<string> {
    const checkout = this.checkoutOf(this.pathOf(taskId));
    if (await this.hasUnsavedWork(checkout)) return checkout.root;
    await checkOut(checkout, commit);
    await copyIn(this.provisions.repository, this.provisions.copy, checkout.root);
    await this.markSaved(checkout, await writeTree(checkout, []));
    return checkout.root;
  }

  async salvage(worktree: string, base: string): Promise<Change | undefined> {
    const checkout = this.checkoutOf(worktree);
    if (!(await resolved(worktree))) return undefined;
    const tree = await this.currentTree(checkout);
    const change = await changeOfTree(checkout, tree, base);
    await this.markSaved(checkout, tree);
    return change;
  }

  /** Removes a worktree, unless it holds work that exists nowhere else; then it says so. */
  async drop(worktree: string): Promise<Phrase | undefined> {
    const checkout = this.checkoutOf(worktree);
    if (await this.hasUnsavedWork(checkout)) {
      return phrase(
        `The worktree ${worktree} is kept, because it or a repository inside it has unsaved work. Save that work, or delete the folder.`,
        `工作树 ${worktree} 已保留，因为它或它里面的仓库有未保存的工作。请保存这些工作，或删除该文件夹。`,
      );
    }
    await remove(worktree);
    await remove(checkout.gitDir);
    return undefined;
  }

  /** Drops the worktrees that were last handed over or taken back before this time. Tells of each that stays, once. */
  async dropOlderThan(timeMs: number): Promise<(Phrase | undefined)[]> {
    const notices: (Phrase | undefined)[] = [];
    for (const name of (await unlessMissing(readdir(this.folder))) ?? []) {
      const { root, gitDir } = this.checkoutOf(path.join(this.folder, name));
      const saved = await unlessMissing(stat(path.join(gitDir, SAVED)));
      if (!saved || saved.mtimeMs >= timeMs || (await resolved(path.join(gitDir, REPORTED)))) continue;
      await writeFile(path.join(gitDir, REPORTED), '');
      notices.push(await this.drop(root).catch(explain));
    }
    return notices;
  }

  private checkoutOf(worktree: string): Checkout {
    const { repository } = this.provisions;
    const gitDir = path.join(repository.commonDir, 'worktrees', `reins-${path.basename(worktree)}`);
    return checkoutAt(worktree, gitDir, repository);
  }

  private markSaved({ gitDir }: Checkout, tree: string): Promise<void> {
    return writeFile(path.join(gitDir, SAVED), tree);
  }

  private async currentTree(checkout: Checkout): Promise<string> {
    const { repository, copy } = this.provisions;
    const copied = copy.map((name) => patternOf(copyPath(repository, name)));
    return (await workingTree(checkout, { ignored: copied, maxBytes: Infinity })).id;
  }

  private async hasUnsavedWork(checkout: Checkout): Promise<boolean> {
    if (!(await resolved(checkout.root))) return false;
    const saved = await unlessMissing(readFile(path.join(checkout.gitDir, SAVED), 'utf8'));
    // With no record it was never handed over, unless the git dir is gone and we cannot tell.
    if (!saved) return !(await resolved(checkout.gitDir));
    return saved !== (await this.currentTree(checkout)) || (await innerRepositoriesHoldWork(checkout));
  }
}

/** Submodules and other repositories inside a checkout: edits, stashes and commits that no remote has. */
async function innerRepositoriesHoldWork(outer: GitPlace): Promise<boolean> {
  const listed = await gitFields(outer, ['ls-files', '-z', '--stage', '--others', '--exclude-standard']);
  const folders = listed.filter((entry) => entry.startsWith('160000 ') || entry.endsWith('/'));
  for (const root of folders.map((entry) => path.join(outer.root, entry.replace(/^160000 .*?\t/, '')))) {
    if (!(await resolved(path.join(root, '.git')))) continue;
    const inner = await findRepository(root, outer.env);
    if (await git(inner, ['status', '--porcelain'])) return true;
    if (await git(inner, ['rev-list', '--max-count=1', '--all', '--not', '--remotes', '--tags'])) return true;
    if (await innerRepositoriesHoldWork(inner)) return true;
  }
  return false;
}
