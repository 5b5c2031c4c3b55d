import type { Ledger } from '../../ledger/read';
import type { Task } from '../../ledger/task';
import { OPEN_STATUSES, waitOfRecord } from '../../review/waiting';
import { scheduleOf } from '../next';
import { refusalFor, refusalForAll, type Applicant, type Circumstances, type Refusal } from './admission';
import { ClosedRows } from './closed-rows';
import { FaultPolicy } from './faults';
import type { Occupancy } from './occupancy';
import { PrecheckError, Preflight } from './preflight';
import type { Session } from './session';
import { workOn } from './work';

export interface DispatchOptions {
  /** Only these tasks, whoever owns them, and the rows that they are split into. Empty, none; unset, all. */
  readonly ids?: readonly string[];
  /** Agents writing at once. Default: the project's; on a cluster, as many as its workers can run. */
  readonly jobs?: number;
  /** Go on waiting for rows to become ready. */
  readonly watch?: boolean;
  /** One attempt at each named task, and no more. */
  readonly once?: boolean;
}

/** Verification takes no job's place. It may lag this many tasks per job behind before it holds up new starts. */
const TASKS_PER_JOB = 3;

/** Starts the tasks that are ready, as far as the jobs, the caps and the prechecks allow. */
export class Dispatcher {
  private readonly startedAt = new Date();
  private readonly active = new Map<string, Applicant>();
  private readonly writing = new Set<string>();
  /** Tasks that this run starts no more, unless a person decides on them. */
  private readonly setAside = new Set<string>();
  private readonly preflight: Preflight;
  private readonly faults: FaultPolicy;
  private readonly closedRows: ClosedRows;

  constructor(
    private readonly session: Session,
    private readonly occupancy: Occupancy,
    private readonly options: DispatchOptions,
    private readonly onFreeJob: () => void,
  ) {
    this.preflight = new Preflight(session);
    this.faults = new FaultPolicy(session);
    this.closedRows = new ClosedRows(session);
  }

  leaveAside(id: string): void {
    this.setAside.add(id);
  }

  takeBack(id: string): void {
    this.setAside.delete(id);
  }

  /** Gives what keeps a ready task from starting, where something other than a want of jobs does. */
  async startReady(ledger: Ledger): Promise<Refusal | PrecheckError | undefined> {
    this.pickUp(ledger);
    if (!this.hasRoom()) return undefined;
    const ready = this.readyTasks(ledger);
    if (ready.length === 0) return undefined;
    const capped = refusalForAll(this.circumstances(ledger));
    if (capped) return capped;
    const admitted = await this.preflight.admit(ready, this.occupancy.signal);
    if (admitted instanceof PrecheckError) return admitted;
    const closed = new Set(this.options.ids ? [] : await this.closedRows.among(admitted));

    let refusal = closed.size > 0 ? this.closedRows.refusalOf(closed) : undefined;
    for (const task of admitted) {
      if (!this.hasRoom() || this.occupancy.signal.aborted) break;
      if (!this.isFree(task) || closed.has(task)) continue;
      const circumstances = this.circumstances(ledger);
      const forAll = refusalForAll(circumstances);
      if (forAll) return forAll;
      const applicant = this.applicantFor(task);
      const own = refusalFor(applicant, circumstances);
      if (!own) this.start(task, applicant);
      else if (!refusal?.passes) refusal = own;
    }
    return refusal;
  }

  /** Attempts that an earlier coordinator left on a cluster. A decision does not wait for them. */
  private pickUp(ledger: Ledger): void {
    if (!this.session.cluster || this.options.once) return;
    for (const { id, phase } of this.session.journal.state.open.values()) {
      const task = phase.kind === 'working' && !this.occupancy.has(id) && ledger.find(id);
      if (task) this.start(task, this.applicantFor(task));
    }
  }

  private hasRoom(): boolean {
    const { project, cluster } = this.session;
    // With no worker in sight, one task is let through, and its precheck or its attempt says so.
    const staffed = cluster && Math.max(cluster.staff().jobs, 1);
    const jobs = staffed
      ? Math.min(staffed, this.options.jobs ?? staffed)
      : (this.options.jobs ?? project.settings.jobs);
    // A worker verifies in the place in which it wrote.
    const busy = cluster ? this.active : this.writing;
    return busy.size < jobs && this.occupancy.ids.length < jobs * TASKS_PER_JOB;
  }

  /** In dispatch order, but what has been begun comes first. */
  private readyTasks(ledger: Ledger): Task[] {
    const { state } = this.session.journal;
    const named = this.options.ids && this.withSubtasks(this.options.ids);
    if (named?.length === 0) return [];
    const { ready } = scheduleOf(ledger, state, named);
    const isBegun = ({ id }: Task): boolean => state.open.get(id)?.cells !== undefined;
    return [...ready.filter(isBegun), ...ready.filter((task) => !isBegun(task))].filter((task) => this.isFree(task));
  }

  private withSubtasks(ids: readonly string[]): string[] {
    if (this.options.once) return [...ids];
    const { open } = this.session.journal.state;
    return ids.flatMap((id) => {
      const phase = open.get(id)?.phase;
      return [id, ...(phase?.kind === 'split' ? this.withSubtasks(phase.children) : [])];
    });
  }

  /** The ledger that was read may be older than the journal, so the journal is asked again. */
  private isFree({ id }: Task): boolean {
    const { open, finished } = this.session.journal.state;
    if (this.occupancy.has(id) || this.setAside.has(id) || finished.has(id)) return false;
    const record = open.get(id);
    if (!record) return true;
    const { phase } = record;
    return record.recorded && (phase.kind === 'queued' || (phase.kind === 'split' && phase.then === 'resume'));
  }

  private start(task: Task, applicant: Applicant): void {
    const { id } = task;
    const onVerifying = (): void => {
      if (this.writing.delete(id)) this.onFreeJob();
    };
    this.active.set(id, applicant);
    this.writing.add(id);
    if (this.options.once) this.leaveAside(id);
    void this.occupancy.occupy(id, async (signal) => {
      try {
        const onCall = (): void => this.faults.answered(applicant.lane);
        const outcome = await workOn(this.session, task, { signal, onVerifying, onCall });
        if (outcome.kind === 'fault') this.faults.handle(applicant.lane, outcome.fault);
        else if (outcome.kind !== 'interrupted') onCall();
      } finally {
        this.active.delete(id);
        this.writing.delete(id);
      }
    });
  }

  private applicantFor({ id, backEnd }: Task): Applicant {
    const { workshop, cluster } = this.session;
    if (cluster) return { id, lane: 'cluster', onSubscription: cluster.staff().onSubscription };
    const { crew } = workshop;
    const onSubscription = ['generator', 'evaluator'].some((role) => crew.billingFor(role, backEnd) === 'subscription');
    return { id, lane: crew.backEndFor('generator', backEnd), onSubscription };
  }

  private circumstances(ledger: Ledger): Circumstances {
    const { journal, project } = this.session;
    const isOpen = (id: string): boolean => OPEN_STATUSES.includes(ledger.find(id)?.status ?? 'unknown');
    const held = [...journal.state.open.values()].filter((record) => waitOfRecord(record) && isOpen(record.id));
    return {
      state: journal.state,
      settings: project.settings,
      now: new Date(),
      runStartedAt: this.startedAt,
      watching: this.options.watch ?? false,
      held: held.length,
      active: [...this.active.values()],
    };
  }
}
