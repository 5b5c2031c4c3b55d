import { explain, InputError, ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import { readState } from '../../journal/checkpoint';
import { waitOfRecord } from '../../review/waiting';
import { delay } from '../../workspace/clock';
import { coordinate, type Coordination, type RunOptions } from '../coordinator/coordinate';
import { Inbox, type Decision, type Reply } from '../inbox';
import { openLedger } from '../ledger/file';
import { decideProposal } from '../measure/proposals';
import type { Project } from '../project';
import { requireTrust } from '../setup/trust';
import { targetBranch } from '../target-branch';
import { checkDecision } from './decision-rules';

export type { Decision };

const LOOK_EVERY_MS = 50;

export interface DecisionResult {
  readonly message: Phrase;
  /** False where an approved or submitted change could not land after all. The message says why. */
  readonly ok: boolean;
  /** For `take`. */
  readonly worktree?: string;
  readonly commit?: string;
}

/**
 * Carries out a person's decision. A running coordinator is left to follow it up. With none, this host
 * is the coordinator meanwhile, and an approved or submitted change has landed by the time this resolves.
 */
export async function decide(
  project: Project,
  decision: Decision,
  options: Pick<RunOptions, 'signal' | 'onLive' | 'onNews'> = {},
): Promise<DecisionResult> {
  const ofProposal = await decideProposal(project, decision);
  if (ofProposal) return { message: ofProposal, ok: true };

  const { stateDir } = project.repository;
  const before = await readState(stateDir);
  const { id } = checkDecision(decision, await openLedger(project).read(), before);
  const { action } = decision;
  const goesOn = (action === 'approve' && before.open.has(id)) || (action === 'submit' && !decision.skeleton);
  // These run the gates, so they are refused before anything is journalled.
  if (goesOn || action === 'revert') await requireTrust(project);
  const branch = await targetBranch(project, (before.open.get(id) ?? before.finished.get(id))?.branch);
  const coordinateOnce = (ids: string[]): Promise<Coordination | undefined> =>
    coordinate(project, branch, { ...options, ids, once: true });

  const inbox = new Inbox(project.repository);
  const name = await inbox.post({ type: 'decision', decision: { ...decision, id }, seen: before.open.get(id)?.since });
  let own: Coordination | undefined;
  let reply: Reply | undefined;
  while (!reply) {
    own = await coordinateOnce([]);
    if (!own) await delay(LOOK_EVERY_MS);
    reply = await inbox.collect(name);
    if (!reply && own?.failure) throw own.failure;
  }
  if (reply.refusal) throw reply.refusal === 'input' ? new InputError(reply.message) : new ReinsError(reply.message);

  const { message } = reply;
  const record = (await readState(stateDir)).open.get(id);
  if (!own || !goesOn)
    return { message, ok: true, worktree: record?.phase.kind === 'taken' ? record.phase.worktree : undefined };
  if (record?.phase.kind === 'queued' && record.decided) own = (await coordinateOnce([id])) ?? own;
  return followUp(message, id, own);
}

/** How far an approved or submitted task has come. */
function followUp(message: Phrase, id: string, { state, capped, failure }: Coordination): DecisionResult {
  const and = (ok: boolean, ...more: Phrase[]): DecisionResult => ({ message: joinPhrases([message, ...more]), ok });
  const commit = state.finished.get(id)?.commit;
  if (commit)
    return { ...and(true, phrase(`It landed as ${commit.slice(0, 7)}.`, `已合入为 ${commit.slice(0, 7)}。`)), commit };

  const record = state.open.get(id);
  const wait = record && waitOfRecord(record);
  if (wait) {
    const ok = wait.kind === 'held' || wait.kind === 'question';
    return and(
      ok,
      phrase('It waits for you again:', '它又在等你处理：'),
      ...wait.reasons.map((reason) => reason.message),
    );
  }
  if (record?.sentBack) {
    return and(
      false,
      phrase('It goes back to an agent:', '它被退回给 Agent：'),
      ...record.sentBack.map((reason) => reason.message),
    );
  }
  const stopped = failure ? explain(failure) : capped;
  if (record && stopped) return and(!failure, phrase('It goes on in the next run:', '将在下次运行时继续：'), stopped);
  return and(true);
}
