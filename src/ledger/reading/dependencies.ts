import { checkLimit } from '../limits';
import { unstruckText } from '../markdown/cell-text';
import { forEachInSteps, type Steps } from '../steps';
import { DEPENDENCY_LEADS } from '../vocabulary/cell-words';
import type { Names } from './names';
import { readMentions, readReferences, type Reference } from './references';
import { cellOf, type TaskRow } from './rows';

export interface Dependencies {
  /** By position, what the dependency and "blocks" columns and the titles state. */
  readonly stated: readonly (readonly Reference[])[];
  /** By position, the tasks that must be done first: those stated, and those that a remark names. */
  readonly needs: readonly (readonly number[])[];
  /** By position, the entries of a "blocks" cell that name no task. */
  readonly unknownBlocked: ReadonlyMap<number, readonly string[]>;
}

export function* readDependencies(rows: readonly TaskRow[], names: Names): Steps<Dependencies> {
  let count = 0;
  const counted = (references: Reference[]): Reference[] => {
    checkLimit('dependencies', (count += references.length));
    return references;
  };

  const stated: Reference[][] = [];
  yield* forEachInSteps(rows, (row, position) => {
    const listed = readReferences(unstruckText(cellOf(row, 'dependsOn')), position, names);
    const title = cellOf(row, row.table.columns.title === undefined ? 'id' : 'title');
    const mentioned = DEPENDENCY_LEADS.test(title) ? readMentions(unstruckText(title), position, names) : undefined;
    stated.push(counted(mentioned ? listed.concat(mentioned) : listed));
  });

  const unknownBlocked = new Map<number, string[]>();
  yield* forEachInSteps(rows, (row, position) => {
    if (row.table.columns.blocks === undefined) return;
    const blocked = counted(readReferences(unstruckText(cellOf(row, 'blocks')), position, names));
    for (const other of blocked.filter(isPosition)) stated[other]?.push(position);
    const unknown = blocked.filter((reference) => typeof reference === 'string');
    if (unknown.length > 0) unknownBlocked.set(position, unknown);
  });

  const needs: number[][] = [];
  yield* forEachInSteps(rows, (row, position) => {
    const references = stated[position] ?? [];
    const remarks = remarksOf(row);
    const all = remarks === '' ? references : references.concat(counted(readMentions(remarks, position, names)));
    needs.push(distinct(all.every(isPosition) ? all : all.filter(isPosition)));
  });
  return { stated: stated.map(distinct), needs, unknownBlocked };
}

/** Where a table has no column for dependencies, people note them in these cells. Empty where none is noted. */
export function remarksOf(row: TaskRow): string {
  if (row.table.columns.dependsOn !== undefined) return '';
  const cells = [cellOf(row, 'description'), cellOf(row, 'notes'), cellOf(row, 'status')];
  return cells
    .filter((cell) => DEPENDENCY_LEADS.test(cell))
    .map(unstruckText)
    .join('\n');
}

function isPosition(reference: Reference): reference is number {
  return typeof reference === 'number';
}

function distinct<T>(items: T[]): T[] {
  return items.length < 2 || (items.length === 2 && items[0] !== items[1]) ? items : [...new Set(items)];
}
