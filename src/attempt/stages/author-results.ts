// What an author's work and report add to the progress.
import type { Change } from '../../journal/records';
import { writes, type Skill } from '../../skills/skill';
import { changedPaths } from '../../workspace/tree';
import type { Attempt } from '../attempt';
import { generationReport, signed } from './documents';
import type { AuthorReport } from '../reports';

interface Titled {
  readonly title: string;
}

/** Told by the files, since two changes may share a patch id. */
export async function keepChange(attempt: Attempt, change: Change | undefined): Promise<void> {
  const before = attempt.progress.change;
  const isAlike = before && change?.patch === before.patch;
  if (before === change) return;
  if (isAlike && (await changedPaths(attempt.repository, before.commit, change.commit)).length === 0) return;
  attempt.update({ change, edition: change?.commit, evidence: undefined, judgedPatch: undefined });
}

/** A trap that was met is worth knowing even if the stage got no further. */
export function keepLessons(attempt: Attempt, skill: Skill, { pitfalls = [], summary }: AuthorReport): void {
  const { progress } = attempt;
  // The first stage speaks for the task until a generator does.
  const speaksForTask = skill.role === 'generator' || progress.finished.length === 0;
  attempt.update({
    pitfalls: [...withoutTitles(progress.pitfalls, titlesOf(pitfalls)), ...pitfalls],
    summary: speaksForTask ? summary : (progress.summary ?? summary),
  });
}

export function keepResults(attempt: Attempt, skill: Skill, report: AuthorReport): void {
  const { summary, signals, interfaces, documents = {} } = report;
  attempt.record(skill, { summary, signals, interfaces, decisions: keepDecisions(attempt, skill, report) });
  for (const [name, text] of Object.entries(documents)) if (text) attempt.addFiles({ [name]: signed(text, skill) });
  if (!writes(skill)) return;
  attempt.update({ conflicts: undefined, skeleton: undefined });
  attempt.addFiles({ '30-generation-report': generationReport(attempt) });
}

/** A stage that runs again builds on its earlier work, so its decisions stand unless it reports new ones. */
function keepDecisions(attempt: Attempt, skill: Skill, { decisions = [] }: AuthorReport): readonly string[] {
  const earlier = attempt.progress.stages?.[skill.name]?.decisions ?? [];
  if (decisions.length === 0) return earlier;
  const titles = titlesOf(decisions);
  attempt.update({ decisions: [...withoutTitles(attempt.progress.decisions, [...earlier, ...titles]), ...decisions] });
  return titles;
}

function titlesOf(items: readonly Titled[]): string[] {
  return items.map(({ title }) => title);
}

function withoutTitles<Item extends Titled>(items: readonly Item[], titles: readonly string[]): Item[] {
  return items.filter(({ title }) => !titles.includes(title));
}
