import type { Job } from 'bullmq';
import type { AttemptResult } from '../../attempt/job';
import type { RunNews } from '../../engine/live';
import type { Project } from '../../engine/project';
import { trustItems } from '../../engine/setup/trust-items';
import { openWorkshop, type OpenWorkshop } from '../../engine/workshop';
import { explain, InputError, ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase, verbatim } from '../../i18n/phrase';
import type { Fault } from '../../journal/records';
import { pauseMessage } from '../../review/period';
import type { ProjectSettings } from '../../settings/project';
import { vaultCommands } from '../../skills/library';
import { commitsOf, mailboxOf, type Answer, type Assignment, type Work } from '../protocol';
import { distrust, signIn, signOut, type Member } from '../roster';
import type { Server } from '../server';
import { attemptHere } from './attempt-here';
import { obtainCommits } from './commits';
import { Rests } from './rest';
import { Uplink } from './uplink';

/** What a worker does with each job, from its start until it is stopped or finds that it cannot work. */
export class Shift {
  readonly ending = new AbortController();
  /** Why this machine cannot work. */
  failure?: ReinsError;
  attempts = 0;
  readonly rests = new Rests();
  /** By the settings that they were opened with, which come with each job. */
  private readonly workshops = new Map<string, Promise<OpenWorkshop>>();

  constructor(
    private readonly project: Project,
    private readonly server: Server,
    private readonly member: Member,
    private readonly tell: (news: RunNews) => void,
  ) {}

  async take({ name: id, data: { mailbox, work } }: Job<Assignment>, leaseLost: AbortSignal): Promise<Answer> {
    const uplink = new Uplink(this.server.redis, mailboxOf(mailbox), id, [leaseLost, this.ending.signal]);
    const task = work.kind === 'attempt' ? work.job.task.id : undefined;
    const lost = phrase('The lease is lost, so the work here stops.', '租约已失效，这里的工作停止。');
    leaseLost.addEventListener('abort', () => this.tell({ kind: 'paused', task, message: lost }));
    try {
      await uplink.open();
      return uplink.signal.aborted ? {} : await this.carryOut(work, uplink);
    } catch (error) {
      if (uplink.signal.aborted) return {};
      throw error;
    } finally {
      await uplink.close();
    }
  }

  async signIn(): Promise<void> {
    if (!this.ending.signal.aborted) await signIn(this.server, { ...this.member, rest: this.rests.current });
  }

  async close(): Promise<void> {
    for (const workshop of this.workshops.values()) await (await workshop).close();
  }

  private async carryOut(work: Work, uplink: Uplink): Promise<Answer> {
    const { settings } = work.kind === 'attempt' ? work.job : work;
    const needed = trustItems(settings, work.kind === 'attempt' ? vaultCommands(work.job.notes) : []);
    const untrusted = distrust(this.member, needed);
    if (untrusted) return this.leave(new InputError(untrusted));
    try {
      await obtainCommits(this.project.repository, uplink, commitsOf(work));
    } catch (error) {
      if (error instanceof ReinsError) return this.leave(error);
      throw error;
    }
    const { signal } = uplink;
    signal.throwIfAborted();
    const workshop = await this.workshopFor(settings);
    if (work.kind === 'gates') {
      this.tell({ kind: 'info', message: phrase('Running the gates for a landing.', '正在为合入运行门禁。') });
      return { gates: await workshop.gatekeeper.run(work.commit, { ...work.options, signal }) };
    }

    const { id: task, title } = work.job.task;
    this.attempts += 1;
    this.tell({ kind: 'started', task, message: verbatim(title) });
    uplink.report({ task, event: { type: 'transcript', text: `On the worker ${this.member.name}.` } });
    const answer = await attemptHere(workshop, work.job, uplink);
    const { outcome } = answer.result;
    this.tell({ kind: 'info', task, message: phrase(`ended: ${outcome.kind}`, `已结束：${outcome.kind}`) });
    if (outcome.kind === 'fault') return { ...answer, ...(await this.afterFault(outcome.fault, answer.result)) };
    if (outcome.kind !== 'interrupted') this.rests.answered();
    return answer;
  }

  /** A fault of this worker's own back end is no reason for the others to stop. */
  private async afterFault(own: Fault, result: AttemptResult): Promise<Answer> {
    if (own.kind === 'fatal' && own.backEnd) return this.leave(new ReinsError(own.message));
    const { name } = this.member;
    const message = joinPhrases([phrase(`On the worker ${name}:`, `在 worker ${name} 上：`), own.message]);
    const fault = { ...own, message };
    if (!fault.backEnd) return { result: { ...result, outcome: { kind: 'fault', fault } } };

    const rest = this.rests.begin(fault);
    this.tell({ kind: 'paused', message: pauseMessage({ until: rest.resetsAt, message: own.message }) });
    await this.signIn();
    return { rest };
  }

  /** A worker that would fail every job takes no more, and so leaves them to the others. */
  private async leave(failure: ReinsError): Promise<Answer> {
    const { name } = this.member;
    this.failure ??= failure;
    this.ending.abort();
    await signOut(this.server, name);
    return { left: joinPhrases([phrase(`The worker ${name} has left.`, `worker ${name} 已退出。`), explain(failure)]) };
  }

  private workshopFor(settings: ProjectSettings): Promise<OpenWorkshop> {
    const key = JSON.stringify(settings);
    const workshop = this.workshops.get(key) ?? openWorkshop({ ...this.project, settings });
    this.workshops.set(key, workshop);
    return workshop;
  }
}
