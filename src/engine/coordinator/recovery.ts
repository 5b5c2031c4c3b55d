import { NO_PROGRESS } from '../../attempt/progress';
import type { Phase } from '../../journal/events';
import type { TaskRecord } from '../../journal/state';
import { maskSecrets } from '../../syntax/secrets';
import { finishedPhase } from './land';
import { REQUEUED } from './outcomes';
import type { Session } from './session';
import { readProgress, saveProgress } from '../task-store';

/**
 * Makes the journal agree with git after a coordinator died. The ledger and the notes need nothing here:
 * every phase that they do not show yet is published in the ordinary way.
 */
export async function recover(session: Session): Promise<void> {
  for (const record of [...session.journal.state.open.values()]) {
    if (record.phase.kind === 'working') await recoverAttempt(session, record, record.phase);
    else if (record.landingFrom) await recoverLanding(session, record, record.landingFrom);
  }
  for (const message of await session.workshop.workspace.tidy()) {
    session.journal.append({ type: 'notice', kind: 'worktree', message });
  }
}

async function recoverAttempt(
  { project, journal, workshop }: Session,
  { id, worktree }: TaskRecord,
  { base, attempt }: Extract<Phase, { kind: 'working' }>,
): Promise<void> {
  const change = worktree && (await workshop.workspace.salvage(worktree, base, attempt));
  if (change) {
    const progress = (await readProgress(project.repository, id)) ?? NO_PROGRESS;
    await saveProgress(project.repository, id, { ...progress, change });
  }
  journal.append({ type: 'attempt-ended', task: id, outcome: 'interrupted', ...REQUEUED });
}

async function recoverLanding(session: Session, record: TaskRecord, from: string): Promise<void> {
  const { project, journal, branch, ledger } = session;
  const commit = await branch.findLanding(record.id, from);
  if (!commit) return;
  const title = (await ledger.read()).find(record.id)?.title ?? record.id;
  const summary = maskSecrets((await readProgress(project.repository, record.id))?.summary ?? '');
  const phase = finishedPhase(record, title, summary, commit);
  journal.append({ type: 'landing-ended', task: record.id, phase, spent: false });
}
