import type { Progress } from '../../attempt/job';
import { NO_PROGRESS } from '../../attempt/progress';
import { joinPhrases, phrase, verbatim, type Language, type Phrase } from '../../i18n/phrase';
import type { EventOf, Phase } from '../../journal/events';
import type { Reason } from '../../journal/records';
import type { TaskRecord } from '../../journal/state';
import type { Status, Task } from '../../ledger/task';
import { inertLine } from '../../memory/inert';
import { writeSection } from '../../memory/sections';
import { nameOf, placeOf } from '../../review/names';
import { summaryNote, summaryNotePath } from '../../review/summary-note';
import { OPEN_STATUSES, waitOfRecord } from '../../review/waiting';
import { maskSecrets } from '../../syntax/secrets';
import type { RunNews } from '../live';
import { editNote } from '../notes/file';
import { recordDecisions, recordPitfalls } from '../notes/record';
import { readProgress } from '../task-store';
import { lessonsOf } from './lessons';
import type { Session } from './session';
import { dropWork, keepWork } from './work-branch';

type Notes = EventOf<'recorded'>['notes'];

const STATUS_OF: Record<Phase['kind'], Status> = {
  queued: 'todo',
  split: 'todo',
  working: 'running',
  verified: 'running',
  splitting: 'running',
  taken: 'running',
  obstructed: 'review',
  held: 'review',
  asked: 'review',
  failed: 'review',
  finished: 'done',
};

/**
 * Makes the notes, the ledger and the work branch show a task's phase. Each step is safe to repeat, so after
 * a kill the whole is simply done again. The notes come first: a dependant starts as soon as the cell says done.
 */
export async function publish(session: Session, record: TaskRecord, task: Task, language: Language): Promise<void> {
  const { project, journal, board } = session;
  const { id, phase } = record;
  const progress = (await readProgress(project.repository, id)) ?? NO_PROGRESS;
  const atRest = phase.kind === 'finished' || phase.kind === 'split' || STATUS_OF[phase.kind] === 'review';

  if (progress.change && phase.kind !== 'finished') await keepWork(project.repository, id, progress.change.commit);
  const notes = atRest ? await writeNotes(session, record, task, progress, language) : [];
  await writeStatus(session, record);
  const displaced = phase.kind === 'queued' && !record.decided && task.status === 'todo';
  journal.append({ type: 'recorded', task: id, notes, displaced: displaced || undefined });

  board.end(id);
  const news = newsOf(record);
  if (news) board.tell(news);
  if (phase.kind === 'finished') await clearUp(session, id);
}

async function clearUp({ project, workshop, journal }: Session, task: string): Promise<void> {
  const kept = [await dropWork(project.repository, task), await workshop.workspace.dropPerson(task)];
  for (const message of kept) if (message) journal.append({ type: 'notice', kind: 'worktree', task, message });
}

async function writeStatus({ ledger }: Session, { id, phase, cells, decided }: TaskRecord): Promise<void> {
  const status = STATUS_OF[phase.kind];
  const onlyFrom = decided ? undefined : OPEN_STATUSES;
  if (status === 'todo' && cells) await ledger.restoreCells(id, cells, { onlyFrom });
  else await ledger.setStatus(id, status, { onlyFrom });
}

async function writeNotes(
  { project }: Session,
  record: TaskRecord,
  { id, title, module }: Task,
  progress: Progress,
  language: Language,
): Promise<Notes> {
  const { phase } = record;
  const finished = phase.kind === 'finished' ? phase : undefined;
  const files = progress.change?.files ?? [];
  // A design that a person confirmed is in force from when its rows were made.
  const origin = { task: id, commit: finished?.commit ?? progress.splitAt, files, module, language };
  const lessons = finished
    ? lessonsOf(record, { ...finished, files, hasPitfalls: progress.pitfalls.length > 0 }, language)
    : [];

  // A decision of work that failed was never made.
  const decisions = await recordDecisions(project, phase.kind === 'failed' ? [] : progress.decisions, origin);
  const pitfalls = await recordPitfalls(project, [...progress.pitfalls, ...lessons], origin);
  const notes: Notes = [
    ...decisions.map(({ title, path }) => ({ kind: 'adr' as const, title, path })),
    ...pitfalls.map(({ title, path }) => ({ kind: 'pitfall' as const, title, path })),
  ];
  const summary = maskSecrets(summaryNote(record, progress, notes, language));
  await editNote(project, summaryNotePath(id), (note) =>
    writeSection(note ?? `# ${inertLine(nameOf(id, title))}\n`, 'summary', summary),
  );
  return notes;
}

function newsOf(record: TaskRecord): RunNews | undefined {
  const { id: task, phase } = record;
  if (phase.kind === 'finished') {
    return phase.commit
      ? { kind: 'landed', task, message: verbatim(`${phase.commit.slice(0, 7)} ${phase.title}`) }
      : { kind: 'info', task, message: phrase('is done, with no commit of its own', '已完成，没有单独的提交') };
  }
  if (record.decided) return undefined;
  const [reason] = waitOfRecord(record)?.reasons ?? [];
  if (reason) return { kind: 'needs-person', task, message: placed(reason) };
  const [failure] = record.sentBack && phase.kind === 'queued' ? record.sentBack : [];
  return failure && { kind: 'sent-back', task, message: placed(failure) };
}

/** A finding may speak of "this file". */
function placed(reason: Reason): Phrase {
  return reason.file ? joinPhrases([verbatim(placeOf(reason)), reason.message], verbatim(' ')) : reason.message;
}
