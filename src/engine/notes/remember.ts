// Notes from an interactive agent, which has no report to hand them in with.
import { NO_PROGRESS } from '../../attempt/progress';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { readState } from '../../journal/checkpoint';
import type { ReportedDecision, ReportedPitfall } from '../../journal/records';
import { adrsOf, findAdr } from '../../memory/adr';
import type { NoteRef, Origin } from '../../memory/writing';
import { openLedger } from '../ledger/file';
import { requireTask } from '../ledger/require-task';
import type { Project } from '../project';
import { readProgress, saveProgress } from '../task-store';
import { branchTip, currentCatalog } from './notes';
import { recordDecisions, recordPitfalls } from './record';

/** Writes an ADR as proposed. If it is for a task that has been taken, it is accepted when that task lands. */
export async function rememberDecision(
  project: Project,
  decision: ReportedDecision,
  task?: string,
): Promise<NoteRef[]> {
  const { repository } = project;
  if (decision.supersedes) await requireAdr(project, decision.supersedes);
  const origin = await originOf(project, task);
  const notes = await recordDecisions(project, [decision], origin);
  if ((await readState(repository.stateDir)).open.get(origin.task)?.phase.kind === 'taken') {
    const progress = (await readProgress(repository, origin.task)) ?? NO_PROGRESS;
    await saveProgress(repository, origin.task, { ...progress, decisions: [...progress.decisions, decision] });
  }
  return notes;
}

export async function rememberPitfall(project: Project, pitfall: ReportedPitfall, task?: string): Promise<NoteRef[]> {
  const [origin, commit] = await Promise.all([originOf(project, task), branchTip(project)]);
  return recordPitfalls(project, [pitfall], { ...origin, commit });
}

async function requireAdr(project: Project, name: string): Promise<void> {
  if (findAdr(adrsOf(await currentCatalog(project)), name)) return;
  throw new InputError(
    phrase(`"${name}" does not name exactly one ADR.`, `“${name}”不能唯一确定一篇 ADR。`),
    phrase('Search the notes, and give its number or its title.', '请先搜索笔记，再给出它的编号或标题。'),
  );
}

async function originOf(project: Project, task: string | undefined): Promise<Origin> {
  const ledger = await openLedger(project).read();
  const row = task === undefined ? undefined : requireTask(ledger, task);
  return { task: row?.id ?? project.host.kind, module: row?.module, files: [], language: ledger.language };
}
