import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { Finding, Verdict } from '../journal/records';
import { warmUpFor } from '../syntax/tree-sitter';
import { defaultPolicy, policyOf, type Policy } from '../verify/inspections/policy';
import { emptyChange } from '../verify/inspections/rules/empty-change';
import { git } from '../workspace/git';
import { findRepository, type Repository } from '../workspace/repository';
import { workingTree } from '../workspace/tree';
import type { Host } from './host';
import { openProjectIfSetUp, type Project } from './project';

export interface CheckOptions {
  /** HEAD by default. */
  readonly base?: string;
  /** Takes `relax` and a raised size limit from `reins.md` for this one check, as CI must. */
  readonly trust?: boolean;
}

export interface CheckResult {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** What the reader should know of how the verdict came about. */
  readonly notes: readonly Phrase[];
}

const UNCHANGED = phrase('There is no change to inspect.', '没有可检查的改动。');
const UNTRUSTED = phrase(
  'The relaxed rules or raised size limit in reins.md are not trusted on this device, so they were left out. Use --trust to apply them.',
  'reins.md 里放宽的规则或提高的行数上限尚未在本设备上受信任，因此没有生效。可用 --trust 启用。',
);

/** Inspects the working tree, untracked files too. It needs no settings, model or gate. */
export async function check(host: Host, { base = 'HEAD', trust = false }: CheckOptions = {}): Promise<CheckResult> {
  const project = await openProjectIfSetUp(host);
  // In a worktree from `take`, the project's repository is the main checkout.
  const repository = await findRepository(host.cwd, project?.device.env ?? host.env);
  // The rules and the grammars load while git looks at the files.
  const [tree, start, { policy, notes }, { inspectChange, verdictOf }] = await Promise.all([
    workingTree(repository, { onUnsaved: (paths) => void warmUpFor(paths).catch(() => undefined) }),
    startOf(repository, base),
    rulesFor(project, trust),
    import('../verify/inspections/inspect'),
  ]);
  const findings = await inspectChange({ repository, base: start, commit: tree.id, policy });
  // Only an agent that says "done" owes a change. A person's tree may well be clean.
  if (findings.some(({ rule }) => rule === emptyChange.name)) {
    return { verdict: 'pass', findings: [], notes: [UNCHANGED] };
  }
  return { verdict: verdictOf(findings), findings, notes };
}

/** The ledger and the notes are a person's to edit, and normally uncommitted, so they are no part of the change. */
async function rulesFor(project: Project | undefined, trust: boolean): Promise<{ policy: Policy; notes: Phrase[] }> {
  const defaults = defaultPolicy();
  if (!project) return { policy: { ...defaults, ignoredPaths: ['**/.obsidian'] }, notes: [] };
  const { notePaths } = await import('./vault-paths');
  const policy = policyOf(project.settings, { ignoredPaths: notePaths(project) });
  const isLaxer = Object.keys(policy.relax).length > 0 || policy.changedLines > defaults.changedLines;
  if (!isLaxer || trust) return { policy, notes: [] };
  const { trustRequest } = await import('./setup/trust');
  if ((await trustRequest(project)).trusted) return { policy, notes: [] };
  const changedLines = Math.min(policy.changedLines, defaults.changedLines);
  return { policy: { ...policy, relax: {}, changedLines }, notes: [UNTRUSTED] };
}

/** Where HEAD parted from the base, so that what the base has gained since does not read as removed. */
async function startOf(repository: Repository, base: string): Promise<string> {
  const ask = (...args: string[]): Promise<string | undefined> =>
    git(repository, args, { allowFailure: true, input: '' });
  const start =
    (await ask('merge-base', '--end-of-options', base, 'HEAD')) ??
    (await ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{tree}`)) ??
    // Before the first commit, everything is new.
    (base === 'HEAD' ? await ask('mktree') : undefined);
  if (start) return start;
  throw new InputError(
    phrase(`"${base}" is no commit of this repository.`, `"${base}" 不是这个仓库里的提交。`),
    phrase(
      'Give a branch, a tag or a commit id. In CI, fetch it first.',
      '请给出分支、标签或提交号。在 CI 里请先 fetch。',
    ),
  );
}
