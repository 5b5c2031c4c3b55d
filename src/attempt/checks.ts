import { phrase } from '../i18n/phrase';
import type { Change, Evaluation, Finding, GateResult } from '../journal/records';
import { EXPLORE } from '../skills/workflow';
import { isTestFile } from '../syntax/file-kinds';
import { judgeGates } from '../verify/gates/judge';
import { gateReasons } from '../verify/gates/reasons';
import { inspectChange, policyOf } from '../verify/inspections/inspect';
import { proveTests } from '../verify/proof';
import type { Attempt, Step } from './attempt';
import { isBugFix } from './choose-workflow';
import { approvedInterfaces, holdForManifests } from './holds';
import { updateLockFiles } from './lock-files';

/** Verification by code, cheapest first: inspections, gates, proof. It runs once for each commit. */
export class Checks {
  private passedCommit?: string;
  private findings: readonly Finding[] = [];
  private gates: readonly GateResult[] = [];

  constructor(private readonly attempt: Attempt) {}

  /** An outcome where the work must go back, or wait for a person, before it is worth a judge's time. */
  async run(): Promise<Step> {
    const { attempt } = this;
    if (this.passedCommit === attempt.tip) return undefined;
    attempt.control.emit({ type: 'verifying' });
    this.findings = [];
    this.gates = [];
    await updateLockFiles(attempt);
    const { change } = attempt.progress;
    const outcome = change ? await this.checkChange(change) : await this.checkNoChange();
    if (!outcome) this.passedCommit = attempt.tip;
    return outcome;
  }

  /** Writes what the checks and the finished judges found into the progress, with what a judge has just said. */
  gather(judged: readonly Finding[] = [], newEvaluation?: Evaluation): void {
    const { attempt } = this;
    const earlier = attempt.records.filter(({ findings }) => findings);
    const findings = [...this.findings, ...earlier.flatMap((record) => record.findings ?? []), ...judged];
    const evaluation = newEvaluation ?? (earlier.length > 0 ? attempt.progress.evidence?.evaluation : undefined);
    attempt.update({ evidence: attempt.masked({ findings, gates: this.gates, evaluation }) });
  }

  private async checkChange(change: Change): Promise<Step> {
    const { workshop, workflow, job, control } = this.attempt;
    const { gatekeeper } = workshop;
    const { signal } = control;
    const inspected = [...(await inspectAttempt(this.attempt, change)), ...this.missingRegressionTest(change)];
    if (workflow.name === EXPLORE) inspected.push(EXPLORATION);
    const early = this.note(inspected) ?? (await holdForManifests(this.attempt));
    if (early) return early;

    const run = await gatekeeper.run(change.commit, { base: change.base, changed: change.files, signal });
    this.gates = run.results;
    this.gather();
    if (!run.passed) return this.attempt.reject(gateReasons(run));

    const bugFix = workflow.regressionTest !== 'optional' || isBugFix(job.task);
    return (
      this.note(await judgeGates(gatekeeper, run, { change, task: job.task, signal })) ??
      this.note(await proveTests(gatekeeper, run, { change, bugFix, signal }))
    );
  }

  /** Only a task whose rows did the work, or whose workflow writes nothing, may end without a change. */
  private async checkNoChange(): Promise<Step> {
    const { workshop, workflow, job, control, progress } = this.attempt;
    if (!progress.splitAt) return this.note([workflow.retryFrom ? EMPTY_CHANGE : NOTHING_TO_VERIFY]);
    const run = await workshop.gatekeeper.run(job.base, { signal: control.signal });
    this.gates = run.results;
    this.gather();
    return run.passed ? undefined : this.attempt.reject(gateReasons(run));
  }

  private missingRegressionTest({ files }: Change): Finding[] {
    const isMissing = this.attempt.workflow.regressionTest === 'required' && !files.some(isTestFile);
    return isMissing ? [NO_REGRESSION_TEST] : [];
  }

  private note(findings: readonly Finding[]): Step {
    this.findings = [...this.findings, ...findings];
    this.gather();
    const faults = findings.filter(({ verdict }) => verdict === 'reject');
    return faults.length > 0 ? this.attempt.reject(faults) : undefined;
  }
}

/** The inspections, under the project's policy and with what this task has had approved. */
export async function inspectAttempt(attempt: Attempt, { base, commit }: Change): Promise<Finding[]> {
  const { job, repository } = attempt;
  if (job.without?.includes('inspections')) return [];
  const policy = policyOf(job.settings, {
    protectedPaths: job.protectedPaths,
    interfaces: approvedInterfaces(attempt),
  });
  return inspectChange({ repository, base, commit, policy });
}

const WHOLE_CHANGE = { file: '', line: 0 };

const EMPTY_CHANGE: Finding = {
  ...WHOLE_CHANGE,
  rule: 'empty-change',
  verdict: 'reject',
  message: phrase(
    'No file was changed. Do the task, or report "blocked" and say why nothing needs to change.',
    '没有任何文件被修改。请完成任务，或报告 "blocked" 并说明为何无需改动。',
  ),
};

const NOTHING_TO_VERIFY: Finding = {
  ...WHOLE_CHANGE,
  rule: 'no-change',
  verdict: 'hold',
  message: phrase(
    'This workflow changes no code, so nothing could be verified. Read its documents, and approve if the task is done.',
    '这个工作流不修改代码，因此无从验证。请阅读它产出的文档，确认任务完成后批准。',
  ),
};

const EXPLORATION: Finding = {
  ...WHOLE_CHANGE,
  rule: 'exploration',
  verdict: 'hold',
  message: phrase(
    'This is an idea of the agent, which nobody asked for. Approve it if you want it, or cancel it.',
    '这是 Agent 自己的想法，没有人要求过。想要就批准，否则取消。',
  ),
};

const NO_REGRESSION_TEST: Finding = {
  ...WHOLE_CHANGE,
  rule: 'unproven',
  verdict: 'reject',
  message: phrase(
    'The fix has no regression test. Add one, in a test file, that fails without the fix.',
    '这个修复没有回归测试。请在测试文件中添加一个去掉修复就会失败的测试。',
  ),
};
