import { NO_PROGRESS } from '../../attempt/progress';
import type { Phase } from '../../journal/events';
import type { TaskRecord } from '../../journal/state';
import { waitOf } from '../../review/waiting';
import { targetBranch } from '../target-branch';
import { readProgress, saveProgress } from '../task-store';
import { finishedPhase, REQUEUED } from './outcomes';
import type { Session } from './session';
import { readSettledLedger } from './settled-ledger';

/**
 * Makes the journal agree with git after a coordinator died. Every phase that the ledger and the notes
 * do not show yet is then published in the ordinary way.
 */
export async function recover(session: Session): Promise<void> {
  for (const record of [...session.journal.state.open.values()]) {
    if (record.phase.kind === 'working') await recoverAttempt(session, record, record.phase);
    else if (record.landingFrom) await recoverLanding(session, record, record.landingFrom);
  }
  await closeStaleRows(session);
  for (const message of await session.workshop.workspace.tidy()) {
    session.journal.append({ type: 'notice', kind: 'worktree', message });
  }
}

async function recoverAttempt(
  { project, journal, workshop }: Session,
  { id, worktree }: TaskRecord,
  { base, attempt }: Extract<Phase, { kind: 'working' }>,
): Promise<void> {
  // It has no worktree here, and may be under way on a worker still. The dispatcher picks it up.
  if (project.device.queue && !worktree) return;
  const change = worktree && (await workshop.workspace.salvage(worktree, base, attempt));
  if (change) {
    const progress = (await readProgress(project.repository, id)) ?? NO_PROGRESS;
    await saveProgress(project.repository, id, { ...progress, change });
  }
  journal.append({ type: 'attempt-ended', task: id, outcome: 'interrupted', ...REQUEUED });
}

async function recoverLanding(session: Session, record: TaskRecord, from: string): Promise<void> {
  const { project, journal, ledger } = session;
  const branch = await targetBranch(project, record.branch ?? session.branch.name);
  const commit = await branch.findLanding(record.id, from);
  if (!commit) return;
  const title = (await ledger.read()).find(record.id)?.title ?? record.id;
  const phase = finishedPhase(record, title, await readProgress(project.repository, record.id), commit);
  journal.append({ type: 'landing-ended', task: record.id, phase, spent: false });
}

/** A commit or a stash made during a run keeps cells that say running, and can bring them back long after. */
async function closeStaleRows(session: Session): Promise<void> {
  const { ledger, journal } = session;
  // The run loop says why a ledger cannot be used.
  const rows = (await readSettledLedger(session).catch(() => undefined))?.tasks ?? [];
  const running = rows.filter(({ status }) => status === 'running');
  const changes = running.flatMap((row) => {
    const wait = waitOf(row, journal.state);
    if (!wait || wait.kind === 'foreign' || wait.kind === 'taken' || wait.reasons[0]?.rule === 'id-reused') return [];
    return [{ id: row.id, status: wait.kind === 'reopened' ? 'done' : 'review', onlyFrom: ['running'] } as const];
  });
  if (changes.length > 0) await ledger.setStatuses(changes);
}
