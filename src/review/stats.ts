// The figures of `reins stats`. docs/measuring.md defines each.
import { groupBy } from '../common/group-by';
import { phrase, type Phrase } from '../i18n/phrase';
import { noSpend, PURPOSES, type Purpose, type Spend, type Tally, type TaskTally } from './stats-tally';

export { PURPOSES, type Purpose };

export const PURPOSE_NAMES: Record<Purpose, Phrase> = {
  context: phrase('Context', '上下文'),
  generation: phrase('Generation', '生成'),
  evaluation: phrase('Evaluation', '评估'),
  fixLoops: phrase('Fix loops', '返工'),
  docs: phrase('Docs', '文档'),
  other: phrase('Outside tasks', '任务之外'),
};

/** Rates are from 0 to 1. A figure is null where there is nothing to divide by. */
export interface Figures {
  readonly tried: number;
  readonly landed: number;
  /** Of the tasks tried, those that landed without ever being sent back. */
  readonly firstPassRate: number;
  /** Of the tasks tried, those that waited for a person, or in which one stepped in. */
  readonly interventionRate: number;
  readonly costUsd: number;
  readonly costPerLandedUsd: number | null;
  readonly timePerLandedMs: number | null;
  readonly reads: number;
  readonly writes: number;
  readonly cacheHitRate: number | null;
  /** The mean of the rubric's weighted scores. */
  readonly score: number | null;
  readonly tokens: Readonly<Record<Purpose, number>>;
}

/** Cost, tokens and cache hits are those of the group's own calls; the rest describes the tasks that it worked on. */
export interface Breakdown extends Figures {
  /** `generator v2`, a model or a module. */
  readonly name: string;
  /** The share of all the tasks tried that it covered. */
  readonly coverage: number;
}

export interface Stats extends Figures {
  /** Each has the group that covered most first. */
  readonly bySkill: readonly Breakdown[];
  readonly byModel: readonly Breakdown[];
  readonly byModule: readonly Breakdown[];
}

export function statsOf({ tasks, outsideTasks }: Tally): Stats {
  const all = [...tasks.values()];
  const inTasks = all.map(({ spend }) => spend);
  const overall = figuresOf(all, [...inTasks, outsideTasks]);
  const by = (accountsOf: (task: TaskTally) => Iterable<readonly [string, Spend]>): Breakdown[] =>
    breakdowns(all, accountsOf, overall.tried);
  return {
    ...overall,
    costPerLandedUsd: ratio(totalSpend(inTasks).costUsd, overall.landed),
    bySkill: by(({ skills }) => skills),
    byModel: by(({ models }) => models),
    byModule: by(({ module, spend }) => (module ? [[module, spend]] : [])),
  };
}

function breakdowns(
  tasks: readonly TaskTally[],
  accountsOf: (task: TaskTally) => Iterable<readonly [string, Spend]>,
  allTried: number,
): Breakdown[] {
  const all = tasks.flatMap((task) => Array.from(accountsOf(task), ([name, spend]) => ({ name, task, spend })));
  const groups = groupBy(all, ({ name }) => name);
  const rows = [...groups].map(([name, shares]) => {
    const spends = shares.map(({ spend }) => spend);
    const figures = figuresOf(
      shares.map(({ task }) => task),
      spends,
    );
    return { name, coverage: ratio(figures.tried, allTried) ?? 0, ...figures };
  });
  return rows.sort((a, b) => b.tried - a.tried || a.name.localeCompare(b.name));
}

function figuresOf(tasks: readonly TaskTally[], spends: readonly Spend[]): Figures {
  const tried = tasks.filter((task) => task.tried);
  const landed = tried.filter(({ finishedAt }) => finishedAt);
  const scores = tried.flatMap(({ score }) => score ?? []);
  const { costUsd, input, cacheRead, reads, writes, tokens } = totalSpend(spends);
  return {
    tried: tried.length,
    landed: landed.length,
    firstPassRate: ratio(landed.filter(({ setbacks }) => setbacks.length === 0).length, tried.length) ?? 0,
    interventionRate: ratio(tried.filter(({ neededPerson }) => neededPerson).length, tried.length) ?? 0,
    costUsd,
    costPerLandedUsd: ratio(costUsd, landed.length),
    timePerLandedMs: ratio(sum(tasks.map(({ workMs }) => workMs)), landed.length),
    reads,
    writes,
    cacheHitRate: ratio(cacheRead, input),
    score: ratio(sum(scores), scores.length),
    tokens,
  };
}

function totalSpend(spends: readonly Spend[]): Spend {
  const total = noSpend();
  for (const spend of spends) {
    for (const field of ['costUsd', 'input', 'cacheRead', 'reads', 'writes'] as const) total[field] += spend[field];
    for (const purpose of PURPOSES) total.tokens[purpose] += spend.tokens[purpose];
  }
  return total;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}
