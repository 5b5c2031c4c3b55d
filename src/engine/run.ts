import { explain, InputError, ReinsError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import { clockTime } from '../journal/time';
import { waitOf } from '../review/waiting';
import type { Waiting } from '../schedule/schedule';
import { delay } from '../workspace/clock';
import { coordinate, type Coordination, type RunOptions } from './coordinator/coordinate';
import { currentCoordinator, type RunFacts } from './coordinator/lock';
import { PrecheckError } from './coordinator/preflight';
import { openLedger } from './ledger/file';
import { requireTask } from './ledger/require-task';
import { scheduleOf } from './next';
import type { Project } from './project';
import { targetBranch } from './target-branch';

export type { RunOptions };

const TURN_POLL_MS = 100;
const HOST_NAMES = { plugin: 'Obsidian', cli: 'CLI', mcp: 'MCP' };

export interface RunSummary {
  readonly landed: readonly string[];
  /** All that waits for a person now, from this run or before it. */
  readonly waiting: readonly string[];
  /** Why each other open or named task did not start. Empty after a failure. */
  readonly notReady: readonly Waiting[];
  readonly costUsd: number;
  /** Why the run ended while tasks were still ready. */
  readonly stopped?: Phrase;
  /** Whether that was a failure, such as a bad key or a red branch, and not a cap. */
  readonly failed: boolean;
  /** The output of the precheck that failed. */
  readonly detail?: string;
}

/** Dispatches until nothing is ready. Throws an InputError for an unknown id, or for settings that are not trusted. */
export async function run(project: Project, options: RunOptions = {}): Promise<RunSummary> {
  const file = openLedger(project);
  const before = await file.read();
  const ids = options.ids?.length ? options.ids.map((id) => requireTask(before, id).id) : undefined;
  const { run, state, capped, failure } = await coordinateInTurn(project, { ...options, ids });
  if (failure instanceof InputError || (failure && !(failure instanceof ReinsError))) throw failure;
  const ledger = await file.read().catch(() => before);
  const notReady = failure ? [] : scheduleOf(ledger, state, ids).waiting;
  return {
    landed: run.landed,
    waiting: ledger.tasks.filter((row) => (waitOf(row, state)?.kind ?? 'foreign') !== 'foreign').map(({ id }) => id),
    notReady: notReady.filter(({ id }) => !run.landed.includes(id)),
    costUsd: run.costUsd,
    stopped: failure ? explain(failure) : capped,
    failed: failure !== undefined,
    detail: failure instanceof PrecheckError ? failure.precheck.detail : undefined,
  };
}

async function coordinateInTurn(project: Project, options: RunOptions): Promise<Coordination> {
  const branch = await targetBranch(project);
  for (;;) {
    const coordination = await coordinate(project, branch, options);
    if (coordination) return coordination;
    const holder = await currentCoordinator(project.repository);
    if (holder && (!holder.brief || options.signal?.aborted)) throw alreadyRunning(holder);
    await delay(TURN_POLL_MS);
  }
}

function alreadyRunning({ host, pid, startedAt }: RunFacts): ReinsError {
  const who = `${HOST_NAMES[host]}, pid ${pid}, ${clockTime(startedAt)}`;
  return new ReinsError(
    phrase(`Another run holds this repository (${who}).`, `已有一次运行正在处理这个仓库（${who}）。`),
    phrase(
      'It starts ready rows by itself; "reins stop" ends it.',
      '它会自动开始就绪的任务；可用 "reins stop" 结束它。',
    ),
  );
}
