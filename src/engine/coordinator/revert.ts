import { ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import { revertMessage } from '../../landing/message';
import type { Task } from '../../ledger/task';
import { changeOfTree } from '../../workspace/changes';
import { git } from '../../workspace/git';
import { otherBranchReason } from './misfit';
import type { Session } from './session';

/** Undoes a task's commit with a new one, which must pass the gates like any other. Gives that commit. */
export async function revertLanding(
  session: Session,
  { id, title }: Task,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { project, journal, landing } = session;
  await session.requireTrust();
  const finished = journal.state.finished.get(id);
  const elsewhere = await otherBranchReason(session, finished?.branch);
  if (elsewhere) throw new ReinsError(elsewhere.message);
  const landed = await commitOf(session, id, finished?.commit as string);
  const change = await changeOfTree(project.repository, `${landed}~1^{tree}`, landed);
  if (!change) return undefined;

  const isWanted = (): Promise<boolean> => Promise.resolve(!signal.aborted);
  const outcome = await landing.land({ id, change, message: revertMessage(id, title, landed), isWanted });
  if (outcome.kind === 'landed') return outcome.commit;
  const causes = outcome.kind === 'withdrawn' ? [] : outcome.reasons.map(causeOf);
  throw new ReinsError(joinPhrases([phrase(`${id} was not reverted.`, `${id} 未能撤销。`), ...causes]));
}

/** A rewritten commit may hold the user's own work too, so it serves only once git has pruned the original. */
async function commitOf({ project, branch }: Session, id: string, original: string): Promise<string> {
  const isKept = (await git(project.repository, ['cat-file', '-e', original], { allowFailure: true })) !== undefined;
  const commit = isKept ? original : await branch.findLanding(id);
  if (commit) return commit;
  throw new ReinsError(
    phrase(`"${branch.name}" no longer has the commit of ${id}.`, `“${branch.name}”上已经没有 ${id} 的提交。`),
    phrase('Undo its change by hand, or retry the task.', '请手动撤销它的改动，或重试该任务。'),
  );
}

function causeOf({ rule, file, message }: Reason): Phrase {
  return rule === 'conflict'
    ? phrase(`Later commits changed the same lines of ${file}.`, `之后的提交改动了 ${file} 的相同位置。`)
    : message;
}
