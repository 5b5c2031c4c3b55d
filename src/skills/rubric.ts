import * as z from 'zod/mini';
import { readFrontMatter, splitFrontMatter } from '../settings/front-matter';
import { listOf, name, text, version } from './fields';
import { EXPLORE } from './workflow';

export const EXAMPLES_HEADING = /^## Examples\s*$/m;

const weights = z._default(z.record(text, z.number().check(z.nonnegative())), {});

const frontMatter = z.strictObject({
  version,
  /** The workflows whose changes are scored; unset, all. */
  workflows: z.optional(listOf(name)),
  weights,
  /** Weights that replace those above in the `explore` workflow. */
  exploration: weights,
});

export interface Rubric extends z.output<typeof frontMatter> {
  /** What the scores mean. */
  readonly guidance: string;
  /** The judgements under `## Examples`, which apply even where nothing is scored. */
  readonly examples: string;
}

export type Weights = Readonly<Record<string, number>>;

export function readRubric(file: string, note: string): Rubric {
  const [guidance = '', ...examples] = splitFrontMatter(note).body.split(EXAMPLES_HEADING);
  return { ...readFrontMatter(file, note, frontMatter), guidance: guidance.trim(), examples: examples.join('').trim() };
}

/** What to score under a workflow, and how much each score counts; empty where the rubric does not apply. */
export function weightsFor(rubric: Rubric, workflow: string): Weights {
  if (rubric.workflows?.includes(workflow) === false) return {};
  const all = { ...rubric.weights, ...(workflow === EXPLORE ? rubric.exploration : {}) };
  return Object.fromEntries(Object.entries(all).filter(([, weight]) => weight > 0));
}

/** The weighted mean of those scores that were given and have a weight. */
export function weightedScore(scores: Readonly<Record<string, number>>, by: Weights): number | undefined {
  let sum = 0;
  let totalWeight = 0;
  for (const [dimension, weight] of Object.entries(by)) {
    const score = scores[dimension];
    if (score === undefined) continue;
    sum += score * weight;
    totalWeight += weight;
  }
  return totalWeight > 0 ? Math.round((sum / totalWeight) * 100) / 100 : undefined;
}
