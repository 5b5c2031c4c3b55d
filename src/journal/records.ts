// The values that the journal stores and that the layers above pass around. All are plain JSON.
import type { Phrase } from '../i18n/phrase';
import type { BackEnd, Tier } from '../settings/device';

/** `reject` goes back to the author; `hold` needs a person. */
export type Verdict = 'pass' | 'hold' | 'reject';

/** Why a task was sent back or waits. */
export interface Reason {
  readonly rule: string;
  /** Says what to do. */
  readonly message: Phrase;
  readonly file?: string;
  readonly line?: number;
  /** A command's failing output, or other text too long for the message. */
  readonly detail?: string;
}

/** What a rule found at one place in a change. A `note` is shown and decides nothing. */
export interface Finding extends Reason {
  readonly verdict: 'hold' | 'reject' | 'note';
  readonly file: string;
  readonly line: number;
}

/** A task's work as a single commit whose parent is `base`. */
export interface Change {
  readonly base: string;
  readonly commit: string;
  /** A hash of the edits alone, so it survives a clean rebase. */
  readonly patch: string;
  readonly files: readonly string[];
}

export interface GateResult {
  readonly name: string;
  /** `flaky` failed and then passed on the same tree; `skipped` covers none of the changed paths. */
  readonly outcome: 'passed' | 'failed' | 'flaky' | 'timed-out' | 'skipped';
  readonly durationMs: number;
  /** Cut down to the failures; empty for a pass. */
  readonly output: string;
  readonly cached?: boolean;
  /** From the gate's JUnit XML. */
  readonly tests?: { readonly run: number; readonly failed: readonly string[] };
  /** Of the changed lines, from the gate's coverage file. */
  readonly coverage?: { readonly covered: number; readonly total: number };
}

export interface EvaluatorFinding {
  readonly severity: 'P0' | 'P1' | 'P2' | 'P3';
  readonly file: string;
  readonly line: number;
  readonly quote: string;
  readonly problem: string;
  readonly fix: string;
  /** Whether Reins found the quoted text in the file. */
  readonly founded: boolean;
}

export interface Evaluation {
  readonly verdict: 'pass' | 'fail';
  readonly findings: readonly EvaluatorFinding[];
  readonly scores?: Readonly<Record<string, number>>;
  /** The scores, weighted by the rubric. It ranks, and never decides. */
  readonly score?: number;
  readonly criteria?: readonly { readonly criterion: string; readonly met: boolean; readonly evidence: string }[];
}

/** All that verification learned about a change. */
export interface Evidence {
  readonly findings: readonly Finding[];
  readonly gates: readonly GateResult[];
  readonly evaluation?: Evaluation;
}

export interface ReportedDecision {
  readonly title: string;
  readonly context: string;
  readonly decision: string;
  readonly consequences: string;
  /** The number or title of the ADR that this one replaces. */
  readonly supersedes?: string;
}

export interface ReportedPitfall {
  readonly title: string;
  readonly symptom: string;
  readonly cause: string;
  readonly fix: string;
  readonly files: readonly string[];
}

export interface Usage {
  /** Input that was neither read from the cache nor written to it. */
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
}

/** One paid call, or as much of one as a back end reports at a time. */
export interface ModelCall {
  readonly backEnd: BackEnd;
  readonly model: string;
  readonly billing: 'api' | 'subscription' | 'unmetered';
  readonly usage: Usage;
  /** Zero unless the billing is `api`. */
  readonly costUsd: number;
}

/** One run of one skill. */
export interface Stage {
  readonly skill: string;
  readonly version: string;
  readonly role: string;
  readonly tier: Tier;
}

/** How often one run of a skill used each tool. */
export interface StageActions {
  readonly stage: Stage;
  /** Unset for a back end that reports no calls. */
  model?: string;
  readonly uses: Record<string, number>;
}

export interface ContextItem {
  /** From the repository's root. */
  readonly path: string;
  readonly kind: string;
  readonly tokens: number;
  readonly why: Phrase;
}

/** A failure that is not the task's, and so spends no attempt. */
export interface Fault {
  /** `limit` passes with time, `outage` may pass by itself, and `fatal` needs a person: a bad key, no credit. */
  readonly kind: 'limit' | 'outage' | 'fatal';
  readonly message: Phrase;
  readonly backEnd?: BackEnd;
  /** When a limit resets, as an ISO time. */
  readonly resetsAt?: string;
}

/** What a precheck found, before any token is spent. A `warning` does not stop a run. */
export interface Precheck {
  readonly name: string;
  readonly state: 'ok' | 'warning' | 'failed';
  readonly message: Phrase;
  readonly cure?: Phrase;
  readonly detail?: string;
}

/** What has been said of a task's earlier work. */
export type Feedback =
  /** From verification, a failed landing, or a person (whose rule is `sent-back`). */
  | { readonly kind: 'rejection'; readonly reasons: readonly Reason[] }
  | { readonly kind: 'answer'; readonly question: string; readonly answer: string };

/** What a person can decide about a task. */
export type Action =
  'approve' | 'reject' | 'answer' | 'retry' | 'take' | 'submit' | 'cancel' | 'revert' | 'restore' | 'hand-over';

/** A row that a split asks for. */
export interface Subtask {
  readonly title: string;
  readonly description?: string;
  readonly acceptance?: string;
  readonly module?: string;
  readonly workflow?: string;
  readonly owner?: 'agent' | 'person';
  readonly dependsOn?: readonly string[];
}
