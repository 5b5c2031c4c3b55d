import type { AttemptControl, AttemptEvent } from '../attempt/job';
import type { Workshop } from '../attempt/workshop';
import type { Language } from '../i18n/phrase';
import { readState } from '../journal/checkpoint';
import { Journal } from '../journal/journal';
import type { Stage } from '../journal/records';
import { spentLastDay } from '../journal/state';
import type { NoteSnapshot } from '../memory/snapshot';
import { runFacts, tryCoordinatorLock } from './coordinator/lock';
import { Inbox } from './inbox';
import { openLedger } from './ledger/file';
import { notesOf } from './notes/notes';
import type { Project } from './project';
import { requireTrust } from './setup/trust';
import { targetBranch } from './target-branch';
import { protectedPaths } from './vault-paths';
import { openWorkshop } from './workshop';

export interface Errand {
  readonly workshop: Workshop;
  readonly control: AttemptControl;
  /** The branch's tip. */
  readonly commit: string;
  readonly notes: NoteSnapshot;
  readonly language: Language;
  readonly protectedPaths: readonly string[];
}

/**
 * Paid work outside any task, such as `plan`: trusted, capped and journalled like a task's.
 * It takes no lock, so it works beside a run. Its calls reach the journal through the inbox.
 */
export async function errand<Result>(
  project: Project,
  signal: AbortSignal,
  work: (errand: Errand) => Promise<Result>,
  capUsd: number = project.settings.budget.task,
): Promise<Result> {
  const { repository, settings } = project;
  const notes = await notesOf(project);
  await requireTrust(project, notes);
  const branch = await targetBranch(project);
  const [commit, { language }] = await Promise.all([branch.tip(), openLedger(project).read()]);
  const inbox = new Inbox(repository);
  const posted: Promise<string>[] = [];

  let leftUsd = capUsd;
  const heedDayCap = async (): Promise<void> => {
    const spentUsd = spentLastDay(await readState(repository.stateDir));
    leftUsd = Math.min(leftUsd, settings.budget.day - spentUsd);
  };
  await heedDayCap();
  let stage: Stage | undefined;
  const emit = (event: AttemptEvent): void => {
    if (event.type === 'stage-started') stage = event.stage;
    if (event.type !== 'call') return;
    leftUsd -= event.call.costUsd;
    posted.push(inbox.post({ type: 'record', event: { ...event, stage } }));
  };

  const workshop = await openWorkshop(project);
  try {
    // A run beside this errand spends from the same day's cap.
    const refreshAllowance = (): Promise<void> => heedDayCap().catch(() => undefined);
    const control = { signal, emit, allowanceUsd: () => leftUsd, refreshAllowance };
    return await work({ workshop, control, commit, notes, language, protectedPaths: protectedPaths(project) });
  } finally {
    await workshop.close();
    if ((await Promise.all(posted)).length > 0) await journalCalls(project, inbox, branch.name);
  }
}

/** A running coordinator does this itself. */
async function journalCalls({ host, repository }: Project, inbox: Inbox, branch: string): Promise<void> {
  const lock = await tryCoordinatorLock(repository, runFacts(host, branch, { brief: true }));
  if (!lock) return;
  try {
    const journal = await Journal.open(repository.stateDir);
    for (const name of await inbox.pending()) {
      const request = await inbox.read(name);
      if (request?.type !== 'record') continue;
      journal.append(request.event);
      await inbox.close(name);
    }
  } finally {
    await lock.release();
  }
}
