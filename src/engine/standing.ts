// What the journal adds to the ledger's own account of which tasks are ready.
import { phrase, type Phrase } from '../i18n/phrase';
import type { JournalState } from '../journal/state';
import type { Ledger } from '../ledger/read';
import { waitOf } from '../review/waiting';

const UNDER_WAY = phrase('Reins has it in hand.', 'Reins 正在处理。');

/**
 * The rows that say to-do but must not start, each with the reason. A stash, a checkout or a sync can turn
 * any cell back to to-do, and that alone never redoes landed work or resets a cap.
 */
export function withheldRows(ledger: Ledger, state: JournalState): Map<string, Phrase> {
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
