import type { Phrase } from '../i18n/phrase';
import type { Action, ContextItem, Feedback, ModelCall, Reason, Stage, StageActions, Subtask } from './records';

/** The version that every line of the journal carries. docs/formats.md describes the format. */
export const JOURNAL_VERSION = 1;

/** Where a task stands, as far as Reins has had a hand in it. */
export type Phase =
  /** Ready for its next attempt. */
  | { readonly kind: 'queued' }
  | { readonly kind: 'working'; readonly attempt: string; readonly base: string }
  /** Proven, and on its way to the branch. */
  | { readonly kind: 'verified' }
  /** Proven, but something in the user's checkout is in the way. */
  | { readonly kind: 'obstructed'; readonly reasons: readonly Reason[] }
  | {
      readonly kind: 'held';
      readonly reasons: readonly Reason[];
      /** What an approval covers. */
      readonly keys: readonly string[];
      /** Where an approval leads. */
      readonly next: Phase;
    }
  | { readonly kind: 'asked'; readonly question: string }
  /** Out of attempts or money. */
  | { readonly kind: 'failed'; readonly reasons: readonly Reason[] }
  | { readonly kind: 'taken'; readonly worktree: string }
  /** Its subtasks have yet to be written to the ledger. */
  | { readonly kind: 'splitting'; readonly subtasks: readonly Subtask[]; readonly then: 'finish' | 'resume' }
  | { readonly kind: 'split'; readonly children: readonly string[]; readonly then: 'finish' | 'resume' }
  | {
      readonly kind: 'finished';
      /** A task that changed no code has none. */
      readonly commit?: string;
      readonly title: string;
      readonly summary: string;
      /** What verification found that stopped nothing, such as an evaluator's P2. */
      readonly remarks?: readonly Reason[];
      readonly attempts: number;
      readonly costUsd: number;
    };

/** A task's passage to another phase. Whichever event causes one carries it, so that both are one line. */
interface Transition {
  readonly task: string;
  readonly phase: Phase;
  /** For the next attempt. */
  readonly feedback?: Feedback;
}

export type EventBody =
  | (Transition & {
      readonly type: 'attempt-started';
      readonly title: string;
      readonly module?: string;
      readonly branch: string;
      /** The row's status and date cells, to be put back if nothing comes of the attempt. */
      readonly cells?: Readonly<Record<string, string>>;
    })
  /** The worktree that may hold unsaved work; unset once it holds none. */
  | { readonly type: 'worktree'; readonly task: string; readonly path?: string }
  | {
      readonly type: 'stage-started';
      readonly task: string;
      readonly stage: Stage;
      readonly context: readonly ContextItem[];
    }
  | { readonly type: 'stage-skipped'; readonly task: string; readonly skill: string; readonly reason: Reason }
  /** A call outside any task, such as one for `plan`, has none. */
  | { readonly type: 'call'; readonly task?: string; readonly stage?: Stage; readonly call: ModelCall }
  | (Transition & {
      readonly type: 'attempt-ended';
      readonly outcome: string;
      /** Whether it counts toward the task's attempts. */
      readonly spent: boolean;
      readonly actions?: readonly StageActions[];
      readonly score?: number;
    })
  /** Written before the branch moves from this commit. */
  | { readonly type: 'landing-started'; readonly tasks: readonly string[]; readonly from: string }
  | (Transition & { readonly type: 'landing-ended'; readonly spent: boolean })
  /** A passage that neither an attempt, a landing nor a person caused. */
  | (Transition & { readonly type: 'moved' })
  /** A person's decision. One about a row alone has no phase. */
  | (Partial<Transition> & {
      readonly type: 'decided';
      readonly task: string;
      readonly action: Action;
      readonly note?: string;
      /** The change that was judged. */
      readonly change?: { readonly base: string; readonly commit: string };
    })
  /** The ledger and the notes now show the task's phase. */
  | {
      readonly type: 'recorded';
      readonly task: string;
      readonly notes: readonly { readonly kind: 'adr' | 'pitfall'; readonly title: string; readonly path: string }[];
      /** The cell that Reins had set to running was to-do again before Reins set it back. */
      readonly displaced?: boolean;
    }
  /** A back end gets no work until then. */
  | { readonly type: 'paused'; readonly lane: string; readonly until: string; readonly message: Phrase }
  /** Something for the review that needs no decision. */
  | { readonly type: 'notice'; readonly kind: string; readonly task?: string; readonly message: Phrase };

/** `at` is an ISO time with the offset of the machine that wrote it. */
export type JournalEvent = EventBody & { readonly v: number; readonly at: string };

export type EventOf<Type extends EventBody['type']> = Extract<JournalEvent, { type: Type }>;
