import { phrase } from '../../i18n/phrase';
import type { Phase } from '../../journal/events';
import type { Task } from '../../ledger/task';
import type { Session } from './session';

/** Writes a task's subtasks to the ledger as rows that it then depends on. */
export async function splitTask(
  { journal, ledger, board }: Session,
  task: Task,
  { subtasks, then }: Extract<Phase, { kind: 'splitting' }>,
): Promise<readonly string[]> {
  // A kill may have come between the rows and the journal's line.
  const known = journal.state;
  const titles = new Set(subtasks.map(({ title }) => title.trim()));
  const written = (await ledger.read()).tasks.filter(
    ({ id, title }) => titles.has(title) && id !== task.id && !known.open.has(id) && !known.finished.has(id),
  );
  const rows = written.length === subtasks.length ? written : await ledger.split(task.id, subtasks);
  const children = rows.map(({ id }) => id);

  journal.append({ type: 'moved', task: task.id, phase: { kind: 'split', children, then } });
  const message = phrase(`split into ${children.join(', ')}`, `已拆分为 ${children.join('、')}`);
  board.tell({ kind: 'split', task: task.id, message });
  return children;
}
