// What hosts show of past and waiting work. All of it is plain JSON.
import type { Phrase } from '../i18n/phrase';
import type { Action, ContextItem, Evidence, Reason, Usage } from '../journal/records';

export type { Action };

export interface WaitingItem {
  readonly id: string;
  readonly title: string;
  /**
   * `held`: a change or a plan to confirm. `question`: the agent asks. `failed`: out of attempts or money.
   * `row`: marked for review in the ledger, with no change behind it. `reopened`: landed, but its cell says to-do.
   * `foreign`: marked running by someone else. `taken`: a person has its worktree.
   * `obstructed`: verified, but cannot land yet.
   */
  readonly kind: 'held' | 'question' | 'failed' | 'row' | 'reopened' | 'foreign' | 'taken' | 'obstructed';
  readonly reasons: readonly Reason[];
  /** How many open tasks wait for this one. */
  readonly blocks: number;
  /** What a person can do about it, the likeliest first. */
  readonly actions: readonly Action[];
  readonly costUsd: number;
}

export interface LandedItem {
  readonly id: string;
  readonly title: string;
  readonly commit: string;
  readonly at: string;
  readonly summary: string;
  /** What verification found that stopped nothing, such as an evaluator's P2. */
  readonly remarks: readonly Reason[];
  readonly costUsd: number;
  readonly attempts: number;
  readonly reverted: boolean;
}

export interface NoteItem {
  readonly kind: 'adr' | 'pitfall';
  readonly title: string;
  /** From the docs folder. */
  readonly path: string;
  readonly task: string;
}

export interface Notice {
  /** The note that it is about, from the docs folder. */
  readonly path?: string;
  readonly kind: string;
  readonly message: Phrase;
}

export interface Spending {
  readonly byHour: readonly { readonly hour: string; readonly costUsd: number }[];
  readonly byModel: readonly {
    readonly model: string;
    readonly billing: 'api' | 'subscription' | 'unmetered';
    readonly calls: number;
    readonly usage: Usage;
    readonly costUsd: number;
  }[];
  readonly last24HoursUsd: number;
  readonly dayCapUsd: number;
}

export interface Review {
  /** The period shown, as ISO times; `from` is unset where it reaches back to the first run. */
  readonly from?: string;
  readonly to: string;
  /** What needs a person now, whatever the period; what blocks most comes first. */
  readonly waiting: readonly WaitingItem[];
  readonly landed: readonly LandedItem[];
  readonly notes: readonly NoteItem[];
  /** Pauses, early stops, flaky gates, token spikes, stale notes, sync copies of the ledger. */
  readonly notices: readonly Notice[];
  readonly costUsd: number;
  readonly spending: Spending;
}

/** All that is known of one task's work. */
export interface TaskEvidence {
  readonly id: string;
  readonly summary?: string;
  /** Why it waits for a person, if it does. */
  readonly reasons: readonly Reason[];
  /** A unified diff, with secrets masked. */
  readonly diff?: string;
  readonly evidence?: Evidence;
  /** Hand-off files, by name. */
  readonly files: Readonly<Record<string, string>>;
  /** What each stage was shown. */
  readonly contexts: readonly { readonly skill: string; readonly items: readonly ContextItem[] }[];
  /** The size of each call's input, in order. */
  readonly tokenCurve: readonly number[];
  /** From the docs folder. */
  readonly summaryNote?: string;
}
