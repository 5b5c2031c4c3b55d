// Pieces that the daily note and a task's summary note share. Whatever an agent or a command said is made inert.
import type { Language } from '../i18n/phrase';
import type { Reason } from '../journal/records';
import { inertLine } from '../memory/inert';
import { placeOf } from './names';

/** Nothing, where there is nothing to put under the heading. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${heading}\n\n${lines.join('\n')}`] : [];
}

export function reasonLine({ rule, message, file, line }: Reason, language: Language): string {
  return `- **${inertLine(rule)}** ${inertLine([placeOf({ file, line }), message[language]].join(' '))}`;
}

/** A link from a note in one of Reins's folders to a path from the docs folder. */
export function noteLink(label: string, pathFromDocs: string): string {
  const target = pathFromDocs.replace(/[\s%()<>#?]/g, (character) =>
    character === '(' ? '%28' : character === ')' ? '%29' : encodeURIComponent(character),
  );
  return `[${inertLine(label)}](../${target})`;
}
