import * as z from 'zod/mini';
import { runSkill } from '../../attempt/run-skill';
import { explain, InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { oneLine } from '../../i18n/text';
import { loadLibrary, type Library } from '../../skills/library';
import type { Weights } from '../../skills/rubric';
import { maskSecrets } from '../../syntax/secrets';
import { errand } from '../errand';
import type { Project } from '../project';
import { reportOf } from '../skill-report';
import { amended, type Amendment } from './amendments';
import { addProposal, decideProposal, listProposals } from './proposals';
import { retrospectiveSections } from './retrospective-brief';
import { tallyOf } from './stats';

/** With fewer tasks, what looks like a pattern is chance. */
export const LEAST_HISTORY = 10;
const MOST_CASES = 40;
const MOST_PROPOSALS = 3;
const CAP_USD = 1;
/** Weights are decimals, whose differences are not exact. */
const ROUNDING = 1e-9;

const amendment = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('skill'), skill: z.string(), old: z.string(), new: z.string().check(z.maxLength(2000)) }),
  z.object({ kind: z.literal('weights'), weights: z.record(z.string(), z.number().check(z.nonnegative())) }),
  z.object({ kind: z.literal('exploration'), every: z.int().check(z.nonnegative()) }),
]);

const proposed = z.object({
  title: z.string().check(z.minLength(1), z.maxLength(100)),
  why: z.string(),
  cases: z.array(z.string()).check(z.minLength(1)),
  amendment,
});

type Proposed = z.output<typeof proposed>;

export interface Retrospective {
  readonly summary: string;
  /** One that is `applied` was a change of weights within the user's bound. The others wait in the review. */
  readonly proposals: readonly { readonly id: string; readonly title: string; readonly applied: boolean }[];
}

/** One conversation over the recent tasks. The agent only reports; Reins checks each proposal and files it. */
export async function retrospect(project: Project, signal: AbortSignal): Promise<Retrospective> {
  const { settings } = project;
  const tally = await tallyOf(project);
  const cases = [...tally.tasks.values()].filter(({ tried }) => tried).slice(-MOST_CASES);
  if (cases.length < LEAST_HISTORY) {
    throw new InputError(
      phrase(
        `A retrospective needs ${LEAST_HISTORY} tasks to learn from, and Reins has tried ${cases.length}.`,
        `复盘至少需要 ${LEAST_HISTORY} 个任务，而 Reins 目前只做过 ${cases.length} 个。`,
      ),
    );
  }

  return errand(
    project,
    signal,
    async ({ workshop, control, ...scene }) => {
      const library = loadLibrary(scene.notes);
      const ids = cases.map(({ id }) => id);
      const call = {
        ...scene,
        settings,
        skill: library.skill('retrospective'),
        task: { id: 'retrospective', title: 'Look back over the recent tasks.', dependencies: [] },
        sections: await retrospectiveSections(project, library, tally, cases),
        report: reportSchema(library, ids),
      };
      const { summary, proposals } = reportOf((await runSkill(workshop, call, control)).result);
      return { summary: maskSecrets(summary), proposals: await file(project, proposals, library.rubric().weights) };
    },
    Math.min(CAP_USD, settings.budget.task),
  );
}

function reportSchema(library: Library, ids: string[]): z.ZodMiniType<{ summary: string; proposals: Proposed[] }> {
  const checked = proposed.check(
    z.superRefine((input: Proposed, context) => {
      const unknown = input.cases.find((id) => !ids.includes(id));
      const message = unknown === undefined ? problemOf(input.amendment, library) : `${unknown} is not among the cases`;
      if (message) context.addIssue({ code: 'custom', message, input });
    }),
  );
  return z.object({ summary: z.string(), proposals: z.array(checked).check(z.maxLength(MOST_PROPOSALS)) });
}

function problemOf(amendment: Amendment, library: Library): string | undefined {
  if (amendment.kind === 'exploration') return undefined;
  if (amendment.kind === 'weights') {
    const known = Object.keys(library.rubric().weights);
    const named = Object.keys(amendment.weights);
    const isKnown = named.length > 0 && named.every((dimension) => known.includes(dimension));
    return isKnown ? undefined : `give weights for some of: ${known.join(', ')}`;
  }
  if (!library.skillNames().includes(amendment.skill)) return `there is no skill called ${amendment.skill}`;
  try {
    amended(library.source(`${amendment.skill}/SKILL.md`) ?? '', amendment);
    return undefined;
  } catch (error) {
    return explain(error).en;
  }
}

/** The same edit is never put to the user twice, nor made by Reins again once they have undone it. */
async function file(project: Project, all: readonly Proposed[], weights: Weights): Promise<Retrospective['proposals']> {
  const seen = new Set((await listProposals(project)).map((earlier) => JSON.stringify(earlier.amendment)));
  const filed = [];
  for (const { title: words, why, cases, amendment } of all) {
    if (seen.has(JSON.stringify(amendment))) continue;
    seen.add(JSON.stringify(amendment));
    const { id, title } = await addProposal(project, {
      title: maskSecrets(oneLine(words)),
      why: maskSecrets(why),
      cases,
      amendment,
    });
    const applied = isWithinBound(amendment, weights, project.settings.improve.tuneWeightsBy);
    if (applied) await decideProposal(project, { action: 'approve', id });
    filed.push({ id, title, applied });
  }
  return filed;
}

function isWithinBound(amendment: Amendment, weights: Weights, bound: number): boolean {
  if (amendment.kind !== 'weights' || bound === 0) return false;
  const moves = Object.entries(amendment.weights).map(([name, weight]) => Math.abs(weight - (weights[name] ?? 0)));
  return Math.max(...moves) <= bound + ROUNDING;
}
