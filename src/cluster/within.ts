import { delay } from '../workspace/clock';

/** Undefined where the wait takes longer. A command to a lost server never ends by itself. */
export function within<Value>(limitMs: number, wait: Promise<Value>): Promise<Value | undefined> {
  const over = new AbortController();
  return Promise.race([wait, delay(limitMs, over.signal).then(() => undefined)]).finally(() => over.abort());
}
