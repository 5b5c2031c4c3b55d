import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Ledger } from '../../ledger/read';
import { isWithin } from '../../workspace/folders';
import { rebasedBranch } from '../../workspace/rebase';
import type { Session } from './session';

/**
 * The ledger, for a coordinator that is about to act on it. In the middle of a rebase the checkout holds
 * an old version, and an edit to any tracked note would make `git rebase --continue` refuse.
 */
export async function readSettledLedger({ project: { repository, ledgerFile }, ledger }: Session): Promise<Ledger> {
  const rebased = isWithin(repository.root, ledgerFile) && (await rebasedBranch(repository));
  if (!rebased) return ledger.read();
  throw new ReinsError(
    phrase(`"${rebased}" is being rebased, so the ledger is left alone.`, `“${rebased}”正在变基，暂不改动台账。`),
    phrase('Finish or abort the rebase, and the work goes on from here.', '完成或放弃变基后，工作会从这里继续。'),
  );
}
