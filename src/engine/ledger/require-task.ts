import { locate, noSuchTask } from '../../ledger/editing/set-cells';
import type { Ledger } from '../../ledger/ledger';
import type { Task } from '../../ledger/task';

/** The row that a person or an agent names, by its id or its title. */
export function requireTask(ledger: Ledger, name: string): Task {
  const row = ledger.find(name);
  if (!row) throw noSuchTask(name);
  return row;
}

/** The same for a decision, which must be able to write its row: an archived one is refused, with the cure. */
export function requireUnarchived(ledger: Ledger, name: string): Task {
  const row = requireTask(ledger, name);
  return ledger.archived.includes(row) ? locate(ledger, name).task : row;
}
