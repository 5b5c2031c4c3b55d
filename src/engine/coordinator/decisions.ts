// A person's decisions, as the coordinator carries them out. Each only moves the task; the run loop does the rest.
import type { Progress } from '../../attempt/job';
import { resumeFrom, sendBack, submittedProgress } from '../../attempt/progress';
import { unlessMissing } from '../../common/missing';
import { InputError } from '../../i18n/errors';
import { phrase, verbatim, type Phrase } from '../../i18n/phrase';
import type { Phase } from '../../journal/events';
import type { Action, Feedback } from '../../journal/records';
import type { Task } from '../../ledger/task';
import { maskSecrets } from '../../syntax/secrets';
import { carryChange, markRef } from '../../workspace/changes';
import { findRepository } from '../../workspace/repository';
import type { Decision } from '../inbox';
import { checkDecision } from '../review/decision-rules';
import { readProgress, saveProgress } from '../task-store';
import { SENT_BACK } from './lessons';
import { revertLanding } from './revert';
import type { Session } from './session';

const QUEUED: Phase = { kind: 'queued' };

interface Case extends Decision {
  readonly session: Session;
  readonly row: Task;
  /** Undefined where Reins has nothing open for the task. */
  readonly phase?: Phase;
  readonly progress?: Progress;
  readonly signal: AbortSignal;
}

interface Ruling {
  /** What became of the task, to follow its id. */
  readonly message: Phrase;
  readonly phase?: Phase;
  readonly feedback?: Feedback;
}

const RULINGS: Record<Action, (decided: Case) => Promise<Ruling>> = {
  approve,
  reject,
  answer,
  retry,
  take,
  submit,
  cancel,
  revert,
  restore,
  'hand-over': handOver,
};

/** Whether an agent at work on the task is stopped first. */
export function interruptsWork(action: Action): boolean {
  return action === 'cancel' || action === 'take';
}

export async function applyDecision(session: Session, decision: Decision, signal: AbortSignal): Promise<Phrase> {
  const { project, journal, ledger } = session;
  const { id, action } = decision;
  const row = checkDecision(decision, await ledger.read(), journal.state);
  const text = decision.text && maskSecrets(decision.text.trim());
  const progress = await readProgress(project.repository, id);
  const phase = journal.state.open.get(id)?.phase;
  const { message, ...passage } = await RULINGS[action]({ ...decision, text, session, row, phase, progress, signal });

  // What a person has judged is a case for calibration, so its commit is kept.
  const judged = ['approve', 'reject', 'revert'].includes(action) ? progress?.change : undefined;
  if (judged) await markRef(project.repository, `judged/${judged.commit}`, judged.commit);
  const change = judged && { base: judged.base, commit: judged.commit };
  journal.append({ type: 'decided', task: id, action, note: text, change, ...passage });
  await journal.flush();
  return phrase(`${id} ${message.en}`, `${id} ${message.zh}`);
}

async function approve({ session, id, phase }: Case): Promise<Ruling> {
  const message = phrase('is approved.', '已批准。');
  if (phase?.kind === 'held') return { message, phase: phase.next };
  if (phase?.kind === 'obstructed') return { message, phase: { kind: 'verified' } };
  await session.ledger.setStatus(id, 'done');
  return { message: phrase('is marked done.', '已标为完成。') };
}

async function reject({ session, id, text, progress, phase }: Case): Promise<Ruling> {
  await saveProgress(session.project.repository, id, phase && progress && sendBack(progress));
  return {
    message: phrase('is sent back with your note.', '已带着你的意见退回。'),
    phase: QUEUED,
    feedback: noteOf(text),
  };
}

function answer({ phase, text = '' }: Case): Promise<Ruling> {
  const feedback: Feedback = { kind: 'answer', question: phase?.kind === 'asked' ? phase.question : '', answer: text };
  return Promise.resolve({
    message: phrase('goes on with your answer.', '将带着你的回答继续。'),
    phase: QUEUED,
    feedback,
  });
}

async function retry({ session, id, text, stage, progress, phase }: Case): Promise<Ruling> {
  // The change of a finished task is on the branch already.
  const kept = progress && (phase ? progress : { ...progress, change: undefined, decisions: [], pitfalls: [] });
  const next = kept && (stage ? resumeFrom(kept, stage) : phase && sendBack(kept));
  await saveProgress(session.project.repository, id, next);
  return {
    message: phrase('is to do again, with fresh attempts and budget.', '已重新排队，尝试次数和预算已重置。'),
    phase: QUEUED,
    feedback: noteOf(text),
  };
}

async function take({ session, id, phase, progress }: Case): Promise<Ruling> {
  const { project, branch, workshop } = session;
  const inWorktree = (worktree: string): Phrase =>
    phrase(`is yours, in ${worktree}`, `已交给你，工作目录：${worktree}`);
  if (phase?.kind === 'taken') return { message: inWorktree(phase.worktree) };
  const base = await branch.tip();
  const work = phase && progress?.change && (await carryChange(project.repository, progress.change, base)).change;
  const worktree = await workshop.workspace.forPerson(id, work?.commit ?? base);
  return { message: inWorktree(worktree), phase: { kind: 'taken', worktree } };
}

async function submit({ session, id, phase, progress, text, skeleton = false }: Case): Promise<Ruling> {
  const { project, workshop, branch } = session;
  const { worktree } = phase as Extract<Phase, { kind: 'taken' }>;
  // The person may have merged or rebased meanwhile.
  const checkout = await unlessMissing(findRepository(worktree, project.device.env));
  const change = checkout && (await workshop.workspace.salvage(worktree, await branch.forkPoint(checkout)));
  if (!change) throw new InputError(phrase(`${worktree} holds no change yet.`, `${worktree} 里还没有任何改动。`));
  await markRef(project.repository, `submitted/${change.commit}`, change.commit);
  const submitted = submittedProgress(change, { skeleton }, progress);
  await saveProgress(project.repository, id, { ...submitted, summary: text });
  return { message: phrase('is submitted.', '已提交。'), phase: QUEUED };
}

async function cancel({ session, id }: Case): Promise<Ruling> {
  await session.ledger.setStatus(id, 'cancelled');
  return { message: phrase('is cancelled. Any work on it is kept.', '已取消。已有的工作会保留。') };
}

async function revert({ session, row, text, signal }: Case): Promise<Ruling> {
  const commit = await revertLanding(session, row, signal);
  await saveProgress(session.project.repository, row.id, undefined);
  const by = commit ? ` (${commit.slice(0, 7)})` : '';
  const feedback = noteOf(text || 'An earlier change for this task landed, and a person reverted it.');
  return {
    message: phrase(`is reverted${by}, and its row is open again.`, `已撤销${by}，该行已重新打开。`),
    phase: QUEUED,
    feedback,
  };
}

async function restore({ session, id }: Case): Promise<Ruling> {
  await session.ledger.setStatus(id, 'done');
  return { message: phrase('is marked done again.', '已恢复为完成。') };
}

async function handOver({ session, id, row }: Case): Promise<Ruling> {
  if (!row.forAgent) await session.ledger.handToAgent(id);
  await session.ledger.setStatus(id, 'todo');
  return { message: phrase('is handed to an agent.', '已交给 Agent。') };
}

function noteOf(text: string | undefined): Feedback | undefined {
  return text ? { kind: 'rejection', reasons: [{ rule: SENT_BACK, message: verbatim(text) }] } : undefined;
}
