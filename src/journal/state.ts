import type { Phrase } from '../i18n/phrase';
import type { EventOf, JournalEvent, Phase } from './events';
import { FinishedTasks } from './finished-tasks';
import type { Feedback, Reason } from './records';
import { DAY_MS } from './time';

/** A task that Reins has begun and not finished recording. */
export interface TaskRecord {
  readonly id: string;
  phase: Phase;
  /** When the phase began. */
  since: string;
  /** Whether a person's decision began it. That overrides whatever the row's status says. */
  decided?: boolean;
  /** The rejection that began it, if one did. */
  sentBack?: readonly Reason[];
  /** Whether the ledger and the notes show the phase. */
  recorded: boolean;
  /** Failed attempts and dollars toward the task's caps. Only a person resets them. */
  failures: number;
  spentUsd: number;
  /** The same, never reset. */
  totalFailures: number;
  totalUsd: number;
  firstAt: string;
  feedback: Feedback[];
  approved: string[];
  /** Set for a task that a split made. */
  parent?: string;
  /** How often it has been split itself. */
  splits: number;
  /** The row's title and the branch, as the last attempt had them. */
  title?: string;
  branch?: string;
  cells?: Readonly<Record<string, string>>;
  /** A stash or a checkout took its running cell away, and may bring it back when no agent is at work. */
  displaced?: boolean;
  worktree?: string;
  /** The branch's tip when a landing began whose end is not known. */
  landingFrom?: string;
}

export interface Timed<Value> {
  readonly atMs: number;
  readonly value: Value;
}

/** All that the journal's events add up to. */
export interface JournalState {
  readonly open: Map<string, TaskRecord>;
  readonly finished: FinishedTasks;
  readonly pauses: Map<string, { readonly until: string; readonly message: Phrase }>;
  /** The last 24 hours, oldest first: dollars, the tasks of attempts, and the tasks that a subscription paid for. */
  readonly recent: { costs: Timed<number>[]; attempts: Timed<string>[]; subscription: Timed<string>[] };
  /** The landed commits that a person has undone. */
  readonly reverted: string[];
  /** The times of the first event and of the last. */
  firstAtMs?: number;
  lastAtMs?: number;
}

export function emptyState(): JournalState {
  const recent = { costs: [], attempts: [], subscription: [] };
  return { open: new Map(), finished: new FinishedTasks(), pauses: new Map(), recent, reverted: [] };
}

/** Folds one event into the state, in place. */
export function applyEvent(state: JournalState, event: JournalEvent): void {
  state.lastAtMs = Date.parse(event.at);
  state.firstAtMs ??= state.lastAtMs;
  switch (event.type) {
    case 'attempt-started':
      Object.assign(enter(state, event), { title: event.title, branch: event.branch, cells: event.cells });
      remember(state.recent.attempts, event.at, event.task);
      return;
    case 'worktree':
      recordOf(state, event.task, event.at).worktree = event.path;
      return;
    case 'call':
      return countCall(state, event);
    case 'attempt-ended':
    case 'landing-ended': {
      const record = enter(state, event);
      record.failures += Number(event.spent);
      record.totalFailures += Number(event.spent);
      return;
    }
    case 'landing-started':
      for (const task of event.tasks) recordOf(state, task, event.at).landingFrom ??= event.from;
      return;
    case 'moved':
      enter(state, event);
      return;
    case 'decided':
      return applyDecision(state, event);
    case 'recorded':
      return markRecorded(state, event);
    case 'paused':
      state.pauses.set(event.lane, { until: event.until, message: event.message });
      return;
  }
}

/** The values of the last 24 hours. */
export function lastDay<Value>(entries: readonly Timed<Value>[], nowMs: number): Value[] {
  return entries.filter(({ atMs }) => atMs > nowMs - DAY_MS).map(({ value }) => value);
}

export function spentLastDay(state: JournalState, nowMs: number = Date.now()): number {
  return lastDay(state.recent.costs, nowMs).reduce((sum, cost) => sum + cost, 0);
}

function enter(
  state: JournalState,
  event: { task: string; at: string; phase: Phase; feedback?: Feedback },
): TaskRecord {
  const record = recordOf(state, event.task, event.at);
  state.finished.delete(event.task);
  Object.assign(record, { phase: event.phase, since: event.at, recorded: false });
  record.worktree = record.landingFrom = record.decided = undefined;
  record.sentBack = event.feedback?.kind === 'rejection' ? event.feedback.reasons : undefined;
  if (event.feedback) record.feedback.push(event.feedback);
  if (event.phase.kind === 'split') {
    record.splits += 1;
    for (const child of event.phase.children) recordOf(state, child, event.at).parent = event.task;
  }
  return record;
}

function recordOf(state: JournalState, id: string, at: string): TaskRecord {
  const known = state.open.get(id);
  if (known) return known;
  const counts = { failures: 0, spentUsd: 0, totalFailures: 0, totalUsd: 0, splits: 0 };
  const record: TaskRecord = {
    id,
    phase: { kind: 'queued' },
    since: at,
    firstAt: at,
    recorded: true,
    feedback: [],
    approved: [],
    ...counts,
  };
  state.open.set(id, record);
  return record;
}

function countCall(state: JournalState, { task, at, call }: EventOf<'call'>): void {
  if (call.costUsd > 0) remember(state.recent.costs, at, call.costUsd);
  if (task === undefined) return;
  if (call.billing === 'subscription' && !lastDay(state.recent.subscription, Date.parse(at)).includes(task)) {
    remember(state.recent.subscription, at, task);
  }
  const record = state.open.get(task);
  if (!record) return;
  record.spentUsd += call.costUsd;
  record.totalUsd += call.costUsd;
}

function applyDecision(state: JournalState, { task, at, action, phase, feedback }: EventOf<'decided'>): void {
  if (!phase) return;
  const undone = action === 'revert' && state.finished.get(task)?.commit;
  if (undone) state.reverted.push(undone);
  const before = state.open.get(task)?.phase;
  const record = enter(state, { task, at, phase, feedback });
  record.decided = true;
  if (action === 'approve' && before?.kind === 'held') record.approved.push(...before.keys);
  if (action === 'retry' || action === 'reject' || action === 'submit') record.failures = record.spentUsd = 0;
}

function markRecorded(state: JournalState, { task: id, displaced }: EventOf<'recorded'>): void {
  const record = state.open.get(id);
  if (!record) return;
  record.recorded = true;
  record.displaced ||= displaced;
  if (record.phase.kind !== 'finished') return;
  state.open.delete(id);
  const { branch, firstAt, since } = record;
  const { title, commit } = record.phase;
  state.finished.set(id, { title, commit, branch, firstAt, at: since });
}

function remember<Value>(entries: Timed<Value>[], at: string, value: Value): void {
  const atMs = Date.parse(at);
  while (entries[0] && entries[0].atMs <= atMs - DAY_MS) entries.shift();
  entries.push({ atMs, value });
}
