import { explain } from '../../i18n/errors';
import type { Phrase } from '../../i18n/phrase';
import { Journal } from '../../journal/journal';
import type { JournalState } from '../../journal/state';
import type { Branch } from '../../landing/branch';
import { LandingQueue } from '../../landing/queue';
import { keepAwake } from '../../workspace/processes/awake';
import { openLedger } from '../ledger/file';
import type { LiveRun } from '../live';
import type { Project } from '../project';
import { trustGuard } from '../setup/trust';
import { openWorkshop } from '../workshop';
import { Coordinator } from './coordinator';
import { writeDailyNotes } from './daily-notes';
import type { DispatchOptions } from './dispatcher';
import { clearOldWork } from './housekeeping';
import { LiveBoard, type RunListeners } from './live-board';
import { runFacts, tryCoordinatorLock } from './lock';
import { Occupancy } from './occupancy';
import { recover } from './recovery';
import { openRunner } from './runners';
import type { Session } from './session';
import { ModuleSummaries } from './summaries';
import { Wakeup } from './wakeup';

export interface RunOptions extends DispatchOptions, RunListeners {
  /** Stops the run. Work in progress is kept. */
  readonly signal?: AbortSignal;
}

export interface Coordination {
  readonly run: LiveRun;
  /** The journal's, as the run left it. */
  readonly state: JournalState;
  /** The cap that stopped the run while tasks were still ready. */
  readonly capped?: Phrase;
  readonly failure?: Error;
}

type Ending = Pick<Coordination, 'capped' | 'failure'>;

/** Is the coordinator from the taking of its lock to the release. Undefined where another run holds the lock. */
export async function coordinate(
  project: Project,
  branch: Branch,
  options: RunOptions,
): Promise<Coordination | undefined> {
  const { host, repository, device } = project;
  const facts = runFacts(host, branch.name, { brief: options.once ?? false });
  const lock = await tryCoordinatorLock(repository, facts);
  if (!lock) return undefined;

  const wakeup = new Wakeup();
  const occupancy = new Occupancy(wakeup.wake);
  const stop = (): void => occupancy.stopAll();
  if (options.signal?.aborted) stop();
  options.signal?.addEventListener('abort', stop);
  const board = new LiveBoard(repository, facts, options);
  const letSleep = keepAwake(device.env);
  try {
    const session = await openSession(project, branch, board, occupancy.signal);
    const ending = await runSession(session, new Coordinator(session, occupancy, wakeup, options)).finally(() =>
      session.workshop.close(),
    );
    return { run: board.run, state: session.journal.state, ...ending };
  } finally {
    letSleep();
    options.signal?.removeEventListener('abort', stop);
    await board.close().finally(() => lock.release());
  }
}

async function openSession(project: Project, branch: Branch, board: LiveBoard, signal: AbortSignal): Promise<Session> {
  const { repository } = project;
  const journal = await Journal.open(repository.stateDir);
  const workshop = await openWorkshop(project);
  const beforeMove = (ids: readonly string[], from: string): Promise<void> => {
    // A revert goes through the same queue, and is safe to repeat without a record.
    journal.append({ type: 'landing-started', tasks: ids.filter((id) => journal.state.open.has(id)), from });
    return journal.flush();
  };
  const { runner, cluster } = await openRunner({ project, journal, workshop, board });
  const { gatekeeper } = cluster ?? workshop;
  const landing = new LandingQueue({ repository, branch, gatekeeper, signal, beforeMove });
  return {
    project,
    journal,
    ledger: openLedger(project),
    branch,
    workshop,
    runner,
    cluster,
    landing,
    board,
    summaries: new ModuleSummaries(project),
    requireTrust: trustGuard(project),
  };
}

async function runSession(session: Session, coordinator: Coordinator): Promise<Ending> {
  const { journal } = session;
  const startedMs = Date.now();
  await recover(session);
  const ending: Ending = await coordinator.run().then(
    (capped) => ({ capped }),
    (failure: Error) => ({ failure }),
  );
  // A cluster may journal late calls until it is closed.
  await session.runner.close();
  const stopped = ending.failure ? explain(ending.failure) : ending.capped;
  if (stopped) journal.append({ type: 'notice', kind: 'stopped', message: stopped });
  await clearOldWork(session);
  await writeDailyNotes(session, startedMs);
  await journal.checkpoint();
  return ending;
}
