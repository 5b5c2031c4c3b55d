import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until the condition gives something truthy, and returns that. */
export async function waitFor(label, condition, deadlineMs = 60_000) {
  const end = Date.now() + deadlineMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > end) throw new Error(`Timed out waiting for ${label}`);
    await sleep(25);
  }
}
