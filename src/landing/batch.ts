import { explain } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Reason } from '../journal/records';
import type { GateRun } from '../verify/gates/gate-run';
import type { Gatekeeper } from '../verify/gates/gatekeeper';
import { gateReasons } from '../verify/gates/reasons';
import { carryChange } from '../workspace/changes';
import type { Repository } from '../workspace/repository';
import type { Branch } from './branch';
import type { Candidate, LandingOutcome } from './candidate';

export interface LandingTools {
  readonly repository: Repository;
  readonly branch: Branch;
  readonly gatekeeper: Pick<Gatekeeper, 'run'>;
  readonly signal: AbortSignal;
  /** Records the intent. The branch moves only once this has resolved. */
  beforeMove(ids: readonly string[], from: string): Promise<void>;
}

/** What to do with the candidates that a round left unsettled. */
export type Round =
  | { readonly kind: 'again' }
  /** The gates or git refused them as a batch. */
  | { readonly kind: 'refused'; readonly error?: unknown };

type Settle<Item> = (candidate: Item, outcome: LandingOutcome) => void;

/** One try at moving the branch over all of the candidates, as a chain of one commit each. */
export async function landBatch<Item extends Candidate>(
  tools: LandingTools,
  candidates: readonly Item[],
  settle: Settle<Item>,
): Promise<Round> {
  const { branch, gatekeeper, signal } = tools;
  const from = await branch.tip();
  const chain = await buildChain(tools, from, candidates, settle);
  const last = chain.at(-1);
  if (!last) return { kind: 'again' };

  const changed = chain.flatMap(({ candidate }) => candidate.change.files);
  const gates = await gatekeeper.run(last.commit, { base: from, changed, signal });
  if (!gates.passed) {
    if (chain.length > 1) return { kind: 'refused' };
    settle(last.candidate, await blame(tools, gates, from, changed));
    return { kind: 'again' };
  }

  for (const { candidate } of chain) {
    if (await candidate.isWanted()) continue;
    settle(candidate, { kind: 'withdrawn' });
    return { kind: 'again' };
  }
  signal.throwIfAborted();
  await tools.beforeMove(
    chain.map(({ candidate }) => candidate.id),
    from,
  );
  try {
    await branch.advance(from, last.commit);
  } catch (error) {
    return (await branch.tip()) === from ? { kind: 'refused', error } : { kind: 'again' };
  }
  for (const { candidate, commit } of chain) settle(candidate, { kind: 'landed', commit });
  return { kind: 'again' };
}

export function obstruction(error: unknown): LandingOutcome {
  return { kind: 'obstructed', reasons: [{ rule: 'cannot-land', message: explain(error) }] };
}

async function buildChain<Item extends Candidate>(
  { repository, branch }: LandingTools,
  from: string,
  candidates: readonly Item[],
  settle: Settle<Item>,
): Promise<{ candidate: Item; commit: string }[]> {
  const uncommitted = await branch.uncommittedPaths();
  const chain: { candidate: Item; commit: string }[] = [];
  for (const candidate of candidates) {
    const inTheWay = candidate.change.files.filter((file) => uncommitted.has(file));
    if (inTheWay.length > 0) {
      settle(candidate, { kind: 'obstructed', reasons: inTheWay.map(uncommittedReason) });
      continue;
    }
    const parent = chain.at(-1)?.commit ?? from;
    const { change, conflicts } = await carryChange(repository, candidate.change, parent);
    if (change && conflicts.length === 0) {
      chain.push({ candidate, commit: await branch.commit(`${change.commit}^{tree}`, parent, candidate.message) });
    } else if (parent === from) {
      // Against an earlier link, which may yet fail, the verdict waits for the next round.
      settle(
        candidate,
        conflicts.length > 0 ? { kind: 'rejected', reasons: conflicts.map(conflictReason) } : { kind: 'landed' },
      );
    }
  }
  return chain;
}

/** A change is not sent back for a branch that fails without it. */
async function blame(tools: LandingTools, gates: GateRun, from: string, changed: string[]): Promise<LandingOutcome> {
  const alone = await tools.gatekeeper.run(from, { changed, signal: tools.signal });
  if (alone.passed) return { kind: 'rejected', reasons: gateReasons(gates) };
  const { name } = tools.branch;
  const message = phrase(
    `The gates fail on "${name}" even without this change. It lands once they pass again.`,
    `即使没有这项改动，“${name}”上的门禁也不通过。门禁恢复后它就会合入。`,
  );
  return { kind: 'obstructed', reasons: [{ rule: 'red-base', message }, ...gateReasons(alone)] };
}

function uncommittedReason(file: string): Reason {
  const message = phrase(
    `You have uncommitted work in ${file}, which this change also touches. Commit or stash it, and the change lands.`,
    `${file} 里有你未提交的内容，而这项改动也涉及它。提交或暂存（stash）之后，改动就会合入。`,
  );
  return { rule: 'uncommitted-work', file, message };
}

function conflictReason(file: string): Reason {
  const message = phrase(
    `The branch has moved on, and ${file} now conflicts. Resolve the conflict, keeping the intent of both sides.`,
    `分支已有新提交，${file} 出现冲突。请解决冲突，并保留双方的意图。`,
  );
  return { rule: 'conflict', file, message };
}
