import { checkLimit } from '../limits';
import { addTo } from '../lists';
import { unstruckText } from '../markdown/cell-text';
import { memo } from '../memo';
import { forEachInSteps, type Steps } from '../steps';
import type { TaskTable } from './columns';
import { readRelative } from './groups';
import { mayMentionTasks, outrightMentions, readBlocked, readList, readMentions } from './mentions';
import type { Names } from './names';
import { readReferences, type Reference } from './references';
import { cellOf, type TableRow, type TaskRow } from './rows';
import { dependencyRows, dependencySentences, type SideNotes } from './side-notes';

export interface Dependencies {
  /** By position, what the titles and the dependency and "blocks" columns of any table state. */
  readonly stated: readonly (readonly Reference[])[];
  /** By position, the tasks that must be done first: those stated, and those that a remark or a sentence names. */
  readonly needs: readonly (readonly number[])[];
  /** By position, the entries of a "blocks" cell that name no task. */
  readonly unknownBlocked: ReadonlyMap<number, readonly string[]>;
}

export function* readDependencies(rows: readonly TaskRow[], sideNotes: SideNotes, names: Names): Steps<Dependencies> {
  const stated = rows.map((): Reference[] => []);
  const remarked = new Map<number, number[]>();
  const unknownBlocked = new Map<number, string[]>();
  let count = 0;
  const counted = <T>(references: T[]): T[] => {
    checkLimit('dependencies', (count += references.length));
    return references;
  };
  const state = (position: number, references: Reference[]): void => {
    const known = stated[position];
    if (known && counted(references).length > 0)
      stated[position] = known.length > 0 ? known.concat(references) : references;
  };
  const imply = (position: number, other: number): void => addTo(remarked, position, other);
  const readRemark = (text: string, position: number): void => {
    for (const other of counted(readMentions(text, position, names)).filter(isPosition)) imply(position, other);
    for (const other of counted(readBlocked(text, position, names)).filter(isPosition)) imply(other, position);
  };

  const readColumns = (place: TableRow, position: number): void => {
    for (const at of place.table.dependencyPlaces) {
      const list = dependencyCell(place, at);
      if (list === '') continue;
      const { meant, rest } = readRelative(list, position, stated);
      state(position, meant);
      state(position, readList(rest, position, names));
    }
    for (const at of place.table.blockingPlaces) {
      for (const other of counted(readReferences(dependencyCell(place, at), position, names))) {
        if (isPosition(other)) stated[other]?.push(position);
        else addTo(unknownBlocked, position, other);
      }
    }
  };

  // A heading such as "Phase 2 (after T1)" speaks for all of its rows.
  const neededUnder = memo((table: TaskTable) =>
    readMentions(table.headings.join('\n'), -1, names)
      .filter(isPosition)
      .filter((other) => rows[other]?.table !== table),
  );

  yield* forEachInSteps(rows, (row, position) => {
    readColumns(row, position);
    if (row.table.headings.length > 0) for (const other of counted(neededUnder(row.table))) imply(position, other);
    const title = cellOf(row, row.table.columns.title === undefined ? 'id' : 'title');
    if (mayMentionTasks(title)) state(position, readMentions(unstruckText(title), position, names));
    const remarks = remarksOf(row);
    if (remarks !== '') readRemark(remarks, position);
  });
  yield* forEachInSteps([...dependencyRows(sideNotes, names)], ([position, row]) => readColumns(row, position));
  yield* forEachInSteps([...dependencySentences(sideNotes, names)], ([position, text]) => readRemark(text, position));

  const needs: number[][] = [];
  yield* forEachInSteps(stated, (repeating, position) => {
    const references = (stated[position] = distinct(repeating));
    // Where a remark and a column disagree on which of two tasks comes first, the column is right.
    const implied = remarked.get(position)?.filter((other) => !stated[other]?.includes(position));
    const all = implied ? distinct(references.concat(implied)) : references;
    needs.push(all.every(isPosition) ? all : all.filter(isPosition));
  });
  return { stated, needs, unknownBlocked };
}

/** The text of a dependency column. Where the rows are phases, "Phase 1" is the row numbered 1. */
function dependencyCell({ table, row }: TableRow, place: number): string {
  const text = unstruckText(row.cells[place] ?? '');
  return table.rowNoun ? text.replace(table.rowNoun, '') : text;
}

/** What the row's other cells say that may name a dependency. Empty where they say nothing of the kind. */
export function remarksOf({ table, row }: TableRow): string {
  // In a row that lacks a cell, the dependencies may have slipped one place to the left.
  const slipped = table.columns.dependsOn === row.cells.length ? row.cells.length - 1 : undefined;
  let remarks = '';
  for (const { place, isAboutDependencies } of table.remarkPlaces) {
    const cell = row.cells[place] ?? '';
    const isList = isAboutDependencies || (place === slipped && /^\s*[a-z]/i.test(cell));
    if (!isList && !mayMentionTasks(cell)) continue;
    const text = isList ? `needs ${unstruckText(cell)}` : unstruckText(cell);
    // Where dependencies have a column, a task that is named in passing is none.
    remarks += `${table.dependencyPlaces.length > 0 ? outrightMentions(text) : text}\n`;
  }
  return remarks;
}

function isPosition(reference: Reference): reference is number {
  return typeof reference === 'number';
}

function distinct<T>(items: T[]): T[] {
  return items.length < 2 || (items.length === 2 && items[0] !== items[1]) ? items : [...new Set(items)];
}
