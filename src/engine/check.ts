import path from 'node:path';
import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { Finding, Verdict } from '../journal/records';
import { readDeviceSettings } from '../settings/device';
import { warmUpFor } from '../syntax/tree-sitter';
import { emptyChange } from '../verify/inspections/rules/empty-change';
import { exists } from '../workspace/exists';
import { git } from '../workspace/git';
import { findRepository, type Repository } from '../workspace/repository';
import { withWorkingTreeStaged } from '../workspace/working-tree';
import { checkPolicy } from './check-policy';
import type { Host } from './host';
import { openProjectIfSetUp } from './project';

export interface CheckOptions {
  /** HEAD by default. */
  readonly base?: string;
  /** Takes all that `reins.md` relaxes or drops for this one check. */
  readonly trust?: boolean;
}

export interface CheckResult {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** What the reader should know of how the verdict came about. */
  readonly notes: readonly Phrase[];
}

const UNCHANGED = phrase('There is no change to inspect.', '没有可检查的改动。');

/** Inspects the working tree, untracked files too. It needs no settings, model or gate. */
export async function check(host: Host, { base = 'HEAD', trust = false }: CheckOptions = {}): Promise<CheckResult> {
  const { env } = await readDeviceSettings(host.env);
  // In a worktree from `take`, the project's repository is the main checkout.
  const repository = await findRepository(host.cwd, env);
  const onUnsaved = (paths: readonly string[]): void => void warmUpFor(paths).catch(() => undefined);
  return withWorkingTreeStaged(repository, { onUnsaved }, async (staging) => {
    const starting = startOf(repository, base);
    // The settings, the rules and the grammars load while git looks at the files.
    const [staged, start, { policy, notes }, { inspectChange, verdictOf }] = await Promise.all([
      staging,
      starting,
      Promise.all([openProjectIfSetUp(host), starting]).then(([project, commit]) =>
        checkPolicy({ host, repository, project, start: commit, trust }),
      ),
      import('../verify/inspections/inspect'),
    ]);
    const findings = await inspectChange({ repository: staged, base: start, policy });
    // Only an agent that says "done" owes a change. A person's tree may well be clean.
    if (findings.some(({ rule }) => rule === emptyChange.name)) {
      return { verdict: 'pass', findings: [], notes: [UNCHANGED] };
    }
    return { verdict: verdictOf(findings), findings, notes };
  });
}

/** Where HEAD parted from the base, so that what the base has gained since does not read as removed. */
async function startOf(repository: Repository, base: string): Promise<string> {
  const ask = (...args: string[]): Promise<string | undefined> =>
    git(repository, args, { allowFailure: true, input: '' });
  // In a merge that is under way, the tree already holds the other side.
  const merging = (await exists(path.join(repository.gitDir, 'MERGE_HEAD'))) ? ['MERGE_HEAD'] : [];
  const fork = await ask('merge-base', '--end-of-options', base, 'HEAD', ...merging);
  if (fork) return fork;
  const resolve = (type: string): Promise<string | undefined> =>
    ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{${type}}`);
  if ((await ask('rev-parse', '--is-shallow-repository')) === 'true' && (await resolve('commit'))) {
    throw new InputError(
      phrase(
        `This clone is too shallow to tell where HEAD left "${base}".`,
        `这个克隆的历史太浅，找不到 HEAD 与 "${base}" 的分叉点。`,
      ),
      phrase('Run "git fetch --unshallow".', '请运行 "git fetch --unshallow"。'),
    );
  }
  // Before the first commit, everything is new.
  const start =
    (await resolve('tree')) ?? (base === 'HEAD' ? await ask('hash-object', '-t', 'tree', '--stdin') : undefined);
  if (start) return start;
  throw new InputError(
    phrase(`"${base}" is no commit of this repository.`, `"${base}" 不是这个仓库里的提交。`),
    phrase(
      'Give a branch, a tag or a commit id. In CI, fetch it first.',
      '请给出分支、标签或提交号。在 CI 里请先 fetch。',
    ),
  );
}
