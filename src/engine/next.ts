import { phrase, type Phrase } from '../i18n/phrase';
import { readState } from '../journal/checkpoint';
import type { JournalState } from '../journal/state';
import type { Ledger } from '../ledger/read';
import { waitOf } from '../review/waiting';
import { schedule, type Schedule } from '../schedule/schedule';
import { openLedger } from './ledger/file';
import type { Project } from './project';

const UNDER_WAY = phrase('Reins has it in hand.', 'Reins 正在处理。');

/** What is ready, and why the rest wait, by the ledger and the journal together. It starts no process. */
export async function next(project: Project): Promise<Schedule> {
  const [ledger, state] = await Promise.all([openLedger(project).read(), readState(project.repository.stateDir)]);
  return scheduleOf(ledger, state);
}

export function scheduleOf(ledger: Ledger, state: JournalState, named?: readonly string[]): Schedule {
  return schedule(ledger, { named, withheld: withheldRows(ledger, state) });
}

/**
 * The rows that say to-do but must not start, each with the reason. A stash, a checkout or a sync can turn
 * any cell back to to-do, and that alone never redoes landed work or resets a cap.
 */
function withheldRows(ledger: Ledger, state: JournalState): Map<string, Phrase> {
  const withheld = new Map<string, Phrase>();
  for (const row of ledger.tasks) {
    if (row.status !== 'todo') continue;
    const phase = state.open.get(row.id)?.phase.kind ?? 'queued';
    const reason =
      waitOf(row, state)?.reasons[0]?.message ?? (phase === 'queued' || phase === 'split' ? undefined : UNDER_WAY);
    if (reason) withheld.set(row.id, reason);
  }
  return withheld;
}
