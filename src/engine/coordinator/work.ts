import type { AttemptJob, AttemptOutcome, AttemptResult } from '../../attempt/job';
import { phrase, verbatim } from '../../i18n/phrase';
import type { Reason } from '../../journal/records';
import type { TaskRecord } from '../../journal/state';
import { taskKey } from '../../journal/task-key';
import type { Task } from '../../ledger/task';
import { wakingTimer } from '../../workspace/clock';
import { briefOf } from '../brief';
import { notesOf } from '../notes/notes';
import { readProgress, saveProgress } from '../task-store';
import { protectedPaths } from '../vault-paths';
import { AttemptMonitor, type MonitorOptions } from './attempt-monitor';
import { titleOfWork } from './misfit';
import { afterAttempt, REQUEUED } from './outcomes';
import type { Session } from './session';

const PICKED_UP = phrase('picked up from the last run', '接续上次运行中的尝试');

/**
 * Claims a row, makes one attempt at it, and journals where that leaves the task. Where the journal shows an
 * attempt already, an earlier coordinator sent it to a cluster, and that one is seen to its end.
 */
export async function workOn(session: Session, task: Task, options: MonitorOptions): Promise<AttemptOutcome> {
  const { project, journal, board, runner, cluster } = session;
  const { id, title } = task;
  const before = journal.state.open.get(id)?.phase;
  const inFlight = before?.kind === 'working' ? before : undefined;
  const job = inFlight
    ? { ...(await jobFor(session, task, options.signal)), id: inFlight.attempt, base: inFlight.base }
    : await claim(session, task, options.signal);
  if (!job) return { kind: 'interrupted' };
  const record = journal.state.open.get(id) as TaskRecord;
  board.begin({ id, title, attempt: job.number, stage: 'preparing', costUsd: record.totalUsd });
  const message = job.number > 1 ? phrase(`attempt ${job.number}`, `第 ${job.number} 次尝试`) : verbatim(title);
  board.tell({ kind: 'started', task: id, message: inFlight ? PICKED_UP : message });

  const monitor = new AttemptMonitor(session, record, job.id, options);
  const attempt = inFlight && cluster ? cluster.resume(job, monitor) : runner.attempt(job, monitor);
  const { outcome, progress } = await withinTimeLimit(attempt, job, monitor);
  if (outcome.kind !== 'passed') board.end(id);
  await monitor.settled();
  await saveProgress(project.repository, id, progress);
  journal.append({
    type: 'attempt-ended',
    task: id,
    outcome: outcome.kind,
    ...afterAttempt(outcome, record, project.settings),
    actions: monitor.actions,
    score: progress.evidence?.evaluation?.score,
  });
  for (const { name } of progress.evidence?.gates.filter((gate) => gate.outcome === 'flaky' && !gate.cached) ?? []) {
    const flaky = phrase(
      `The gate ${name} failed and then passed on the same tree, for ${id}.`,
      `门禁 ${name} 在 ${id} 的同一份代码上先失败、后通过。`,
    );
    journal.append({ type: 'notice', kind: 'flaky', task: id, message: flaky });
  }
  return outcome;
}

/** Undefined where the row is no longer to do: a person may have changed it, or switched branches, a moment ago. */
async function claim(session: Session, task: Task, signal: AbortSignal): Promise<AttemptJob | undefined> {
  const { journal, ledger, branch } = session;
  const { id, module } = task;
  let isClaimed = false;
  try {
    const job = await jobFor(session, task, signal);
    const phase = { kind: 'working', attempt: job.id, base: job.base } as const;
    const title = titleOfWork(journal.state.open.get(id), job);
    const cells = await ledger.statusCells(id);
    journal.append({ type: 'attempt-started', task: id, phase, title, module, branch: branch.name, cells });
    isClaimed = (await ledger.setStatus(id, 'running', { onlyFrom: ['todo'] })) !== undefined;
    return isClaimed ? job : undefined;
  } catch (error) {
    const isLedgerThere = await ledger.read().catch(() => undefined);
    if (isLedgerThere) throw error;
    return undefined;
  } finally {
    if (!isClaimed && journal.state.open.get(id)?.phase.kind === 'working') {
      journal.append({ type: 'attempt-ended', task: id, outcome: 'interrupted', ...REQUEUED });
    }
  }
}

async function jobFor(session: Session, task: Task, signal: AbortSignal): Promise<AttemptJob> {
  const { project, journal, ledger: file, branch } = session;
  const { repository, settings } = project;
  const record = journal.state.open.get(task.id);
  const ledger = await file.read();
  const brief = await briefOf(project, file, ledger, task);
  await session.summaries.prepare(brief, signal);
  const [notes, base] = await Promise.all([notesOf(project), branch.tip()]);
  // The vault's skills are read afresh for each task, and may have gained commands.
  await session.requireTrust(notes);
  return {
    id: `${taskKey(task.id)}-${Date.now().toString(36)}`,
    task: brief,
    number: (record?.failures ?? 0) + 1,
    base,
    progress: record && (await readProgress(repository, task.id)),
    parent: record?.parent ? await readProgress(repository, record.parent) : undefined,
    feedback: record?.feedback ?? [],
    approved: record?.approved ?? [],
    settings,
    notes,
    protectedPaths: protectedPaths(project),
    language: ledger.language,
  };
}

async function withinTimeLimit(
  attempt: Promise<AttemptResult>,
  job: AttemptJob,
  monitor: AttemptMonitor,
): Promise<AttemptResult> {
  const { minutes } = job.settings.limits;
  let timedOut = false;
  const timer = wakingTimer(minutes * 60_000, () => {
    timedOut = true;
    monitor.abort();
  });
  const result = await attempt.finally(() => timer.cancel());
  if (!timedOut || result.outcome.kind !== 'interrupted') return result;
  return { ...result, outcome: { kind: 'rejected', reasons: [timeLimitReason(minutes)] } };
}

function timeLimitReason(minutes: number): Reason {
  const message = phrase(
    `The attempt was not finished within ${minutes} minutes. Go on from the work so far, or split the task.`,
    `这次尝试未能在 ${minutes} 分钟内完成。请接着已有的工作继续，或拆分任务。`,
  );
  return { rule: 'time-limit', message };
}
