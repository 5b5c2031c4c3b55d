// What a retrospective is shown.
import type { Section } from '../../attempt/prompt/briefing';
import { percent } from '../../i18n/format';
import { oneLine } from '../../i18n/text';
import { fenced } from '../../memory/inert';
import { statsOf, type Figures } from '../../review/stats';
import type { Tally, TaskTally } from '../../review/stats-tally';
import { splitFrontMatter } from '../../settings/front-matter';
import type { Library } from '../../skills/library';
import type { Project } from '../project';
import { readProgress } from '../task-store';
import { listProposals, type Proposal } from './proposals';

const LINE_CHARS = 300;
const LINES_OF_A_KIND = 4;
const MOST_GROUPS = 12;
const MOST_PROPOSALS = 20;

export async function retrospectiveSections(
  project: Project,
  library: Library,
  tally: Tally,
  cases: readonly TaskTally[],
): Promise<Section[]> {
  const { bySkill, byModel, byModule, ...overall } = statsOf(tally);
  const groups = [bySkill, byModel, byModule].flatMap((rows) => rows.slice(0, MOST_GROUPS));
  const figures = [{ name: 'all', ...overall }, ...groups].map(figuresLine);
  const used = new Set(cases.flatMap(({ skills }) => [...skills.keys()].map((name) => name.replace(/ .*/, ''))));
  const bodies = library.skillNames().filter((name) => used.has(name));
  const earlier = (await listProposals(project)).slice(-MOST_PROPOSALS);
  const settings = { weights: library.rubric().weights, exploreEvery: project.settings.improve.exploreEvery };

  return [
    { title: 'Figures', text: [...figures, `Tokens by purpose: ${JSON.stringify(overall.tokens)}`].join('\n') },
    { title: 'Cases', text: (await Promise.all(cases.map((task) => caseLines(project, task)))).join('\n') },
    ...bodies.map((name) => ({
      title: `Skill ${name}`,
      text: fenced(splitFrontMatter(library.source(`${name}/SKILL.md`) ?? '').body.trim()),
    })),
    { title: 'Settings', text: JSON.stringify(settings) },
    { title: 'Earlier proposals', text: earlier.map(proposalLine).join('\n') || 'None.' },
  ];
}

function figuresLine({ name, tried, firstPassRate, interventionRate, costUsd }: Figures & { name: string }): string {
  const rates = `${percent(firstPassRate)} first pass, ${percent(interventionRate)} needed a person`;
  return `- ${oneLine(name)}: ${tried} tasks, ${rates}, $${costUsd.toFixed(2)}`;
}

async function caseLines({ repository }: Project, task: TaskTally): Promise<string> {
  const { id, title, finishedAt, score, setbacks, skills } = task;
  const { summary, pitfalls = [] } = (await readProgress(repository, id)) ?? {};
  const facts = [finishedAt ? 'landed' : 'not landed', ...skills.keys(), ...(score ? [`score ${score}`] : [])];
  const details = [
    ...setbacks.slice(-LINES_OF_A_KIND).map(({ rule, message }) => `sent back (${rule}): ${message}`),
    ...(summary ? [`the agent said: ${summary}`] : []),
    ...pitfalls.slice(0, LINES_OF_A_KIND).map(({ title, cause }) => `pitfall: ${title}: ${cause}`),
  ];
  return [`- ${id}: ${short(title)} (${facts.join(', ')})`, ...details.map((line) => `  - ${short(line)}`)].join('\n');
}

function proposalLine({ title, applied, refusal }: Proposal): string {
  const fate = applied ? 'in force' : refusal === undefined ? 'undecided' : `turned down ${refusal}`;
  return `- ${short(title)} (${short(fate)})`;
}

function short(text: string): string {
  return oneLine(text).slice(0, LINE_CHARS);
}
