import type { Ledger, ReadOptions } from './ledger';
import { findCode } from './markdown/code-blocks';
import { readLedgerInSteps } from './reading/note';

export { NoTaskTableError, type Ledger, type ReadOptions } from './ledger';

/** Throws a NoTaskTableError, or an InputError for a note that is past a limit. */
export function readLedger(text: string, options?: ReadOptions): Ledger {
  const steps = readLedgerInSteps(text, findCode, options);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
