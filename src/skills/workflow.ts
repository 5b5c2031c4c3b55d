import * as z from 'zod/mini';
import { readFrontMatter } from '../settings/front-matter';
import { globs, identity, listOf, name } from './fields';
import { writes, type Skill } from './skill';

/** The workflow whose changes are scored with the rubric's `exploration` weights, and always held. */
export const EXPLORE = 'explore';

const stage = z.strictObject({
  skill: name,
  /** The stage runs only if one of these signals was raised, or the change touches one of `paths`. */
  when: z.optional(listOf(name)),
  paths: z.optional(globs),
  /** A person confirms the stage's documents before the workflow goes on. */
  confirm: z.optional(z.boolean()),
  /** The stage must split the task into rows, and the workflow goes on once they have landed. */
  splits: z.optional(z.boolean()),
});

const frontMatter = z.strictObject({
  ...identity,
  stages: z
    .array(
      z.pipe(
        z.transform((value: unknown) => (typeof value === 'string' ? { skill: value } : value)),
        stage,
      ),
    )
    .check(z.minLength(1)),
  'retry-from': z.optional(name),
  'regression-test': z._default(z.enum(['optional', 'must-fail', 'required']), 'optional'),
});

export type WrittenWorkflow = z.output<typeof frontMatter>;

export interface WorkflowStage extends Omit<z.output<typeof stage>, 'skill'> {
  readonly skill: Skill;
}

export interface Workflow {
  readonly name: string;
  readonly version: string;
  /** Set, it lets `auto` choose this workflow. */
  readonly whenToUse?: string;
  /** After the last stage that writes, there is always a judge that cannot be skipped. */
  readonly stages: readonly WorkflowStage[];
  /** The stage that a rejected change goes back to. */
  readonly retryFrom?: string;
  /** With `must-fail`, changed tests have to fail without the rest of the change; with `required`, there must be some. */
  readonly regressionTest: WrittenWorkflow['regression-test'];
}

/** Reads a workflow's note. Throws an InputError that names the line of a bad field. */
export function readWorkflow(file: string, note: string): WrittenWorkflow {
  return readFrontMatter(file, note, frontMatter);
}

export function resolveWorkflow(written: WrittenWorkflow, skillNamed: (name: string) => Skill): Workflow {
  const stages = written.stages.map((each) => ({ ...each, skill: skillNamed(each.skill) }));
  return {
    name: written.name,
    version: written.version,
    whenToUse: written.when_to_use,
    stages: isVerified(stages) ? stages : withFinalJudge(stages, skillNamed('evaluator')),
    retryFrom: written['retry-from'] ?? stages.find(({ skill }) => writes(skill))?.skill.name,
    regressionTest: written['regression-test'],
  };
}

function isVerified(stages: readonly WorkflowStage[]): boolean {
  const lastWriter = stages.findLastIndex(({ skill }) => writes(skill));
  const lastJudge = stages.findLastIndex(({ skill, when, paths }) => skill.kind === 'judge' && !when && !paths);
  return lastWriter === -1 || lastJudge > lastWriter;
}

function withFinalJudge(stages: readonly WorkflowStage[], judge: Skill): WorkflowStage[] {
  const others = stages.filter(({ skill }) => skill.name !== judge.name);
  const lastWriter = others.findLastIndex(({ skill }) => writes(skill));
  return others.toSpliced(lastWriter + 1, 0, { skill: judge });
}
