import { loadLibrary } from '../../skills/library';
import type { Repository } from '../../workspace/repository';
import type { Briefing } from './briefing';
import { workflowByRule } from '../choose-workflow';
import { buildPrompt, type Prompt } from './prompt';

/** What the generator would be shown on a task's first attempt. Where a model would pick the workflow, it is `quick`. */
export function generatorPrompt(repository: Repository, briefing: Omit<Briefing, 'skill'>): Promise<Prompt> {
  const library = loadLibrary(briefing.notes);
  const { stages } = library.workflow(workflowByRule(briefing) ?? 'quick');
  const skill = stages.find((stage) => stage.skill.role === 'generator')?.skill ?? library.skill('generator');
  return buildPrompt(repository, { ...briefing, skill });
}
