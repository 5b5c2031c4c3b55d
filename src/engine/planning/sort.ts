import * as z from 'zod/mini';
import { runSkill } from '../../attempt/run-skill';
import type { Feedback } from '../../journal/records';
import { loadLibrary } from '../../skills/library';
import { errand } from '../errand';
import type { Project } from '../project';
import { reportOf } from '../skill-report';
import type { Requirement } from './requirements';

const REQUIREMENTS_SHOWN = 100;

const sortedSchema = z.object({
  kind: z.enum(['trivial', 'new', 'change', 'bug', 'unclear']),
  title: z.optional(z.string()),
  requirement: z.optional(z.string()),
  stage: z.optional(z.enum(['spec', 'design', 'tasks'])),
  question: z.optional(z.string()),
});

export type Sorted = z.output<typeof sortedSchema>;

export interface Request {
  readonly goal: string;
  /** The questions that the same goal raised before, with their answers. */
  readonly answers?: readonly { readonly question: string; readonly answer: string }[];
  readonly signal: AbortSignal;
}

/** Asks the cheap model what kind of request this is. A `change` always names one of the requirements. */
export function sortRequest(project: Project, request: Request, requirements: readonly Requirement[]): Promise<Sorted> {
  const listed = requirements.slice(-REQUIREMENTS_SHOWN).map(({ id, title, tasks }) => {
    const isBuilt = tasks.length > 0 && tasks.every(({ status }) => status === 'done');
    return `- ${id} (${isBuilt ? 'built' : 'open'}): ${title}`;
  });
  const report = sortedSchema.check(
    z.refine(
      ({ kind, question }: Sorted) => kind !== 'unclear' || question?.trim(),
      'an unclear request needs a question',
    ),
    z.refine(
      ({ kind, requirement }: Sorted) => kind !== 'change' || requirements.some(({ id }) => id === requirement),
      'a change needs the number of a listed requirement',
    ),
  );

  return errand(project, request.signal, async ({ workshop, control, ...scene }) => {
    const call = {
      ...scene,
      skill: loadLibrary(scene.notes).skill('request-sorter'),
      task: { id: 'plan', title: request.goal, dependencies: [] },
      settings: project.settings,
      feedback: request.answers?.map((answered): Feedback => ({ kind: 'answer', ...answered })),
      sections: [{ title: 'Requirements', text: listed.join('\n') || 'None yet.' }],
      report,
    };
    return reportOf((await runSkill(workshop, call, control)).result);
  });
}
