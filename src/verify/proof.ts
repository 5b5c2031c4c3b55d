import { phrase } from '../i18n/phrase';
import type { Change, Finding } from '../journal/records';
import { isDocFile, isTestFile } from '../syntax/file-kinds';
import { commitTree } from '../workspace/changes';
import { git } from '../workspace/git';
import { isManifest } from '../workspace/manifests';
import type { Repository } from '../workspace/repository';
import { withScratchIndex } from '../workspace/scratch';
import { changedPaths, type ChangedPath } from '../workspace/tree';
import { isRed, type GateReport, type GateRun, type NamedGate } from './gates/gate-run';
import { runsTests } from './gates/gate-traits';
import type { Gatekeeper } from './gates/gatekeeper';

export interface Proof {
  readonly change: Change;
  /** A bug fix whose tests pass without it goes back. For other work, the evaluator and the review are told. */
  readonly bugFix: boolean;
  readonly signal: AbortSignal;
}

/** Where a change touches both source and tests, runs the tests once without the source. `run` is its green run. */
export async function proveTests(
  gatekeeper: Gatekeeper,
  run: GateRun,
  { change, bugFix, signal }: Proof,
): Promise<Finding[]> {
  const { repository } = gatekeeper.workspace;
  if (!change.files.some(isTestFile) || !change.files.some(isSource)) return [];
  const changed = await changedPaths(repository, change.base, change.commit);
  const test = changed.find(({ path, before, after }) => isTestFile(path) && after && after.blob !== before?.blob);
  const gates = testGates(gatekeeper.gates, run);
  if (!test || gates.length === 0) return [];

  const testsAlone = await without(
    changed.filter(({ path }) => isSource(path)),
    change,
    repository,
  );
  const reports = await gatekeeper.tryOnce({ base: change.base, commit: testsAlone }, gates, signal);
  if (reports.some((report) => failsMore(report, run))) return [];
  const message = bugFix
    ? phrase(
        'The tests also pass without the fix. Add a regression test that fails on the old code.',
        '去掉修复后测试仍然通过。请添加一个在旧代码上会失败的回归测试。',
      )
    : phrase(
        'The tests also pass without the change to the source, so they do not show that it does anything.',
        '去掉源码改动后测试仍然通过，因此测试不能证明这次改动起了作用。',
      );
  return [{ rule: 'unproven', verdict: bugFix ? 'reject' : 'note', file: test.path, line: 1, message }];
}

/** Manifests stay with the tests, which must not fail merely for want of a test library. */
function isSource(file: string): boolean {
  return !isTestFile(file) && !isDocFile(file) && !isManifest(file);
}

/** That a linter objects to the half change proves nothing about the tests. */
function testGates(gates: readonly NamedGate[], { results }: GateRun): NamedGate[] {
  const ran = gates.filter(({ name }) =>
    results.some((result) => result.name === name && result.outcome !== 'skipped'),
  );
  return ran.filter(runsTests);
}

/** A known failure that the source change fixes counts, though the gate accepts it. */
function failsMore(report: GateReport, { results }: GateRun): boolean {
  const stillFailing = results.find(({ name }) => name === report.name)?.known?.failing ?? [];
  return isRed(report) || (report.known?.failing.some((test) => !stillFailing.includes(test)) ?? false);
}

/** The change's commit with these paths as they were before. */
function without(undone: readonly ChangedPath[], change: Change, repository: Repository): Promise<string> {
  const removals = undone.flatMap(({ after }) => (after ? [`0 ${after.blob}\t${after.path}\0`] : []));
  const restorals = undone.flatMap(({ before }) => (before ? [`${before.mode} ${before.blob}\t${before.path}\0`] : []));
  return withScratchIndex(async (indexFile) => {
    const env = { GIT_INDEX_FILE: indexFile };
    await git(repository, ['read-tree', change.commit], { env });
    await git(repository, ['update-index', '-z', '--index-info'], { env, input: [...removals, ...restorals].join('') });
    return commitTree(repository, await git(repository, ['write-tree'], { env }), change.base);
  });
}
