import { noSuchTask } from '../../ledger/editing/set-cells';
import type { Ledger } from '../../ledger/ledger';
import type { Task } from '../../ledger/task';

/** The row that a person or an agent names, by its id or its title. */
export function requireTask(ledger: Ledger, name: string): Task {
  const row = ledger.find(name);
  if (!row) throw noSuchTask(name);
  return row;
}
