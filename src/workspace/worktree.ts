import type { Phrase } from '../i18n/phrase';
import type { Change } from '../journal/records';
import type { Environment } from '../settings/device';

export interface CommandOptions {
  /** From the worktree's root. */
  readonly cwd?: string;
  /** Variables beside those that every command gets. */
  readonly env?: Environment;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

export interface CommandResult {
  /** Undefined where the command was ended from outside. */
  readonly exitCode?: number;
  readonly timedOut: boolean;
  /** Both streams, in order. Where the sandbox blocked something, a last line says what and how to allow it. */
  readonly output: string;
  /** That last line, for a person. */
  readonly blocked?: Phrase;
}

/** A checkout from a pool, set up and held by one user until it is released. */
export interface Worktree {
  readonly path: string;
  /** `REINS_SLOT`: no other worktree in use has the same. */
  readonly slot: number;
  /** For an agent program with a sandbox of its own: existing paths that it must not read, and one that it must not write. */
  readonly hidden: readonly string[];
  readonly gitCommonDir: string;
  /** Runs an argument list, or a shell command given as a string, in the sandbox. Its whole process tree ends with it. */
  run(command: string | readonly string[], options: CommandOptions): Promise<CommandResult>;
  /** All that the files hold now, as one commit on `base`; undefined where they do not differ from it. */
  snapshot(base: string): Promise<Change | undefined>;
  /** Makes the files those of a commit again, dropping all else but what `setup` made. */
  reset(commit: string): Promise<void>;
  /** Puts the files of that commit back as they were, and leaves what has been added beside them. */
  undoEdits(commit: string): Promise<void>;
  release(): Promise<void>;
}
