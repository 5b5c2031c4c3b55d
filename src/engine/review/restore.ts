import { readState } from '../../journal/checkpoint';
import { OPEN_STATUSES, waitOf } from '../../review/waiting';
import { openLedger } from '../ledger/file';
import type { Project } from '../project';
import { checkDecision } from './decision-rules';

/** Marks finished tasks done again in one write: those that are named, or all whose rows have come open as they were. */
export async function restoreRows(project: Project, ids: readonly string[]): Promise<string[]> {
  const file = openLedger(project);
  const [ledger, state] = await Promise.all([file.read(), readState(project.repository.stateDir)]);
  const rows =
    ids.length > 0
      ? ids.map((id) => checkDecision({ action: 'restore', id }, ledger, state))
      : ledger.tasks.filter((row) => waitOf(row, state)?.reasons[0]?.rule === 'reopened');
  const restored = await file.setStatuses(rows.map(({ id }) => ({ id, status: 'done', onlyFrom: OPEN_STATUSES })));
  return restored.flatMap((task) => task?.id ?? []);
}
