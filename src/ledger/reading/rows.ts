import { isStruck, noteLinks, unstruckText, visibleText } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import { memo } from '../memo';
import type { Status, Task } from '../task';
import { fold, wordKey } from '../vocabulary/fold';
import { TOTAL, type Column } from '../vocabulary/headers';
import { NO, YES, type KnownStatus } from '../vocabulary/statuses';
import { keyOf, keysOf, saysNothing, statusOfKey, type Vocabulary } from '../vocabulary/vocabulary';
import type { TaskTable } from './columns';
import { isIdLike } from './ids';
import type { Legend } from './legend';
import { readOwner } from './owner';
import { namesOf } from './row-names';
import { castsDoubt, LEADING_MARK, MARK, markIn, statusInWords, statusOfHeading, statusOfMark } from './status';

export interface TableRow {
  readonly table: TaskTable;
  readonly row: Row;
}

/** Where a task stands in the note. */
export interface TaskRow extends TableRow {
  /** False where the title stands in for the id. */
  readonly hasId: boolean;
  /** The status that its heading, or a group's row above it, gives. */
  readonly sectionStatus?: KnownStatus;
}

/** A task whose dependencies are yet to be resolved. */
export type Draft = { -readonly [Field in keyof Task]: Task[Field] };

/** A last bracket such as "(depends on: Audio player)", which is no part of the name of a task without an id. */
const DEPENDENCY_SUFFIX = /\s*[(（](?:depends on|依[赖賴])[^]*[)）]$/i;
const GROUP_ID = /^(?:phase|stage|sprint|milestone|wave|week) \w|^(?:第.{1,3})?[阶階]段/i;
/** A longer one describes the fix. */
const LONGEST_RESOLUTION = 30;
const NONE: readonly string[] = [];

export function cellOf({ table, row }: TableRow, column: Column): string {
  const place = table.columns[column];
  return place === undefined ? '' : (row.cells[place] ?? '');
}

export function statusCellOf(place: TaskRow): string {
  return cellOf(place, place.table.columns.status === undefined ? 'done' : 'status');
}

/** Whether the row's resolution is such as "Won't do", which a tracker files under "Closed" or "Done". */
export function isResolvedAsDropped(place: TableRow, vocabulary: Vocabulary): boolean {
  if (place.table.columns.resolution === undefined) return false;
  const resolution = unstruckText(cellOf(place, 'resolution'));
  return resolution.length <= LONGEST_RESOLUTION && statusOfKey(wordKey(resolution), vocabulary) === 'cancelled';
}

/** Reads rows as tasks. It remembers what each distinct status, owner and priority means. */
export class RowReader {
  private readonly ownership = memo((cell: string) => {
    const owner = unstruckText(cell);
    return { owner, ...readOwner(owner, this.vocabulary) };
  });
  private readonly moduleName = memo((cell: string) =>
    textUnlessNothing(cell)?.split('\n')[0]?.replace(DEPENDENCY_SUFFIX, ''),
  );
  /** Whether some rows have ids such as `T1` or `1.1`, so that one called "Phase 1" only heads them. */
  private readonly hasFinerIds = memo((table: TaskTable) =>
    table.rows.some((row) => /^(?:[a-z]{1,4}-?|\d+\.)\d/i.test(namesOf(table, row).id)),
  );
  private readonly priority = memo((cell: string) => readPriority(unstruckText(cell), this.vocabulary));
  readonly statusOfCell = memo((cell: string): KnownStatus | undefined => {
    const text = unstruckText(cell);
    return statusInWords(text, this.vocabulary) ?? this.statusOfMarkIn(text);
  });

  constructor(
    readonly vocabulary: Vocabulary,
    readonly legend: () => Legend,
  ) {}

  /** The table's tasks, without its group, blank and total rows. */
  *readTable(table: TaskTable): Generator<{ place: TaskRow; draft: Draft }> {
    let { sectionStatus } = table;
    for (const row of table.rows) {
      const read = this.read(table, row, sectionStatus);
      if (read) yield read;
      else sectionStatus = statusOfHeading(row.cells.join(' '), this.vocabulary) ?? table.sectionStatus;
    }
  }

  read(table: TaskTable, row: Row, sectionStatus?: KnownStatus): { place: TaskRow; draft: Draft } | undefined {
    const { id, title } = namesOf(table, row);
    const place: TaskRow = { table, row, hasId: id !== '', sectionStatus };
    if (!this.isTask(place, id, title)) return undefined;

    const { owner, forAgent, backEnd } = this.ownership(cellOf(place, 'owner'));
    const name = id === '' ? title.replace(DEPENDENCY_SUFFIX, '') : title;
    const draft: Draft = {
      id: id || (name.split('\n')[0] ?? '').trim(),
      title: name || id,
      status: this.statusOf(place),
      owner,
      forAgent: forAgent || table.columns.owner === undefined,
      dependsOn: NONE,
      line: row.index + 1,
      links: linksOf(place),
    };
    if (backEnd) draft.backEnd = backEnd;
    this.addDetails(place, draft);
    return { place, draft };
  }

