import { readLedgerInSteps, type Ledger, type ReadOptions } from '../ledger/read';
import { paced } from '../memory/pace';

/** As `readLedger`, giving way often enough that a long ledger does not freeze Obsidian's window. */
export async function readLedgerPaced(text: string, options?: ReadOptions): Promise<Ledger> {
  let ledger: Ledger | undefined;
  function* steps(): Generator<void> {
    ledger = yield* readLedgerInSteps(text, options);
  }
  await paced(steps(), () => undefined);
  return ledger as Ledger;
}
