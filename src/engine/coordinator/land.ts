import { sendBack } from '../../attempt/progress';
import type { Phase } from '../../journal/events';
import type { TaskRecord } from '../../journal/state';
import type { LandingOutcome } from '../../landing/candidate';
import { landingMessage } from '../../landing/message';
import type { Task } from '../../ledger/task';
import { OPEN_STATUSES } from '../../review/waiting';
import { maskSecrets } from '../../syntax/secrets';
import { readProgress, saveProgress } from '../task-store';
import { misfitOf } from './misfit';
import { afterRejection, finishedPhase } from './outcomes';
import type { Session } from './session';

/** Lands a verified task's change, if it has one, and journals how that ended. */
export async function landTask(session: Session, record: TaskRecord, task: Task, signal: AbortSignal): Promise<void> {
  const { project, journal, ledger, landing, board } = session;
  const { id, title } = task;
  const end = (phase: Phase): void => {
    if (!isSameObstruction(record.phase, phase))
      journal.append({ type: 'landing-ended', task: id, phase, spent: false });
  };
  const misfit = await misfitOf(session, record, task);
  if (misfit) return end(misfit);

  const progress = await readProgress(project.repository, id);
  const summary = maskSecrets(progress?.summary ?? '');
  const isWanted = async (): Promise<boolean> => {
    const row = (await ledger.read().catch(() => undefined))?.find(id);
    return !signal.aborted && row !== undefined && OPEN_STATUSES.includes(row.status);
  };

  board.begin({ id, title, attempt: record.failures + 1, stage: 'landing', costUsd: record.totalUsd });
  const outcome: LandingOutcome = progress?.change
    ? await landing.land({ id, change: progress.change, message: landingMessage(id, title, summary), isWanted })
    : { kind: 'landed' };
  board.end(id);

  if (outcome.kind === 'landed') {
    end(finishedPhase(record, title, progress, outcome.commit));
  } else if (outcome.kind === 'rejected') {
    await saveProgress(project.repository, id, progress && sendBack(progress));
    journal.append({ type: 'landing-ended', task: id, ...afterRejection(outcome.reasons, record, project.settings) });
  } else if (outcome.kind === 'obstructed') {
    end(outcome);
  }
}

/** An obstructed task is tried again and again, which is no news unless the cause changes. */
function isSameObstruction(before: Phase, now: Phase): boolean {
  if (before.kind !== 'obstructed' || now.kind !== 'obstructed') return false;
  const causes = ({ reasons }: typeof now): string => reasons.map(({ message }) => message.en).join('\n');
  return causes(before) === causes(now);
}
