import { lineEnd, marginOf } from '../markdown/cells';
import type { Ledger } from '../read';
import type { TaskRow } from '../reading/rows';
import type { TaskTable } from '../reading/task-tables';
import type { Task } from '../task';
import { NEW_STATUS_WORDS } from '../vocabulary/statuses';
import { headersOf, inLanguageOf } from './spelling';
import { lineEndOf } from './splice';

export interface Archiving {
  readonly tasks: readonly Task[];
  /** The ledger without their rows. */
  readonly text: string;
  /** The archive with them. */
  readonly archive: string;
}

/** Moves finished rows, as they are written, to the end of the archive. A disputed row stays for a person to settle. */
export function archiveRows(ledger: Ledger): Archiving {
  const stillNeeded = new Set(ledger.needs.filter((_, position) => ledger.tasks[position]?.status !== 'done').flat());
  const lines = [...ledger.lines];
  const tasks: Task[] = [];
  const added: string[] = [];
  let section: string | undefined;
  ledger.tasks.forEach((task, position) => {
    const isFinished = task.status === 'done' || (task.status === 'cancelled' && !stillNeeded.has(position));
    if (!isFinished || ledger.disputed.has(position)) return;
    const { table, row } = ledger.rows[position] as TaskRow;
    // The heading gives the status to a row that had it from its own heading.
    const heading = `## ${inLanguageOf(headersOf(ledger), ledger, NEW_STATUS_WORDS[task.status as 'done' | 'cancelled'])}`;
    const key = `${table.signature}\n${(table.columns.status ?? table.columns.done) === undefined || task.status === table.sectionStatus ? heading : ''}`;
    if (key !== section) added.push('', ...(key.endsWith('\n') ? [] : [heading, '']), ...headOf(ledger, table));
    section = key;
    added.push(bare(lines[row.index] ?? ''));
    lines[row.index] = '';
    tasks.push(task);
  });

  if (tasks.length === 0) return { tasks, text: ledger.text, archive: ledger.archive.text };
  const end = lineEndOf(ledger.lines);
  const start = ledger.archive.text || `# ${inLanguageOf(headersOf(ledger), ledger, ['Archive', '归档', '歸檔'])}`;
  return {
    tasks,
    text: lines.join(''),
    archive: start + (lineEnd(start) ? '' : end) + added.map((line) => line + end).join(''),
  };
}

function headOf({ lines }: Ledger, { header, delimiter }: TaskTable): string[] {
  return [
    bare(lines[header.index] ?? ''),
    delimiter ? bare(lines[delimiter.index] ?? '') : `|${'---|'.repeat(header.cells.length)}`,
  ];
}

/** Out of its list or callout. */
function bare(line: string): string {
  return line.slice(marginOf(line).length).trimEnd();
}
