import type { Ledger } from '../ledger';
import { lineEnd, marginOf } from '../markdown/cells';
import type { TaskTable } from '../reading/columns';
import type { TaskRow } from '../reading/rows';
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
  const moved = new Set<Task>();
  const added: string[] = [];
  for (const status of ['done', 'cancelled'] as const) {
    let signature: string | undefined;
    ledger.tasks.forEach((task, position) => {
      if (task.status !== status || ledger.disputed.has(position)) return;
      if (status === 'cancelled' && stillNeeded.has(position)) return;
      const { table, row } = ledger.rows[position] as TaskRow;
      // The heading stands in for the heading or the legend that gave a row its status.
      if (signature === undefined)
        added.push('', `## ${inLanguageOf(headersOf(ledger), ledger, NEW_STATUS_WORDS[status])}`);
      if (signature !== table.signature) added.push('', ...headOf(ledger, table));
      signature = table.signature;
      added.push(bare(lines[row.index] ?? ''));
      lines[row.index] = '';
      moved.add(task);
    });
  }
  if (moved.size === 0) return { tasks: [], text: ledger.text, archive: ledger.archive.text };

  const end = lineEndOf(ledger.lines);
  const start = ledger.archive.text || `# ${inLanguageOf(headersOf(ledger), ledger, ['Archive', '归档', '歸檔'])}`;
  const archive = start + (lineEnd(start) ? '' : end) + added.map((line) => line + end).join('');
  return { tasks: ledger.tasks.filter((task) => moved.has(task)), text: lines.join(''), archive };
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
