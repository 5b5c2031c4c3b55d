// The seam between the coordinator and an attempt. All data here is plain JSON, so an attempt can run on any machine.
import type { AgentEvent } from '../agents/agent';
import type { TaskBrief } from '../context/brief';
import type { Language, Phrase } from '../i18n/phrase';
import type {
  Change,
  ContextItem,
  Evidence,
  Fault,
  Feedback,
  Finding,
  Reason,
  ReportedDecision,
  ReportedPitfall,
  Stage,
  Subtask,
} from '../journal/records';
import type { NoteSnapshot } from '../memory/snapshot';
import type { ProjectSettings } from '../settings/project';

/** The parts of the harness that `reins eval` can remove. A real run removes none. */
export const PARTS = ['planner', 'contract', 'memory', 'inspections', 'evaluator', 'context-reset'] as const;
export type Part = (typeof PARTS)[number];

export interface AttemptJob {
  /** Unique to this attempt, and safe in a ref or a file name. */
  readonly id: string;
  readonly task: TaskBrief;
  /** From 1. A retry goes up a tier. */
  readonly number: number;
  /** The branch's tip. Earlier work in `progress` is carried onto it, with conflict markers where it conflicts. */
  readonly base: string;
  /** Where the last attempt stopped; undefined for a fresh start. */
  readonly progress?: Progress;
  /** The progress of the task that this one was split from. Its spec and its approved design apply here too. */
  readonly parent?: Progress;
  /** What has been said of the earlier work, oldest first. */
  readonly feedback: readonly Feedback[];
  /** The `keys` of the holds that a person has lifted. */
  readonly approved: readonly string[];
  readonly settings: ProjectSettings;
  /** The vault's notes, its skills and workflows among them. */
  readonly notes: NoteSnapshot;
  /** Globs from the repository's root that no change may touch: the ledger, `reins.md`, skills, Obsidian's config. */
  readonly protectedPaths: readonly string[];
  /** The ledger's language, which reports are written in. */
  readonly language: Language;
  readonly without?: readonly Part[];
}

/** All that a task has produced so far. Handed to the next attempt, it resumes after the finished stages. */
export interface Progress {
  /** `auto` until one is chosen. */
  readonly workflow: string;
  /** Finished or skipped stages, by skill name. */
  readonly finished: readonly string[];
  /** What each stage left when it last ran, by skill name. */
  readonly stages?: Readonly<Record<string, StageRecord>>;
  /** Hand-off files, by name: `10-product-spec`. They hold an agent's text as it was written. */
  readonly files: Readonly<Record<string, string>>;
  readonly change?: Change;
  readonly evidence?: Evidence;
  readonly summary?: string;
  readonly decisions: readonly ReportedDecision[];
  readonly pitfalls: readonly ReportedPitfall[];
  /** The stage that tries again if the task is sent back from where it stands. */
  readonly returnTo?: string;
  /** The stage that the latest rejection is for. */
  readonly sentBackTo?: string;
  /** The commit in which an agent last altered the change. A rebase leaves this as it is. */
  readonly edition?: string;
  /** The patch that the finished judges saw. */
  readonly judgedPatch?: string;
  /** Files in which carrying the work onto a new base left conflict markers. */
  readonly conflicts?: readonly string[];
  /** Set while the change is a person's: whether it is an outline, for an agent to fill in. */
  readonly skeleton?: boolean;
  /** The keys that an approval also covers, since Reins updated the lock files of the approved change. */
  readonly extendedApprovals?: readonly string[];
  /** The interfaces that a design named and a person confirmed. */
  readonly approvedInterfaces?: readonly string[];
  /** The branch's tip when the task was split into rows that its workflow waits for. */
  readonly splitAt?: string;
}

export interface StageRecord {
  readonly version: string;
  readonly skipped?: Phrase;
  readonly summary?: string;
  readonly signals?: readonly string[];
  readonly interfaces?: readonly string[];
  /** The titles of its decisions. */
  readonly decisions?: readonly string[];
  /** A judge's. */
  readonly findings?: readonly Finding[];
  /** What it has against the work of the stage before it. */
  readonly objections?: readonly string[];
  /** How often it has asked or objected. */
  readonly rounds?: number;
}

export type AttemptEvent =
  | AgentEvent
  /** Should the attempt die, unsaved work is to be found at this path; with none, all of it is in the progress. */
  | { readonly type: 'worktree'; readonly path?: string }
  | { readonly type: 'stage-started'; readonly stage: Stage; readonly context: readonly ContextItem[] }
  | { readonly type: 'stage-skipped'; readonly skill: string; readonly reason: Reason }
  /** The writing is over and verification begins, so another task may take this one's place among the jobs. */
  | { readonly type: 'verifying' }
  /** A point to resume from. */
  | { readonly type: 'progress'; readonly progress: Progress };

export type AttemptOutcome =
  /** The workflow is finished. Its change, if it has one, is verified and may land. */
  | { readonly kind: 'passed' }
  /** The progress is wound back to the stage that must try again. */
  | { readonly kind: 'rejected'; readonly reasons: readonly Reason[] }
  | {
      readonly kind: 'held';
      readonly reasons: readonly Reason[];
      /** What an approval covers, such as this patch or this design. */
      readonly keys: readonly string[];
      /** After an approval: land the change as it is, or go on with the workflow. */
      readonly then: 'land' | 'resume';
    }
  | { readonly kind: 'asked'; readonly question: string }
  /** The task is to be done as these rows. With `resume`, its workflow goes on once they are done. */
  | { readonly kind: 'split'; readonly subtasks: readonly Subtask[]; readonly then: 'finish' | 'resume' }
  | { readonly kind: 'out-of-budget' }
  | { readonly kind: 'fault'; readonly fault: Fault }
  | { readonly kind: 'interrupted' };

export interface AttemptResult {
  readonly outcome: AttemptOutcome;
  /** Holds the work, however the attempt ended. Its commits are in the coordinator's repository. */
  readonly progress: Progress;
}

export interface AttemptControl {
  readonly signal: AbortSignal;
  /** The dollars that are left under the task's cap and the day's. */
  allowanceUsd(): number;
  /** Where the allowance is kept on another machine: brings it up to date. Never rejects. */
  readonly refreshAllowance?: () => Promise<void>;
  /** Never throws. */
  emit(event: AttemptEvent): void;
}
