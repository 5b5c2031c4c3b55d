import { SetupError } from '../workspace/setup';
import type { Attempt } from './attempt';
import { extendApprovals, manifestsApproved } from './holds';

/**
 * An agent has no network, so it cannot bring a lock file up to date with the package that it declares.
 * Once the package is approved, `setup` does, and that becomes part of the change.
 */
export async function updateLockFiles(attempt: Attempt): Promise<void> {
  const { job, progress, workshop, control } = attempt;
  const { change, judgedPatch } = progress;
  if (!change || change.patch === judgedPatch || !job.settings.setup || !(await manifestsApproved(attempt))) return;
  try {
    const worktree = await workshop.workspace.forAgent(change.commit, { signal: control.signal });
    const updated = await worktree.snapshot(change.base).finally(() => worktree.release());
    if (!updated || updated.patch === change.patch) return;
    await extendApprovals(attempt, change, updated);
    attempt.update({ change: updated });
  } catch (error) {
    // The gates run next, and report a failed set-up with its output.
    if (!(error instanceof SetupError)) throw error;
  }
}