  private isTask(place: TaskRow, id: string, title: string): boolean {
    if (id === '' && (title === '' || saysNothing(title))) return false;
    const { row, table } = place;
    if (GROUP_ID.test(id) && this.hasFinerIds(table)) return false;
    const hasStatus = this.statusOfCell(statusCellOf(place)) !== undefined;
    if (hasStatus && /\d/.test(id)) return true;

    const isHeaderAgain = row.cells.every((cell, at) => cell.trim() === table.header.cells[at]?.trim());
    if (isHeaderAgain || TOTAL.test(fold(id || title))) return false;
    if (hasStatus) return true;
    const filled = row.cells.map((cell) => cell.trim()).filter((cell) => !saysNothing(cell));
    const isBold = filled.every((cell) => /^(?:\*\*|__|<b>|<strong>|#+ )/.test(cell.replace(LEADING_MARK, '')));
    const hasStatusCell = table.columns.status !== undefined;
    if (hasStatusCell && /^\d+$/.test(id) && filled.length === 2 && this.hasFinerIds(table)) return false;
    if (isBold) return filled.length > 1 && !hasStatusCell && (id === '' || isIdLike(id));
    return filled.length > 1 || table.columns.id === undefined || isIdLike(id);
  }

  private statusOf(place: TaskRow): Status {
    const { done } = place.table.columns;
    const cell = statusCellOf(place);
    const stated = this.statusOfCell(cell) ?? (done === undefined ? undefined : answerOf(unstruckText(cell)));
    if (stated === 'done' && isResolvedAsDropped(place, this.vocabulary)) return 'cancelled';
    // One pair of tildes around the whole row strikes its status too.
    if (stated) return /^\s*~~[^~]*$/.test(place.row.cells[0] ?? '') ? 'cancelled' : stated;

    const names = [cellOf(place, 'id'), cellOf(place, 'title')];
    const isBlank = saysNothing(unstruckText(cell));
    const marked = isBlank ? names.map((name) => this.statusBeside(visibleText(name))).find(Boolean) : undefined;
    if (marked) return marked;
    if (names.some(isStruck)) return place.sectionStatus === 'done' ? 'done' : 'cancelled';
    if (!isBlank) return 'unknown';
    return done === undefined ? (place.sectionStatus ?? 'unknown') : 'todo';
  }

  /** The status of a mark at either end of a name. */
  private statusBeside(name: string): KnownStatus | undefined {
    return this.statusOfMarkIn(LEADING_MARK.exec(name)?.[0] ?? MARK.exec(name.slice(-2))?.[0] ?? '');
  }

  private statusOfMarkIn(text: string): KnownStatus | undefined {
    const mark = markIn(text);
    if (mark === undefined) return undefined;
    const status = this.vocabulary.statuses.get(mark) ?? this.legend().get(mark) ?? statusOfMark(mark);
    return castsDoubt(text, status) ? undefined : status;
  }

  private addDetails(place: TaskRow, draft: Draft): void {
    const { columns } = place.table;
    if (columns.module !== undefined) draft.module = this.moduleName(cellOf(place, 'module'));
    if (columns.priority !== undefined) draft.priority = this.priority(cellOf(place, 'priority'));
    if (columns.description !== undefined && columns.description !== columns.title) {
      draft.description = textUnlessNothing(cellOf(place, 'description'));
    }
    if (columns.acceptance !== undefined) draft.acceptance = textUnlessNothing(cellOf(place, 'acceptance'));
    if (columns.notes !== undefined && columns.notes !== columns.title)
      draft.notes = textUnlessNothing(cellOf(place, 'notes'));
    if (columns.workflow !== undefined) draft.workflow = textUnlessNothing(cellOf(place, 'workflow'));
    if (columns.tier !== undefined) draft.tier = this.vocabulary.tiers.get(keyOf(cellOf(place, 'tier')));
  }
}

function linksOf(place: TaskRow): readonly string[] {
  const { cells } = place.row;
  if (!cells.some((cell) => cell.includes('['))) return NONE;
  const { dependsOn, blocks, owner, updated } = place.table.columns;
  const own = cells.filter((_, at) => ![dependsOn, blocks, owner, updated].includes(at));
  return [...new Set(own.flatMap(noteLinks))];
}

function textUnlessNothing(cell: string): string | undefined {
  const text = unstruckText(cell);
  return saysNothing(text) ? undefined : text;
}

function answerOf(text: string): KnownStatus | undefined {
  if (keysOf(YES).has(wordKey(text))) return 'done';
  return keysOf(NO).has(wordKey(text)) || /^[❌✗✘×]/.test(text) ? 'todo' : undefined;
}

function readPriority(text: string, { priorities }: Vocabulary): number | undefined {
  const folded = fold(text);
  const words = [folded, folded.replace(/priority|优先级|\(.*/g, ''), markIn(folded) ?? ''];
  const level = /(?:^|\bp)(\d)\b/.exec(folded)?.[1] ?? words.map((word) => priorities.get(keyOf(word))).find(Boolean);
  return level === undefined ? undefined : Number(level);
}
