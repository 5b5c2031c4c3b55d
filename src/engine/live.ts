import type { Phrase } from '../i18n/phrase';
import type { Host } from './host';

/** A run as it stands this moment. */
export interface LiveRun {
  readonly host: Host['kind'];
  readonly pid: number;
  readonly branch: string;
  readonly startedAt: string;
  readonly tasks: readonly LiveTask[];
  readonly landed: readonly string[];
  readonly waiting: readonly string[];
  readonly costUsd: number;
  /** What the run as a whole is doing or waiting for: prechecks, a limit's reset, its hours. */
  readonly state?: Phrase;
}

export interface LiveTask {
  readonly id: string;
  readonly title: string;
  readonly attempt: number;
  /** A skill's name, or `preparing`, `verifying` or `landing`. */
  readonly stage: string;
  readonly action?: string;
  readonly tokens: number;
  readonly costUsd: number;
  readonly startedAt: string;
}

/** Something worth a line in a log. */
export interface RunNews {
  readonly kind: 'started' | 'sent-back' | 'landed' | 'needs-person' | 'split' | 'paused' | 'info';
  readonly task?: string;
  readonly message: Phrase;
}
