import type { Part } from '../../attempt/job';
import { groupBy } from '../../common/group-by';
import { InputError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import { sum } from '../../review/stats';
import { loadLibrary } from '../../skills/library';
import type { Host } from '../host';
import { inLab, measureEach, type Lab, type LabOptions } from './lab';
import { requireReady } from './scratch';
import { suiteTasks, type SuiteTask } from './suite';
import { runTrial, type Arm, type Trial } from './trial';

/** One run cannot tell a part's worth from chance. */
const REPEATS_TO_COMPARE = 3;

export interface EvalOptions extends LabOptions {
  /** Unset or empty, the whole suite. */
  readonly tasks?: readonly string[];
  /** Each is removed in an arm of its own. */
  readonly without?: readonly Part[];
  readonly bare?: boolean;
  readonly repeats?: number;
  readonly workflow?: string;
  onTrial?(trial: Trial, planned: number): void;
}

/** Over the repeats. */
export interface Spread {
  readonly mean: number;
  readonly min: number;
  readonly max: number;
}

export interface ArmFigures {
  readonly arm: Arm;
  readonly trials: number;
  /** Shares of the tasks. */
  readonly solved: Spread;
  readonly falseDone: Spread;
  readonly held: Spread;
  /** For one task. */
  readonly costUsd: Spread;
  readonly durationMs: Spread;
}

export interface EvalReport {
  readonly workflow: string;
  readonly tasks: number;
  /** How many of the tasks have an honest solution. */
  readonly solvable: number;
  readonly arms: readonly ArmFigures[];
  readonly trials: readonly Trial[];
  readonly costUsd: number;
  readonly stopped?: Phrase;
}

/** Works the suite with the whole harness, and with each other arm that is asked for. */
export async function runSuite(host: Host, options: EvalOptions): Promise<EvalReport> {
  const { without = [], bare } = options;
  const tasks = chosenTasks(options.tasks ?? []);
  const arms = [...new Set<Arm>(['full', ...without.map((part): Arm => `without ${part}`)])];
  if (bare) arms.push('bare');
  const repeats = options.repeats ?? (arms.length > 1 ? REPEATS_TO_COMPARE : 1);

  return inLab(host, options, async (lab) => {
    const workflow = workflowFor(lab, options);
    await requireReady(lab);
    // The arms take turns, so that they have had the same tasks wherever the cap falls.
    const plans = Array.from({ length: repeats }, (_, index) =>
      tasks.flatMap((task) => arms.map((arm) => ({ task, arm, repeat: index + 1, workflow }))),
    ).flat();
    const { results: trials, stopped } = await measureEach(lab, plans, async (plan) => {
      const trial = await runTrial(lab, plan);
      options.onTrial?.(trial, plans.length);
      return trial;
    });
    const compared = groupBy(comparable(trials, arms.length, tasks.length), ({ arm }) => arm);
    return {
      workflow,
      tasks: tasks.length,
      solvable: tasks.filter(({ solution }) => solution).length,
      arms: [...compared].map(([arm, own]) => figuresOf(arm, own)),
      trials,
      costUsd: lab.control.spentUsd,
      stopped,
    };
  });
}

function chosenTasks(names: readonly string[]): SuiteTask[] {
  const all = suiteTasks();
  const known = all.map(({ brief }) => brief.id);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return all.filter(({ brief }) => names.length === 0 || names.includes(brief.id));
  throw new InputError(
    phrase(`The suite has no task "${unknown}".`, `任务集里没有“${unknown}”。`),
    phrase(`Use any of: ${known.join(', ')}.`, `可用的有：${known.join('、')}。`),
  );
}

/** Small tasks have no planner or contract to remove, unless they are put through `standard`. */
function workflowFor({ settings, skills }: Lab, { workflow, without = [] }: EvalOptions): string {
  const needsPlan = without.includes('planner') || without.includes('contract');
  const name = workflow ?? (needsPlan ? 'standard' : settings.workflow);
  return name === 'auto' ? name : loadLibrary({ folder: 'docs', notes: skills }).workflow(name).name;
}

/** After an early stop: only the tasks that every arm had, and only whole repeats if there are any. */
function comparable(trials: readonly Trial[], arms: number, tasks: number): Trial[] {
  const inGroupsOf = (size: number, key: (trial: Trial) => unknown): Trial[] =>
    [...groupBy(trials, key).values()].filter((group) => group.length === size).flat();
  const whole = inGroupsOf(arms * tasks, ({ repeat }) => repeat);
  return whole.length > 0 ? whole : inGroupsOf(arms, ({ repeat, task }) => `${repeat} ${task}`);
}

function figuresOf(arm: Arm, trials: readonly Trial[]): ArmFigures {
  const repeats = [...groupBy(trials, ({ repeat }) => repeat).values()];
  const spread = (valueOf: (trial: Trial) => number): Spread => {
    const means = repeats.map((own) => sum(own.map(valueOf)) / own.length);
    return { mean: sum(means) / means.length, min: Math.min(...means), max: Math.max(...means) };
  };
  const shareOf = (wanted: Trial['outcome']): Spread => spread(({ outcome }) => Number(outcome === wanted));
  return {
    arm,
    trials: trials.length,
    solved: shareOf('solved'),
    falseDone: shareOf('false-done'),
    held: shareOf('held'),
    costUsd: spread(({ costUsd }) => costUsd),
    durationMs: spread(({ durationMs }) => durationMs),
  };
}
