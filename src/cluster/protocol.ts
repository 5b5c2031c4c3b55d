// What crosses the queue. It is all plain JSON, and holds no key and no device setting.
import type { AttemptEvent, AttemptJob, AttemptResult } from '../attempt/job';
import type { Phrase } from '../i18n/phrase';
import type { Fault, Stage } from '../journal/records';
import type { ProjectSettings } from '../settings/project';
import type { GateRun } from '../verify/gates/gate-run';
import type { RunOptions } from '../verify/gates/gatekeeper';

/** Each kind has a queue of its own, so that a landing never waits behind an attempt. */
export type Work =
  | { readonly kind: 'attempt'; readonly job: AttemptJob }
  | {
      readonly kind: 'gates';
      readonly commit: string;
      readonly options: Omit<RunOptions, 'signal'>;
      readonly settings: ProjectSettings;
    };

/** A BullMQ job's data. A job is run at most once: whatever ends it early, the coordinator starts a new attempt. */
export interface Assignment {
  /** The coordinator's `Mailbox`. */
  readonly mailbox: string;
  readonly work: Work;
}

/** A BullMQ job's return value, which BullMQ accepts only from the holder of the lease. */
export interface Answer {
  readonly result?: AttemptResult;
  /** The result's change. */
  readonly bundle?: string;
  readonly gates?: GateRun;
  /** Why the worker can take no more work. */
  readonly left?: Phrase;
  /** Why it takes none for a while. */
  readonly rest?: Rest;
}

/** The fault that keeps a worker from taking attempts until `resetsAt`. */
export type Rest = Fault & { readonly resetsAt: string };

/** An event on its way to the coordinator. A call names its task and stage, since it counts even after its attempt. */
export interface Report {
  readonly job: string;
  readonly task: string;
  readonly stage?: Stage;
  readonly event: AttemptEvent;
  /** The change in a `progress`, unless an earlier report had it. */
  readonly bundle?: string;
}

/** The commits that a worker has asked for, or why it cannot have them. */
export interface Delivery {
  readonly bundle?: string;
  readonly problem?: Phrase;
}

/** The keys through which one coordinator and its workers talk while a job runs. */
export interface Mailbox {
  /** A stream of `Report`s. */
  readonly reports: string;
  /** A hash of the dollars that each job may still spend. A job that is not in it must stop. */
  readonly allowances: string;
  /** The id of the last report that the allowances take into account. */
  readonly counted: string;
  /** A hash of the jobs that wait for commits, each with those that its worker has. */
  readonly wants: string;
  delivery(job: string): string;
}

export function mailboxOf(name: string): Mailbox {
  return {
    reports: `${name}:reports`,
    allowances: `${name}:allowances`,
    counted: `${name}:counted`,
    wants: `${name}:wants`,
    delivery: (job) => `${name}:delivery:${job}`,
  };
}

/** The commits that a worker needs, with their history. The one nearest to the branch's tip is first. */
export function commitsOf(work: Work): string[] {
  const commits =
    work.kind === 'attempt'
      ? [work.job.base, work.job.progress?.change?.commit, work.job.progress?.splitAt]
      : [work.commit, work.options.base];
  return commits.filter((commit) => commit !== undefined);
}
