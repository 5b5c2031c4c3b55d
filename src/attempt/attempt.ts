import type { AgentResult } from '../agents/agent';
import { phrase } from '../i18n/phrase';
import type { Change, Reason } from '../journal/records';
import type { Library } from '../skills/library';
import type { Skill } from '../skills/skill';
import type { Workflow } from '../skills/workflow';
import { maskSecretsIn } from '../syntax/secrets';
import { secretsAround } from '../workspace/change-secrets';
import { markRef } from '../workspace/changes';
import type { Repository } from '../workspace/repository';
import type { AttemptControl, AttemptJob, AttemptOutcome, Progress, StageRecord } from './job';
import { sendBackTo } from './progress';
import type { Workshop } from './workshop';

/** How a step ends: with the attempt's outcome, or with nothing, and then the workflow goes on. */
export type Step = AttemptOutcome | undefined;

/** One try at one task, by a workflow that has been chosen: the state that its stages share. */
export class Attempt {
  readonly repository: Repository;
  private secrets: readonly string[] = [];

  constructor(
    readonly workshop: Workshop,
    readonly job: AttemptJob,
    readonly control: AttemptControl,
    readonly library: Library,
    readonly workflow: Workflow,
    public progress: Progress,
  ) {
    this.repository = workshop.workspace.repository;
  }

  /** The commit that holds all the work so far. */
  get tip(): string {
    return this.progress.change?.commit ?? this.job.base;
  }

  /** The records of the finished stages, in order. */
  get records(): StageRecord[] {
    return this.progress.finished.flatMap((name) => this.progress.stages?.[name] ?? []);
  }

  update(changed: Partial<Progress>): void {
    this.progress = { ...this.progress, ...changed };
  }

  async learnSecrets(change: Change | undefined): Promise<void> {
    if (change) this.secrets = [...this.secrets, ...(await secretsAround(this.repository, change))];
  }

  /** Without secrets, among them those of every file that the work has touched in this attempt. */
  masked<Json>(value: Json): Json {
    return maskSecretsIn(value, this.secrets);
  }

  /** Gives the coordinator a point to resume from. */
  save(): void {
    this.control.emit({ type: 'progress', progress: this.progress });
  }

  addFiles(files: Readonly<Record<string, string>>): void {
    this.update({ files: { ...this.progress.files, ...files } });
  }

  record({ name, version }: Skill, record: Omit<StageRecord, 'version'>): void {
    this.update({ stages: { ...this.progress.stages, [name]: { version, ...record } } });
  }

  async finish(skill: Skill): Promise<void> {
    this.update({ finished: [...this.progress.finished, skill.name] });
    this.save();
    await this.mark(skill);
  }

  /** Keeps the work as this stage left it under `refs/reins/stages/`. */
  async mark(skill: Skill): Promise<void> {
    await markRef(this.repository, `stages/${this.job.id}/${skill.name}`, this.tip);
  }

  skip(skill: Skill, reason: Reason): void {
    this.record(skill, { skipped: reason.message });
    this.update({ finished: [...this.progress.finished, skill.name] });
    this.control.emit({ type: 'stage-skipped', skill: skill.name, reason });
  }

  /** Ends the attempt, and winds it back to the stage that must try again: by default, the change's author. */
  reject(reasons: readonly Reason[], stage = this.workflow.retryFrom): AttemptOutcome {
    if (stage) this.progress = sendBackTo(this.progress, stage);
    return { kind: 'rejected', reasons };
  }

  /** The outcome where a stage's conversation ended without a report. */
  stopped(skill: Skill, result: Exclude<AgentResult<unknown>, { kind: 'reported' }>): AttemptOutcome {
    if (result.kind === 'failed') {
      const { en, zh } = result.reason.message;
      const message = phrase(`${skill.name}: ${en}`, `${skill.name}：${zh}`);
      return this.reject([{ ...result.reason, message }], skill.name);
    }
    return result.kind === 'cancelled' ? { kind: 'interrupted' } : result;
  }
}
