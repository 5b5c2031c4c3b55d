import type { Change } from '../../journal/records';
import { link } from '../checkout';
import { resolved } from '../folders';
import { tryLock } from '../lock';
import { endLeftoverProcesses } from '../processes/tree';
import type { Slot, SlotState } from './slot';
import { snapshotOf } from './snapshot';

/** Does something with a slot that nobody holds, once all that a dead holder left running has ended. */
export async function withIdleSlot<T>(slot: Slot, act: (state: SlotState) => Promise<T>): Promise<T | undefined> {
  const lock = await tryLock(slot.lock);
  if (!lock) return undefined;
  try {
    const state = await slot.read();
    if (state.inUse) await endLeftoverProcesses(slot.checkout.root);
    return await act(state);
  } finally {
    await lock.release();
  }
}

/** Takes a dead attempt's work out of its slot, and frees the slot. Asked again, it gives the same. */
export function salvageSlot(slot: Slot, base: string, owner?: string): Promise<Change | undefined> {
  return withIdleSlot(slot, async (state) => {
    const left = state.work ?? state.salvaged;
    if (!left || (owner && left.owner && owner !== left.owner)) return undefined;
    if (!state.work) return state.salvaged?.change;
    const change = await abandonedWork(slot, state, base);
    await freeSlot(slot, state, change);
    return change;
  });
}

export async function abandonedWork(slot: Slot, state: SlotState, base: string): Promise<Change | undefined> {
  if (!state.commit || !(await resolved(slot.checkout.root))) return undefined;
  await link(slot.checkout, state.commit);
  return snapshotOf(slot, state, base);
}

export function freeSlot(slot: Slot, state: SlotState, change: Change | undefined): Promise<void> {
  return slot.write({ ...state, inUse: false, work: undefined, salvaged: { owner: state.work?.owner, change } });
}
