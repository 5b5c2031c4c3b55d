import type { Phrase } from '../i18n/phrase';
import type { BackEnd, Tier } from '../settings/device';

export const STATUSES = ['todo', 'running', 'review', 'blocked', 'done', 'cancelled', 'deferred', 'unknown'] as const;

/** `review` means that the task waits for a person. */
export type Status = (typeof STATUSES)[number];

/** One row of the ledger. Text is as a reader sees it: no Markdown decoration, and `<br>` as a line break. */
export interface Task {
  /** As written. In a ledger without ids, the title stands in. */
  readonly id: string;
  readonly title: string;
  readonly status: Status;
  /** As written; empty where the cell is blank or there is no such column. */
  readonly owner: string;
  /** Whether an agent may take the row without being told to. */
  readonly forAgent: boolean;
  /** Set where the owner is Claude or Codex. */
  readonly backEnd?: BackEnd;
  /** Resolved ids. A dependency that names no task is kept as written. */
  readonly dependsOn: readonly string[];
  /** From 1. */
  readonly line: number;
  readonly module?: string;
  /** 0 is the most urgent. */
  readonly priority?: number;
  readonly description?: string;
  readonly acceptance?: string;
  readonly notes?: string;
  readonly workflow?: string;
  readonly tier?: Tier;
  /** The targets of the row's links to notes, as written. */
  readonly links: readonly string[];
}

export interface LedgerProblem {
  readonly line: number;
  readonly message: Phrase;
}

/** A row to add. Cells with no column are left out, except that text joins the title rather than be lost. */
export interface NewTask {
  readonly title: string;
  readonly description?: string;
  readonly acceptance?: string;
  readonly module?: string;
  readonly workflow?: string;
  /** Default: `todo`. */
  readonly status?: Status;
  /** Default: an agent, in the ledger's own spelling. */
  readonly owner?: 'agent' | 'person';
  /** Ids of existing tasks, or titles of tasks that are added along with this one. */
  readonly dependsOn?: readonly string[];
}
