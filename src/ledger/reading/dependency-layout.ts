import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { DEPENDENCY_LEADS, OBSTACLE_HEADERS } from '../vocabulary/cell-words';
import { wordKey } from '../vocabulary/fold';
import { GROUP_SUBJECTS } from '../vocabulary/headers';
import { keysOf, type Vocabulary } from '../vocabulary/vocabulary';
import { meaningOf, type Columns, type DependencyLayout } from './columns';

/** Every place in a table's rows where a dependency may be written. */
export function findDependencyLayout(table: Table, columns: Columns, vocabulary: Vocabulary): DependencyLayout {
  const headers = table.header.cells.map(visibleText);
  const places = [...headers.keys()];
  const { id, title, blocks, owner, updated, acceptance, priority } = columns;
  const free = places.filter((place) => ![id, title, blocks, owner, updated, acceptance, priority].includes(place));
  const dependencyPlaces = free.filter((place) => meaningOf(headers[place] ?? '', vocabulary).meaning === 'dependsOn');
  const remarkPlaces = free
    .filter((place) => !dependencyPlaces.includes(place))
    .map((place) => ({
      place,
      isAboutDependencies: [DEPENDENCY_LEADS, OBSTACLE_HEADERS].some((words) => words.test(headers[place] ?? '')),
    }));

  const isNumbered = /^\d/.test(visibleText(table.rows[0]?.cells[id ?? -1] ?? ''));
  const nouns = [id, title].map((place) => wordKey(headers[place ?? -1] ?? ''));
  const noun = isNumbered ? nouns.find((word) => keysOf(GROUP_SUBJECTS).has(word)) : undefined;
  return { dependencyPlaces, remarkPlaces, rowNoun: noun ? new RegExp(`${noun}s? ?(?=\\d)`, 'gi') : undefined };
}
