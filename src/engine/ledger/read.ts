import { paced } from '../../common/pace';
import type { Ledger, ReadOptions } from '../../ledger/ledger';
import { mayHoldCode } from '../../ledger/markdown/hidden-lines';
import { readLedgerInSteps } from '../../ledger/reading/note';

/** As `readLedger`, giving way often enough that a long ledger does not freeze Obsidian's window. */
export async function readLedgerPaced(text: string, options?: ReadOptions): Promise<Ledger> {
  const findCode = mayHoldCode(text) ? (await import('../../ledger/markdown/code-blocks')).findCode : () => [];
  let ledger: Ledger | undefined;
  function* steps(): Generator<void> {
    ledger = yield* readLedgerInSteps(text, findCode, options);
  }
  await paced(steps(), () => undefined);
  return ledger as Ledger;
}
