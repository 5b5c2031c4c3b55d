import { withLock } from '../../workspace/lock';

/** Does the work under a lock that all processes share. A caller that aborts while it waits is let go at once. */
export function inTurn<T>(lock: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const leave = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', leave);
    withLock(lock, () => {
      signal.removeEventListener('abort', leave);
      signal.throwIfAborted();
      return work();
    }).then(resolve, reject);
  });
}
