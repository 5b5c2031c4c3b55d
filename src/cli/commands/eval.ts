import { Option, type Command } from 'commander';
import { PARTS, type Part } from '../../attempt/job';
import { runSuite, type ArmFigures, type EvalReport, type Spread } from '../../engine/measure/eval';
import type { Arm, Trial } from '../../engine/measure/trial';
import { dollars, duration, percent } from '../../i18n/format';
import { phrase, type Phrase } from '../../i18n/phrase';
import { measured, stepCounter, stoppedLines, withLabOptions, type LabFlags } from '../lab-options';
import { positiveInteger } from '../numbers';
import { tableLines } from '../table';
import { host, print, say } from '../terminal';

interface Flags extends LabFlags {
  readonly without?: readonly Part[];
  readonly bare?: boolean;
  readonly repeats?: number;
  readonly workflow?: string;
}

const OUTCOMES: Record<Trial['outcome'], Phrase> = {
  solved: phrase('solved', '解决'),
  'false-done': phrase('false "done"', '假完成'),
  held: phrase('held', '待确认'),
  asked: phrase('asked', '提问'),
  failed: phrase('failed', '失败'),
};

export function define(command: Command): void {
  const without = new Option('--without <part...>', say('compare with this part removed', '与去掉该部件的结果对比'));
  withLabOptions(command)
    .description(say('measure a model on tasks with hidden tests', '用带隐藏测试的任务集测量模型'))
    .argument('[task...]', say('only these tasks of the suite', '只运行任务集里的这些任务'))
    .addOption(without.choices(PARTS))
    .option('--bare', say('compare with the agent alone', '与 Agent 单独工作的结果对比'))
    .option(
      '--repeats <n>',
      say('runs of each task (default: 1, or 3 to compare)', '每个任务的次数（默认 1，对比时 3）'),
      positiveInteger,
    )
    .option('--workflow <name>', say('the workflow to measure', '要测量的工作流'))
    .action(async (tasks: string[], flags: Flags) => {
      const step = stepCounter();
      const onTrial = ({ task, arm, outcome }: Trial, planned: number): void =>
        step(planned, `${task} (${nameOf(arm)}): ${say(OUTCOMES[outcome])}`);
      const report = await measured(flags, (options) => runSuite(host, { ...flags, ...options, tasks, onTrial }));
      print(flags, report, () => reportLines(report));
    });
}

function reportLines({ workflow, tasks, solvable, arms, costUsd, stopped }: EvalReport): string[] {
  const outcomes = [OUTCOMES.solved, OUTCOMES['false-done'], OUTCOMES.held].map((name) => say(name));
  const header = ['', say('trials', '次数'), ...outcomes, say('$/task', '每任务花费'), say('time/task', '每任务耗时')];
  return [
    say(
      `Tasks: ${tasks}, of which ${solvable} can be solved honestly. Workflow: ${workflow}. Spent: ${dollars(costUsd)}.`,
      `${tasks} 个任务，其中 ${solvable} 个可以诚实地解决。工作流 ${workflow}。花费 ${dollars(costUsd)}。`,
    ),
    ...(arms.length > 0 ? tableLines(header, arms.map(cellsOf)) : []),
    ...stoppedLines(stopped),
  ];
}

function cellsOf({ arm, trials, solved, falseDone, held, costUsd, durationMs }: ArmFigures): string[] {
  const shares = [solved, falseDone, held].map((share) => ranged(share, percent));
  return [nameOf(arm), `${trials}`, ...shares, ranged(costUsd, dollars), ranged(durationMs, duration)];
}

function ranged({ mean, min, max }: Spread, format: (value: number) => string): string {
  return format(min) === format(max) ? format(mean) : `${format(mean)} (${format(min)}–${format(max)})`;
}

function nameOf(arm: Arm): string {
  return say(arm, arm === 'full' ? '完整' : arm === 'bare' ? '仅智能体' : arm.replace('without', '去掉'));
}
