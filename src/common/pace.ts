import { setImmediate } from 'node:timers';

const SLICE_MS = 15;

/** Calls `step` for each item, and gives way often enough that long work does not freeze Obsidian's window. */
export async function paced<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    step(item);
    if (performance.now() < sliceEnd) continue;
    await giveWay();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/** Not `node:timers/promises`: Electron does not wake Node's loop for those, so they wait for some other event. */
export function giveWay(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
