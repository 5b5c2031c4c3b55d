import type { Ledger } from '../ledger/ledger';
import type { Task } from '../ledger/task';

/** By position, the positions of other tasks. */
export type Edges = readonly (readonly number[])[];

/** What depends on what, with the order of each module's rows counted in. */
export interface Graph {
  readonly needs: Edges;
  readonly neededBy: Edges;
}

const graphs = new WeakMap<object, Graph>();

export function isFinished({ status }: Task): boolean {
  return status === 'done' || status === 'cancelled';
}

export function graphOf(ledger: Ledger): Graph {
  const hasModuleOrder = ledger.tables.some(
    ({ columns }) => columns.dependsOn === undefined && columns.module !== undefined,
  );
  // Without module order the graph is free of statuses, so later readings that share `needs` share it too.
  const key = hasModuleOrder ? ledger : ledger.needs;
  let graph = graphs.get(key);
  if (!graph) {
    const needs = hasModuleOrder ? withModuleOrder(ledger) : ledger.needs;
    graphs.set(key, (graph = { needs, neededBy: reversed(needs) }));
  }
  return graph;
}

/** The tasks that must be done before this one: those that it names, and the open row before it in its module. */
export function effectiveDependencies(ledger: Ledger, id: string): Task[] {
  const needs = graphOf(ledger).needs[ledger.names.find(id) ?? -1] ?? [];
  return needs.flatMap((position) => ledger.at(position) ?? []);
}

/** How many open tasks wait for this one, directly or through others. */
export function blockedCount(ledger: Ledger, id: string): number {
  const { neededBy } = graphOf(ledger);
  const reached = new Set([ledger.names.find(id) ?? -1]);
  for (const position of reached) {
    for (const other of neededBy[position] ?? []) if (!isFinished(ledger.tasks[other] as Task)) reached.add(other);
  }
  return reached.size - 1;
}

function withModuleOrder({ tasks, rows, needs }: Ledger): Edges {
  const lastOpen = new Map<string, number>();
  return tasks.map((task, position) => {
    const stated = needs[position] ?? [];
    const { dependsOn, blocks } = rows[position]?.table.columns ?? {};
    if ((dependsOn ?? blocks) !== undefined || task.module === undefined || isFinished(task)) return stated;
    const before = lastOpen.get(task.module);
    // A row that waits for a later one has left the order; the rows after it would otherwise wait for it in turn.
    if (!stated.some((other) => other > position && other < tasks.length)) lastOpen.set(task.module, position);
    return before === undefined || stated.includes(before) ? stated : [...stated, before];
  });
}

function reversed(needs: Edges): Edges {
  const neededBy = needs.map((): number[] => []);
  needs.forEach((others, position) => {
    for (const other of others) neededBy[other]?.push(position);
  });
  return neededBy;
}
