import type { ProjectSettings } from '../../settings/project';
import type { Worktree } from '../../workspace/worktree';
import type { ChangedLines } from './coverage';

/** A commit, checked out and ready for its gates. */
export interface Bench {
  readonly commit: string;
  readonly worktree: Worktree;
  readonly files: ReadonlySet<string>;
  /** Unset where there is no change whose coverage to measure. */
  readonly changedLines?: ChangedLines;
  readonly settings: ProjectSettings;
  /** The folder of the locks that serial gates take. */
  readonly locks: string;
  readonly signal: AbortSignal;
}
