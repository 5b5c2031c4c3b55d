// What ADRs, pitfalls and module notes share in how they are written. Nothing here touches a file.
import { posix } from 'node:path';
import filenamify from 'filenamify';
import { isMap, parseDocument, type Document } from 'yaml';
import type { Language } from '../i18n/phrase';
import { splitFrontMatter } from '../settings/front-matter';
import { maskSecrets } from '../syntax/secrets';
import { inertLine, inertMarkdown } from './inert';
import { nameKey } from './words';

/** Where a note came from. */
export interface Origin {
  readonly task: string;
  /** The commit that the task landed as; unset until it has. */
  readonly commit?: string;
  readonly files: readonly string[];
  readonly module?: string;
  /** The ledger's. */
  readonly language: Language;
}

export interface NoteRef {
  readonly title: string;
  /** From the docs folder. */
  readonly path: string;
}

export interface NoteEdit {
  /** From the docs folder. */
  readonly path: string;
  /** Is given undefined for a note that does not exist yet. */
  readonly edit: (text: string | undefined) => string;
}

/** One thing to remember: the note that will hold it, and the edits that put it there. */
export interface Recording {
  readonly note: NoteRef;
  readonly edits: readonly NoteEdit[];
}

const SLUG_CHARS = 50;
const TITLE_CHARS = 200;
const MOST_FILES = 20;

/** An agent's text, fit for a note. */
export function noteText(text: string): string {
  return inertMarkdown(maskSecrets(text.trim()));
}

/** A title as plain text on one line, with no secret in it. */
export function plainTitle(title: string): string {
  return [...maskSecrets(title).replace(/\s+/g, ' ').trim()].slice(0, TITLE_CHARS).join('') || '…';
}

/** Whether a heading that was read from a note stands for this title. */
export function isTitled(heading: string, title: string): boolean {
  return nameKey(heading) === nameKey(inertLine(title));
}

/** A title as a file name, without its extension. */
export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['note'];
  return filenamify([...words.join('-')].slice(0, SLUG_CHARS).join('').replace(/-$/, ''), { replacement: '-note' });
}

/** A standard Markdown link from one note to another. The label is Markdown already. */
export function linkTo(from: string, to: string, label: string): string {
  const relative = posix.relative(posix.dirname(`/docs/${from}`), `/docs/${to}`);
  const target = relative
    .replace(/[\s<>#%?|[\]]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${label.replace(/(?<!\\)[[\]|]/g, '\\$&')}](${target})`;
}

/** The note with these properties set, and its others as they were. */
export function withProperties(
  note: string,
  properties: Record<string, string | readonly string[] | undefined>,
): string {
  return editProperties(note, (document) => {
    for (const [name, value] of Object.entries(properties)) {
      if (!value?.length) continue;
      document.set(
        name,
        typeof value === 'string' ? inertProperty(value) : value.slice(0, MOST_FILES).map(inertProperty),
      );
    }
  });
}

/** The note with its front matter edited and its text as it was. Front matter that does not parse is left alone. */
export function editProperties(note: string, edit: (document: Document) => void): string {
  const { yaml, yamlOffset } = splitFrontMatter(note);
  const document = parseDocument(yaml);
  if (document.errors.length > 0 || (document.contents && !isMap(document.contents))) return note;
  edit(document);
  if (!document.contents) return note;
  const lines = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  const inNoteStyle = (text: string): string => (note.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  if (yamlOffset === 0) return note.replace(/^\uFEFF?/, (bom) => bom + inNoteStyle(`---\n${lines}---\n\n`));
  return note.slice(0, yamlOffset) + inNoteStyle(lines) + note.slice(yamlOffset + yaml.length);
}

/** Templater reads front matter too. */
function inertProperty(value: string): string {
  return maskSecrets(value)
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replaceAll('<%', '< %');
}
