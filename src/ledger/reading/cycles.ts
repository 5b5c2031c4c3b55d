/** The groups of tasks that need each other, each in row order. Tarjan's algorithm, without recursion: chains are long. */
export function findCycles(needs: readonly (readonly number[])[]): number[][] {
  // Most ledgers only ever refer to earlier rows.
  if (needs.every((others, task) => others.every((other) => other < task))) return [];
  const SETTLED = needs.length + 1;
  const order = new Int32Array(needs.length);
  const lowest = new Int32Array(needs.length);
  const nextEdge = new Int32Array(needs.length);
  const unsettled: number[] = [];
  const cycles: number[][] = [];
  let visited = 0;

  const settle = (root: number): void => {
    const group = unsettled.splice(unsettled.lastIndexOf(root));
    for (const member of group) lowest[member] = SETTLED;
    if (group.length > 1 || needs[root]?.includes(root)) cycles.push(group.sort((a, b) => a - b));
  };

  for (let start = 0; start < needs.length; start++) {
    const path = order[start] ? [] : [start];
    for (let task = path.at(-1); task !== undefined; task = path.at(-1)) {
      if (!order[task]) {
        order[task] = lowest[task] = ++visited;
        unsettled.push(task);
      }
      const edge = nextEdge[task] ?? 0;
      const needed = needs[task]?.[edge];
      if (needed === undefined) {
        path.pop();
        if (lowest[task] === order[task]) settle(task);
      } else if (order[needed] === 0) path.push(needed);
      else {
        lowest[task] = Math.min(lowest[task] ?? SETTLED, lowest[needed] ?? SETTLED);
        nextEdge[task] = edge + 1;
      }
    }
  }
  return cycles;
}
