// Reins's own part of a note lies between two comments. All else in the note is the user's.
import { createHash } from 'node:crypto';

interface Section {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Whether a person has changed the text since Reins wrote it. */
  readonly edited: boolean;
}

/**
 * The note with the named section holding `text`; a new section goes at the end. Paragraphs that a person
 * added or changed inside the section are moved out below it. `name` is a plain word.
 */
export function writeSection(note: string | undefined, name: string, text: string): string {
  const before = note ?? '';
  const inNoteStyle = (lines: string): string => (before.includes('\r\n') ? lines.replaceAll('\n', '\r\n') : lines);
  const body = escapeMarkers(text.replaceAll('\r\n', '\n').trim());
  const section = `<!-- reins:${name} ${fingerprint(body)} -->\n\n${body}\n\n<!-- /reins:${name} -->`;

  const old = findSection(before, name);
  if (!old) return appendParagraph(before, section);
  const written = new Set(paragraphsOf(body));
  const rescued = old.edited ? paragraphsOf(old.text).filter((paragraph) => !written.has(paragraph)) : [];
  return before.slice(0, old.start) + inNoteStyle([section, ...rescued].join('\n\n')) + before.slice(old.end);
}

/** The text of the named section, as it was given to `writeSection`. */
export function readSection(note: string, name: string): string | undefined {
  return findSection(note, name)?.text.replace(/(<!-- \\*)\\(\/?reins:)/g, '$1$2');
}

/** The note with text at its end, after a blank line and in the note's own line ends. */
export function appendParagraph(note: string, text: string): string {
  const gap = note === '' || /\n\r?\n$/.test(note) ? '' : note.endsWith('\n') ? '\n' : '\n\n';
  const added = `${gap}${text}\n`;
  return note + (note.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
}

function findSection(note: string, name: string): Section | undefined {
  // An opening marker whose end was deleted must not claim the text that follows it.
  const markers = [...note.matchAll(new RegExp(`<!-- (/?)reins:${name}(?: (\\w+))? -->`, 'g'))];
  const isClosing = (at: number): boolean => markers[at]?.[1] === '/';
  const at = [...markers.keys()].findLast((index) => !isClosing(index) && isClosing(index + 1)) ?? -1;
  const [opening, closing] = [markers[at], markers[at + 1]];
  if (!opening || !closing) return undefined;
  const text = note
    .slice(opening.index + opening[0].length, closing.index)
    .replaceAll('\r\n', '\n')
    .trim();
  return {
    start: opening.index,
    end: closing.index + closing[0].length,
    text,
    edited: opening[2] !== fingerprint(text),
  };
}

function escapeMarkers(text: string): string {
  return text.replace(/(<!-- \\*)(\/?reins:)/g, '$1\\$2');
}

/** Blind to what a formatter changes: spacing, bullets and the rules of tables. */
function fingerprint(text: string): string {
  return createHash('sha256')
    .update(text.replace(/[\s*_-]/g, ''))
    .digest('hex')
    .slice(0, 8);
}

function paragraphsOf(text: string): string[] {
  return text.split(/\n{2,}/).filter(Boolean);
}
