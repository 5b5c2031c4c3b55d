import { phrase } from '../i18n/phrase';
import type { Skill } from '../skills/skill';
import type { Attempt, Step } from './attempt';
import type { AttemptJob, Progress } from './job';

/** What a row inherits from the task that it was split from. A contract or a report was about the whole. */
const INHERITED = ['10-product-spec', '15-design'];

/** The note, in the docs folder, in which a project states where it is going. */
export const DIRECTION_NOTE = 'direction.md';

/** What a skill can list among its inputs: the task's hand-off files, and the project's `direction`. */
export function ownFiles({ notes }: AttemptJob, { files }: Progress): Record<string, string> {
  const direction = notes.notes[DIRECTION_NOTE];
  return direction ? { direction, ...files } : files;
}

export function inheritedFiles(parent: Progress | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(parent?.files ?? {}).filter(([name]) => INHERITED.includes(name)));
}

export function missingInputs(skill: Skill, files: Readonly<Record<string, string>>): string[] {
  return skill.inputs.filter(({ name, required }) => required && !files[name]).map(({ name }) => name);
}

/** A missing input is the workflow's fault, so no agent is paid to work without it and no attempt is spent. */
export function holdForInputs({ job, progress, workflow }: Attempt, skill: Skill): Step {
  const [missing] = missingInputs(skill, { ...inheritedFiles(job.parent), ...ownFiles(job, progress) });
  if (!missing) return undefined;
  const message = phrase(
    `The skill ${skill.name} needs ${missing}, which no earlier stage of the workflow ${workflow.name} made. Add that stage, or mark the input optional with "?", then approve.`,
    `技能 ${skill.name} 需要 ${missing}，但工作流 ${workflow.name} 之前的阶段都没有产出它。请补上该阶段，或用 "?" 把输入标为可选，然后批准。`,
  );
  return { kind: 'held', reasons: [{ rule: 'workflow', message }], keys: [], then: 'resume' };
}
