import { visibleText } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import type { Table } from '../markdown/tables';
import { lazy } from '../memo';
import { DEPENDENCY_LEADS, OBSTACLE_HEADERS } from '../vocabulary/cell-words';
import { fold, wordKey } from '../vocabulary/fold';
import { GROUP_SUBJECTS, ORDER_HEADERS, UNORDERED_HEADERS, type Column } from '../vocabulary/headers';
import { keysOf, saysNothing, type Vocabulary } from '../vocabulary/vocabulary';
import { meaningOf, type Columns, type DependencyLayout } from './columns';
import { looseKey } from './ids';

const SAMPLED_TABLES = 10;
const SAMPLED_ROWS = 60;
const FIRST_NAME = /^§*(.+?)(?:[,，、;；/+&~～(（\n]| and |$)/;
/** An id that names no row of the sample may still be that of another row. */
const MAY_BE_ELSEWHERE = /^[a-z][\w.-]*\d$/i;
/** An estimate, a count, a date or a size, which may look like an id by chance: `3`, `1-2`, `3/5`, `M`. */
const QUANTITY = /^(?:[\d./~～+ -]+|[A-Z])(?:[(（].*)?$/;

/** Every place where a dependency may be written. `kin` are the tables with these headers, the archive's first. */
export function findDependencyLayout(
  table: Table,
  kin: readonly Table[],
  columns: Columns,
  vocabulary: Vocabulary,
): DependencyLayout {
  const headers = table.header.cells.map(visibleText);
  const places = [...headers.keys()];
  const { id, title, status, owner, updated, acceptance, priority } = columns;
  const free = places.filter((place) => ![id, title, owner, updated, acceptance, priority].includes(place));
  const sample = lazy(() => kin.slice(0, SAMPLED_TABLES).flatMap(({ rows }) => rows.slice(0, SAMPLED_ROWS)));
  const meanings = headers.map((header, place) => {
    const { meaning } = meaningOf(header, vocabulary);
    // Beside the real ones, a header such as "Input tasks" or "Input IDs" is no title and no id.
    const isUnknown = meaning === undefined || meaning === 'title' || meaning === 'id';
    const isOpen = isUnknown && columns.dependsOn === undefined && free.includes(place) && place !== status;
    return isOpen ? directionOf(fold(header), sample(), place, columns) : meaning;
  });
  const dependencyPlaces = free.filter((place) => meanings[place] === 'dependsOn');
  const blockingPlaces = free.filter((place) => meanings[place] === 'blocks');
  const remarkPlaces = free
    .filter((place) => !dependencyPlaces.includes(place) && !blockingPlaces.includes(place))
    .map((place) => ({
      place,
      isAboutDependencies: [DEPENDENCY_LEADS, OBSTACLE_HEADERS].some((words) => words.test(headers[place] ?? '')),
    }));

  const isNumbered = /^\d/.test(visibleText(table.rows[0]?.cells[id ?? -1] ?? ''));
  const nouns = [id, title].map((place) => wordKey(headers[place ?? -1] ?? ''));
  const noun = isNumbered ? nouns.find((word) => keysOf(GROUP_SUBJECTS).has(word)) : undefined;
  return {
    dependencyPlaces,
    blockingPlaces,
    remarkPlaces,
    rowNoun: noun ? new RegExp(`${noun}s? ?(?=\\d)`, 'gi') : undefined,
  };
}

/** What a column with an unknown header means, where most of its cells name rows above their own, or rows below. */
function directionOf(header: string, rows: readonly Row[], place: number, { id, title }: Columns): Column | undefined {
  if (OBSTACLE_HEADERS.test(header) || UNORDERED_HEADERS.test(header)) return undefined;
  const textsAt = (column = -1): string[] => rows.map(({ cells }) => visibleText(cells[column] ?? ''));
  const positions = new Map(
    [title, id].flatMap((column) => textsAt(column).map((name, position) => [looseKey(name), position] as const)),
  );
  const votes: (Column | undefined)[] = [];
  let isTelling = ORDER_HEADERS.test(header);
  for (const [own, text] of textsAt(place).entries()) {
    if (saysNothing(text)) continue;
    const name = FIRST_NAME.exec(text)?.[1]?.trim() ?? text;
    const other = positions.get(looseKey(name)) ?? own;
    if (other !== own) {
      votes.push(other < own ? 'dependsOn' : 'blocks');
      isTelling ||= !QUANTITY.test(text);
    } else if (!MAY_BE_ELSEWHERE.test(name)) votes.push(undefined);
  }
  const hasMajority = (meaning: Column): boolean => votes.filter((vote) => vote === meaning).length > votes.length / 2;
  return isTelling ? (['dependsOn', 'blocks'] as const).find(hasMajority) : undefined;
}
