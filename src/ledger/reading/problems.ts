import { phrase, type Phrase } from '../../i18n/phrase';
import { unstruckText } from '../markdown/cell-text';
import type { LedgerProblem, Task } from '../task';
import { hasStatusColumn, type TaskTable } from './columns';
import { findCycles } from './cycles';
import type { Dependencies } from './dependencies';
import type { Names } from './names';
import { statusCellOf, type TaskRow } from './rows';

export interface Findings {
  readonly problems: readonly LedgerProblem[];
  /** By position, why a task must not start until a person has mended its row. */
  readonly faults: ReadonlyMap<number, Phrase>;
  /** The positions of tasks whose rows contradict others, so that their "done" satisfies nothing. */
  readonly disputed: ReadonlySet<number>;
}

interface Reading extends Dependencies {
  readonly tasks: readonly Task[];
  readonly archived: readonly Task[];
  readonly rows: readonly TaskRow[];
  readonly names: Names;
  readonly conflicted: ReadonlySet<number>;
}

const MOST_NAMED = 8;

export function findProblems(reading: Reading): Findings {
  const { tasks, rows, names } = reading;
  const problems: LedgerProblem[] = [];
  const faults = new Map<number, Phrase>();
  const disputed = new Set<number>();
  const warn = (position: number, message: Phrase): void =>
    void problems.push({ line: tasks[position]?.line ?? 0, message });
  const hold = (position: number, message: Phrase): void => {
    warn(position, message);
    if (!faults.has(position)) faults.set(position, message);
  };

  for (const [first, positions] of names.repeated) {
    const live = positions.filter((position) => position < tasks.length);
    const message = repeatedId(
      names.idAt(first),
      live.map((position) => String(tasks[position]?.line)),
      live.length < positions.length,
    );
    for (const position of live) hold(position, message);
    if (live.length > 0) for (const position of positions) disputed.add(position);
  }
  for (const cycle of findCycles(reading.needs)) {
    const message = circular(cycle.map((position) => names.idAt(position)));
    for (const position of cycle) hold(position, message);
  }

  const withoutStatus = new Set<TaskTable>();
  tasks.forEach((task, position) => {
    const place = rows[position] as TaskRow;

    if (reading.conflicted.has(place.row.index)) {
      hold(position, inConflict(task.id));
      disputed.add(position);
    }
    if (task.status === 'unknown' && !hasStatusColumn(place.table)) withoutStatus.add(place.table);
    else if (task.status === 'unknown') hold(position, unknownStatus(task.id, place));
    for (const name of reading.stated[position] ?? [])
      if (typeof name === 'string') hold(position, unknownTask(task.id, name));
    for (const name of reading.unknownBlocked.get(position) ?? []) warn(position, unknownBlocked(task.id, name));
    if (place.row.hasBarePipe) warn(position, barePipe(task.id));
  });
  for (const { header } of withoutStatus) problems.push({ line: header.index + 1, message: NO_STATUS_COLUMN });
  return { problems: problems.sort((a, b) => a.line - b.line), faults, disputed };
}

/** The first few of a list, so that a message stays short however many there are. */
export function someOf(items: readonly string[]): Phrase {
  const named = items.slice(0, MOST_NAMED);
  const more = items.length - named.length;
  if (more === 0) return phrase(named.join(', '), named.join('、'));
  return phrase(`${named.join(', ')} and ${more} more`, `${named.join('、')} 等 ${items.length} 项`);
}

const NO_STATUS_COLUMN = phrase(
  'This table has no status column. Run "reins columns status" to add one.',
  '这张表没有状态列。可运行 "reins columns status" 添加。',
);

function repeatedId(id: string, lines: readonly string[], isArchived: boolean): Phrase {
  const { en, zh } = someOf(lines);
  return isArchived
    ? phrase(
        `${id} is also the id of an archived task. Give this row a new id.`,
        `${id} 与已归档任务的编号重复。请给这一行换一个编号。`,
      )
    : phrase(
        `${id} is a duplicate id, on lines ${en}. Give each row its own.`,
        `${id} 重复出现在第 ${zh} 行。请给每一行不同的编号。`,
      );
}

function circular(ids: readonly string[]): Phrase {
  const { en, zh } = someOf(ids);
  return ids.length === 1
    ? phrase(`${en} depends on itself, which is a cycle.`, `${zh} 依赖它自己，形成循环。`)
    : phrase(
        `${en} depend on each other in a cycle. Remove one dependency.`,
        `${zh} 互相依赖，形成循环。请去掉其中一个依赖。`,
      );
}

function inConflict(id: string): Phrase {
  return phrase(`${id} is inside a merge conflict. Resolve it.`, `${id} 位于合并冲突之中。请先解决冲突。`);
}

function unknownStatus(id: string, place: TaskRow): Phrase {
  const text = unstruckText(statusCellOf(place)).slice(0, 80);
  const [has, wanted] = [place.row.cells.length, place.table.header.cells.length];
  const fault = text
    ? phrase(`${id} has the unknown status "${text}"`, `${id} 的状态 "${text}" 无法识别`)
    : phrase(`${id} has no status`, `${id} 没有状态`);
  if (has !== wanted) {
    return phrase(
      `${fault.en}, and its row has ${has} cells where the header has ${wanted}. Mend the row.`,
      `${fault.zh}，而且这一行有 ${has} 格，表头有 ${wanted} 格。请修正这一行。`,
    );
  }
  return text
    ? phrase(
        `${fault.en}. Change it, or add it to vocabulary in reins.md.`,
        `${fault.zh}。请修改，或把它加进 reins.md 的 vocabulary。`,
      )
    : phrase(`${fault.en}. Fill it in.`, `${fault.zh}。请填写。`);
}

function unknownTask(id: string, name: string): Phrase {
  return phrase(`${id} depends on "${name}", which names no task.`, `${id} 依赖的 "${name}" 不是台账里的任务。`);
}

function unknownBlocked(id: string, name: string): Phrase {
  return phrase(`${id} blocks "${name}", which names no task.`, `${id} 阻塞的 "${name}" 不是台账里的任务。`);
}

function barePipe(id: string): Phrase {
  return phrase(
    `${id} has a bare pipe in a link or code, where other programs cut the cell. Write it as \\|.`,
    `${id} 的链接或代码里有未转义的竖线，其他程序会在那里断开单元格。请写成 \\|。`,
  );
}
