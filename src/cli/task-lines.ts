import type { Phrase } from '../i18n/phrase';
import { oneLine } from '../i18n/text';
import type { Task } from '../ledger/task';
import { say } from './terminal';

export function taskLines(tasks: readonly Task[]): string[] {
  const idWidth = tasks.reduce((width, { id }) => Math.max(width, Math.min(id.length, 20)), 0);
  return tasks.map((task) => taskLine(task, idWidth));
}

/** Why each open task has not started. */
export function waitingLines(waiting: readonly { readonly id: string; readonly reason: Phrase }[]): string[] {
  return waiting.map(({ id, reason }) => `  ${oneLine(id)}  ${oneLine(say(reason))}`);
}

function taskLine({ id, status, title }: Task, idWidth = 0): string {
  const line = `${status.padEnd(9)}  ${oneLine(title)}`;
  return id === title ? line : `${oneLine(id).padEnd(idWidth)}  ${line}`;
}
