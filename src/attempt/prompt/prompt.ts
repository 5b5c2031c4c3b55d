import { assembleContext } from '../../context/assemble';
import type { TaskBrief } from '../../context/brief';
import { estimateTokens } from '../../context/tokens';
import { phrase } from '../../i18n/phrase';
import type { ContextItem } from '../../journal/records';
import { fenced } from '../../memory/inert';
import type { Skill } from '../../skills/skill';
import { maskSecrets } from '../../syntax/secrets';
import type { Repository } from '../../workspace/repository';
import type { Section, Briefing } from './briefing';
import { keyConstraints } from './constraints';
import { feedbackSections, personalWords } from './feedback';

export interface Prompt {
  /** The same for every task, so it can be cached. */
  readonly instructions: string;
  readonly prompt: string;
  readonly items: readonly ContextItem[];
}

/** What a stage is shown. A model heeds the two ends of a long prompt best, so the constraints stand at both. */
export async function buildPrompt(repository: Repository, briefing: Briefing): Promise<Prompt> {
  const { skill, task, feedback = [], sections = [] } = briefing;
  const context = await contextFor(repository, briefing);
  const rules = keyConstraints(briefing);
  const constraints = rules && render({ title: 'Key constraints', text: rules });
  const handOffs = handOffSections(briefing);
  const fromOutside = (section: Section): string => withoutPath(render(section), repository.root);

  const parts = [
    constraints,
    fromOutside(taskSection(task)),
    ...handOffs.map(fromOutside),
    context.body,
    ...sections.map(render),
    ...feedbackSections(feedback).map(fromOutside),
    constraints,
  ];
  return {
    instructions: paragraphs([skill.procedure, signalsOf(skill), context.prefix]),
    prompt: paragraphs(parts),
    items: [...context.items, ...[...handOffs, ...sections].map(toItem)],
  };
}

async function contextFor(
  repository: Repository,
  { skill, task, commit, notes, changed, feedback = [], sections = [], without }: Briefing,
): Promise<{ prefix: string; body: string; items: readonly ContextItem[] }> {
  if (skill.tokenBudget === 0) return { prefix: '', body: '', items: [] };
  const known = without?.includes('memory') ? { ...notes, notes: {} } : notes;
  const shown = sections.flatMap(({ wholeFiles }) => wholeFiles ?? []);
  // An answer or a note often names the code that the row did not.
  const told = { ...task, description: paragraphs([task.description, ...personalWords(feedback)]) };
  return assembleContext({
    repository,
    commit,
    task: told,
    notes: known,
    budgetTokens: skill.tokenBudget,
    changed,
    shown,
    hunks: sections.find(({ hunks }) => hunks)?.hunks,
  });
}

function taskSection({ id, title, module, description, acceptance, dependencies }: TaskBrief): Section {
  const earlier = dependencies.map((each) => `${each.id} ${each.title.split('\n', 1).join()}`).join('; ');
  const lines = [
    title,
    module && module !== title && `Module: ${module}`,
    description,
    acceptance && `Acceptance: ${acceptance}`,
    earlier && `Builds on, already done: ${earlier}`,
  ];
  return { title: id === title ? 'Task' : `Task ${id}`, text: paragraphs(lines) };
}

function handOffSections({ skill, files = {}, inherited = {} }: Briefing): Section[] {
  return skill.inputs.flatMap(({ name }) => {
    const text = files[name] ?? inherited[name];
    if (!text) return [];
    const note = !files[name] && 'Background: this describes the larger work, of which the task is only one part.';
    // Fenced, so that an agent's headings cannot pass for those of the prompt.
    return { title: name, text: paragraphs([note, fenced(text.trim())]) };
  });
}

function signalsOf({ signals }: Skill): string {
  const lines = Object.entries(signals).map(([signal, meaning]) => `- ${signal}: ${meaning}`);
  return lines.length > 0 ? ['## Signals', 'Report those that apply.', ...lines].join('\n') : '';
}

function toItem({ title, text }: Section): ContextItem {
  const why = phrase('handed to this stage', '交给此阶段的材料');
  return { path: title, kind: 'hand-off', tokens: estimateTokens(text), why };
}

function render({ title, text }: Section): string {
  return `# ${title}\n${maskSecrets(text)}`;
}

function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** An agent that learns where the main checkout is may go and work there. */
function withoutPath(text: string, root: string): string {
  const escaped = root.replace(/[^\p{L}\d]/gu, '\\$&');
  return text.replace(new RegExp(`(?<![\\w.-])${escaped}(?![\\w-])`, 'g'), '.');
}
