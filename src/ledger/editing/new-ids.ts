import type { Ledger } from '../ledger';
import { unstruckText } from '../markdown/cell-text';
import type { TaskTable } from '../reading/columns';
import { idParts, looseKey, type IdParts } from '../reading/ids';

const FIRST_ID: IdParts = { stem: 'T', digits: '000' };
const SAMPLED_IDS = 100;

/** Whether an id belonged to a row that has been deleted, and so is not given again. */
export type IsRetired = (id: string) => boolean;

/** Gives the free ids after the highest, in the style of this table's. Archived ids and those of skipped rows stay taken. */
export function idMaker(ledger: Ledger, table: TaskTable, isRetired: IsRetired): () => string {
  const { stem, digits } = styleOf(ledger, table);
  const width = digits.startsWith('0') ? digits.length : paddedWidth(ledger, stem);
  const skipped = new Set(ledger.rows.length === rowCount(ledger) ? [] : firstCells(ledger));
  let number = ledger.names.family(stem).at(-1)?.number ?? 0;
  return () => {
    for (;;) {
      const id = stem + String(++number).padStart(width, '0');
      if (!skipped.has(looseKey(id)) && !isRetired(id)) return id;
    }
  };
}

/** The stem that most of the table's latest ids have, else that of its last. */
function styleOf(ledger: Ledger, table: TaskTable): IdParts {
  const idsIn = ({ rows, tasks }: Pick<Ledger, 'rows' | 'tasks'>, wanted?: TaskTable): IdParts[] =>
    tasks
      .filter((_, position) => rows[position]?.hasId && (!wanted || rows[position].table === wanted))
      .slice(-SAMPLED_IDS)
      .flatMap(({ id }) => idParts(id) ?? []);
  const own = idsIn(ledger, table);
  const ids = own.length > 0 ? own : [...idsIn(ledger.archive), ...idsIn(ledger)];
  const isCommon = ({ stem }: IdParts): boolean =>
    !/\d/.test(stem) && ids.filter((id) => id.stem === stem).length > ids.length / 2;
  return ids.findLast(isCommon) ?? ids.at(-1) ?? FIRST_ID;
}

function paddedWidth({ names }: Ledger, stem: string): number {
  const digits = idParts(names.idAt(names.family(stem)[0]?.position ?? -1))?.digits ?? '';
  return digits.startsWith('0') ? digits.length : 1;
}

function rowCount({ tables }: Ledger): number {
  return tables.reduce((count, { rows }) => count + rows.length, 0);
}

function firstCells({ tables }: Ledger): string[] {
  return tables.flatMap(({ rows, columns }) =>
    rows.map(({ cells }) => looseKey(unstruckText(cells[columns.id ?? 0] ?? ''))),
  );
}
