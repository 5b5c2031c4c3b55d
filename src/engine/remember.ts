// Notes from an interactive agent, which has no report to hand them in with.
import { NO_PROGRESS } from '../attempt/progress';
import { readState } from '../journal/checkpoint';
import type { ReportedDecision, ReportedPitfall } from '../journal/records';
import type { NoteRef, Origin } from '../memory/writing';
import { requireTask } from './decision-rules';
import { openLedger } from './ledger-file';
import { branchTip, recordDecisions, recordPitfalls } from './notes';
import type { Project } from './project';
import { readProgress, saveProgress } from './task-store';

/** Writes an ADR as proposed. If it is for a task that has been taken, it is accepted when that task lands. */
export async function rememberDecision(
  project: Project,
  decision: ReportedDecision,
  task?: string,
): Promise<NoteRef[]> {
  const { repository } = project;
  const origin = await originOf(project, task, []);
  const notes = await recordDecisions(project, [decision], origin);
  if ((await readState(repository.stateDir)).open.get(origin.task)?.phase.kind === 'taken') {
    const progress = (await readProgress(repository, origin.task)) ?? NO_PROGRESS;
    await saveProgress(repository, origin.task, { ...progress, decisions: [...progress.decisions, decision] });
  }
  return notes;
}

export async function rememberPitfall(project: Project, pitfall: ReportedPitfall, task?: string): Promise<NoteRef[]> {
  const origin = await originOf(project, task, pitfall.files);
  return recordPitfalls(project, [pitfall], { ...origin, commit: await branchTip(project) });
}

async function originOf(project: Project, task: string | undefined, files: readonly string[]): Promise<Origin> {
  const ledger = await openLedger(project).read();
  const row = task === undefined ? undefined : requireTask(ledger, task);
  return { task: row?.id ?? project.host.kind, module: row?.module, files, language: ledger.language };
}
