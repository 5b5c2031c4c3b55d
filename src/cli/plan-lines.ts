import type { Phrase } from '../i18n/phrase';
import { oneLine } from '../i18n/text';
import { say } from './terminal';

/** Why each open task has not started. */
export function waitingLines(waiting: readonly { readonly id: string; readonly reason: Phrase }[]): string[] {
  return waiting.map(({ id, reason }) => `  ${oneLine(id)}  ${oneLine(say(reason))}`);
}
