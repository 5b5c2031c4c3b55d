import { unlessMissing } from '../common/missing';
import { explain, ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { oneLine } from '../i18n/text';
import { REINS_IDENTITY } from '../workspace/changes';
import { git, gitFields, type GitPlace } from '../workspace/git';
import { rebasedBranch } from '../workspace/rebase';
import { findRepository, type Repository } from '../workspace/repository';
import { TASK_TRAILER } from './message';

/** The branch that changes land on. The user may commit to it, or switch away from it, at any moment. */
export class Branch {
  private readonly ref: string;
  private committing?: Promise<{ signs: boolean; hasIdentity: boolean }>;

  constructor(
    private readonly repository: Repository,
    readonly name: string,
    /** A signer may wait for a passphrase that nobody is there to type. */
    private readonly signingLimitMs = 30_000,
  ) {
    this.ref = `refs/heads/${name}`;
  }

  async tip(): Promise<string> {
    const tip = await git(this.repository, ['rev-parse', '--verify', `${this.ref}^{commit}`], { allowFailure: true });
    if (tip) return tip;
    throw new ReinsError(
      phrase(`There is no branch "${this.name}", or it has no commit.`, `分支“${this.name}”不存在，或还没有提交。`),
      phrase('Commit to it, or change "branch" in reins.md.', '请先提交一次，或修改 reins.md 里的 "branch"。'),
    );
  }

  /** A commit in the user's name, signed if they sign, and on no branch yet. */
  async commit(tree: string, parent: string, message: string): Promise<string> {
    const { signs, hasIdentity } = await (this.committing ??= this.readCommitConfig());
    const args = ['commit-tree', signs ? '--gpg-sign' : '--no-gpg-sign', '-p', parent, tree];
    const options = { input: message, timeoutMs: this.signingLimitMs, env: hasIdentity ? {} : REINS_IDENTITY };
    try {
      return await git(this.repository, args, options);
    } catch (error) {
      if (!signs) throw error;
      const { en, zh } = explain(error);
      throw new ReinsError(
        phrase(`Signing the commit failed: ${en}`, `提交签名失败：${zh}`),
        phrase('Unlock your signing key, then approve the task.', '请解锁签名密钥，然后批准该任务。'),
      );
    }
  }

  /** The paths with uncommitted work in the checkout that has the branch, if one does. */
  async uncommittedPaths(): Promise<Set<string>> {
    const checkout = await this.checkout();
    if (!checkout) return new Set();
    const entries = await gitFields(checkout, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']);
    return new Set(entries.map((entry) => entry.slice('XY '.length)));
  }

  /** Fast-forwards the branch, and its checkout with it. Throws, leaving both as they were, where git refuses. */
  async advance(from: string, to: string): Promise<void> {
    const checkout = await this.checkout();
    if (!checkout) return this.advanceRef(from, to);
    // A branch that was reset to an earlier commit would fast-forward too, and get back what the user dropped.
    await this.expectTip(from);
    const merge = [
      'merge',
      '--ff-only',
      '--no-overwrite-ignore',
      '--no-autostash',
      '--no-verify-signatures',
      '--quiet',
    ];
    await git(checkout, ['-c', `branch.${this.name}.mergeOptions=`, ...merge, to], { detached: true });
    if (!(await this.contains(to))) throw this.moved();
  }

  /** The last commit that another checkout shares with the branch. */
  forkPoint(checkout: GitPlace): Promise<string> {
    return git(checkout, ['merge-base', 'HEAD', this.ref]);
  }

  private async contains(commit: string): Promise<boolean> {
    const args = ['merge-base', '--is-ancestor', commit, this.ref];
    return (await git(this.repository, args, { allowFailure: true })) !== undefined;
  }

  /** The last commit that landed a task, after `since` if that is given, even if the user has rebased it. */
  async findLanding(id: string, since?: string): Promise<string | undefined> {
    const format = `--format=%H %(trailers:key=${TASK_TRAILER},valueonly,separator=%x2C)`;
    const commits = await gitFields(this.repository, [
      'log',
      '-z',
      '--no-show-signature',
      format,
      '--fixed-strings',
      `--grep=${TASK_TRAILER}: ${oneLine(id)}`,
      since ? `${since}..${this.ref}` : this.ref,
      '--',
    ]);
    return commits.find((line) => line.slice(line.indexOf(' ') + 1) === oneLine(id))?.split(' ')[0];
  }

  private async advanceRef(from: string, to: string): Promise<void> {
    if ((await rebasedBranch(this.repository)) === this.name) {
      throw new ReinsError(
        phrase(`"${this.name}" is being rebased.`, `“${this.name}”正在变基。`),
        phrase('Finish or abort the rebase, and the change lands.', '完成或放弃变基后，改动就会合入。'),
      );
    }
    await git(this.repository, ['update-ref', '-m', 'reins: land', this.ref, to, from], { detached: true });
    // The user may have switched to the branch just before it moved, which would leave our change staged in reverse.
    const checkout = await this.checkout();
    if (checkout) await git(checkout, ['read-tree', '-m', '-u', from, to], { allowFailure: true, detached: true });
  }

  private async checkout(): Promise<GitPlace | undefined> {
    if ((await currentBranch(this.repository)) === this.name) return this.repository;
    const root = await git(this.repository, ['for-each-ref', '--format=%(worktreepath)', this.ref]);
    return root ? unlessMissing(findRepository(root, this.repository.env)) : undefined;
  }

  private async expectTip(commit: string): Promise<void> {
    if ((await this.tip()) !== commit) throw this.moved();
  }

  private moved(): ReinsError {
    return new ReinsError(phrase(`"${this.name}" moved during the landing.`, `合入期间“${this.name}”发生了变动。`));
  }

  private async readCommitConfig(): Promise<{ signs: boolean; hasIdentity: boolean }> {
    const [signs, identity] = await Promise.all([
      git(this.repository, ['config', '--type=bool', 'commit.gpgSign'], { allowFailure: true }),
      git(this.repository, ['var', 'GIT_COMMITTER_IDENT'], { allowFailure: true }),
    ]);
    return { signs: signs === 'true', hasIdentity: identity !== undefined };
  }
}

/** Undefined where HEAD is detached. */
export function currentBranch(place: GitPlace): Promise<string | undefined> {
  return git(place, ['branch', '--show-current']).then((name) => name || undefined);
}
