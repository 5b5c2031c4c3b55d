import type { Task } from '../ledger/task';
import { isFinished, type Graph } from './graph';

/** That of a row that gives none: after high, before low. */
const MIDDLE_PRIORITY = 2;

/** Sorts positions by priority (inherited from what each blocks), then the longest chain behind each, then row order. */
export function inDispatchOrder(
  positions: readonly number[],
  tasks: readonly Task[],
  { needs, neededBy }: Graph,
): number[] {
  const priority = new Int32Array(tasks.length);
  const chain = new Int32Array(tasks.length);
  const unranked = new Int32Array(tasks.length);
  const ranked: number[] = [];
  tasks.forEach((task, position) => {
    priority[position] = task.priority ?? MIDDLE_PRIORITY;
    unranked[position] = neededBy[position]?.length ?? 0;
    if (unranked[position] === 0) ranked.push(position);
  });

  // From the ends of the chains back to their starts. A cycle is never reached, and passes nothing on.
  for (const position of ranked) {
    const isOpen = !isFinished(tasks[position] as Task);
    for (const needed of needs[position] ?? []) {
      if (needed >= tasks.length) continue;
      if (isOpen) {
        priority[needed] = Math.min(at(priority, needed), at(priority, position));
        chain[needed] = Math.max(at(chain, needed), at(chain, position) + 1);
      }
      unranked[needed] = at(unranked, needed) - 1;
      if (unranked[needed] === 0) ranked.push(needed);
    }
  }
  return positions.toSorted((a, b) => at(priority, a) - at(priority, b) || at(chain, b) - at(chain, a) || a - b);
}

function at(values: Int32Array, position: number): number {
  return values[position] ?? 0;
}
