import path from 'node:path';
import { lockHolder, tryLock, type Lock } from '../../workspace/lock';
import type { Repository } from '../../workspace/repository';
import type { Host } from '../host';
import type { LiveRun } from '../live';

export interface RunFacts extends Pick<LiveRun, 'host' | 'pid' | 'branch' | 'startedAt'> {
  /** The holder only carries out a decision or records a cost, so a run waits its turn. */
  readonly brief: boolean;
}

export function runFacts({ kind }: Host, branch: string, { brief }: Pick<RunFacts, 'brief'>): RunFacts {
  return { host: kind, pid: process.pid, branch, startedAt: new Date().toISOString(), brief };
}

export function tryCoordinatorLock(repository: Repository, facts: RunFacts): Promise<Lock | undefined> {
  return tryLock(lockOf(repository), facts);
}

/** The run that holds the lock, whichever host owns it. */
export async function currentCoordinator(repository: Repository): Promise<RunFacts | undefined> {
  return (await lockHolder<RunFacts>(lockOf(repository)))?.info;
}

function lockOf({ stateDir }: Repository): string {
  return path.join(stateDir, 'coordinator');
}
