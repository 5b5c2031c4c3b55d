import type { JournalState } from '../journal/state';
import type { Ledger } from '../ledger/read';
import type { Repository } from '../workspace/repository';
import { currentCoordinator } from './coordinator/lock';

/** The tasks that a run left in mid-air when it died. The next run takes them up. */
export async function interruptedTasks(repository: Repository, ledger: Ledger, state: JournalState): Promise<string[]> {
  const inMidAir = [...state.open.values()].filter(({ id, phase, recorded }) => {
    const row = ledger.find(id);
    return row && (!recorded || (phase.kind === 'verified' && row.status === 'running'));
  });
  const isAbandoned = inMidAir.length > 0 && !(await currentCoordinator(repository));
  return isAbandoned ? inMidAir.map(({ id }) => id) : [];
}
