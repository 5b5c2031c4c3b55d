import path from 'node:path';
import { lockHolder, tryLock, type Lock } from '../../workspace/lock';
import type { Repository } from '../../workspace/repository';
import type { LiveRun } from '../live';

export type RunFacts = Pick<LiveRun, 'host' | 'pid' | 'branch' | 'startedAt'>;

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
