import { explain } from '../../i18n/errors';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import { markRef } from '../changes';
import type { People } from '../person';
import type { Pools } from './pools';
import { abandonedWork, freeSlot, withIdleSlot } from './salvage';
import type { Slot, SlotState } from './slot';

const DAY_MS = 24 * 60 * 60 * 1000;

/** How long a dead attempt's work waits in its worktree for `salvage`, before it is moved to a ref. */
const UNCLAIMED_MS = DAY_MS;
const UNUSED_MS = 14 * DAY_MS;

/** Ends what dead holders left running, saves the work that nobody came for, and removes worktrees long unused. */
export async function tidyWorktrees(pools: Pools, people: People): Promise<Phrase[]> {
  const notices = await people.dropOlderThan(Date.now() - UNUSED_MS);
  for (const slot of await pools.slots()) {
    const state = await slot.read();
    if (!state.inUse && !state.work && idleMs(state) < UNUSED_MS) continue;
    const attempt = (held: SlotState): Promise<Phrase | undefined> =>
      tidySlot(slot, held).catch((error: unknown) => keep(slot, held, error));
    notices.push(await withIdleSlot(slot, attempt));
  }
  for (const slot of await pools.foreignSlots()) await expire(slot);
  return notices.filter((notice) => notice !== undefined);
}

/** For a repository that may be gone, and so never tidies up by itself. Failures are for its own runs to report. */
async function expire(slot: Slot): Promise<void> {
  const isExpired = (state: SlotState): boolean => !state.work && !state.reported && idleMs(state) >= UNUSED_MS;
  if (!isExpired(await slot.read())) return;
  await withIdleSlot(slot, async (state) => isExpired(state) && slot.remove()).catch(() => undefined);
}

async function tidySlot(slot: Slot, state: SlotState): Promise<Phrase | undefined> {
  if (state.work) return rescue(slot, state);
  if (idleMs(state) >= UNUSED_MS) await slot.remove();
  else await slot.write({ ...state, inUse: false });
  return undefined;
}

async function rescue(slot: Slot, state: SlotState): Promise<Phrase | undefined> {
  if (state.reported || !state.commit) return undefined;
  const change = await abandonedWork(slot, state, state.commit);
  if (!change) return void (await freeSlot(slot, state, undefined));
  if (idleMs(state) < UNCLAIMED_MS) return undefined;
  const name = `rescued/${change.commit.slice(0, 12)}`;
  await markRef(slot.checkout, name, change.commit);
  await slot.write({ ...state, inUse: false, work: undefined });
  return phrase(
    `Work that an interrupted attempt left behind is saved as refs/reins/${name}.`,
    `一次被中断的尝试留下的工作已保存为 refs/reins/${name}。`,
  );
}

/** A worktree that cannot be cleared is reported once. */
async function keep(slot: Slot, state: SlotState, error: unknown): Promise<Phrase | undefined> {
  if (state.reported) return undefined;
  await slot.write(state.work ? { ...state, reported: true } : { reported: true });
  const kept = phrase(`The worktree ${slot.checkout.root} is kept.`, `工作树 ${slot.checkout.root} 已保留。`);
  return joinPhrases([kept, explain(error)]);
}

function idleMs({ usedAt }: SlotState): number {
  return usedAt ? Date.now() - Date.parse(usedAt) : Infinity;
}
