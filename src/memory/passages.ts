import { posix } from 'node:path';
import { splitFrontMatter } from '../settings/front-matter';
import { isPitfallLog, kindOf } from './note';

/** A part of a note that is found and shown by itself. */
export interface Passage {
  readonly text: string;
  /** Unset for a whole note. */
  readonly title?: string;
}

const LONG_NOTE_CHARS = 4_000;
const TABLE_RULE = /^[\s|:-]+$/;

/** A pitfall log gives its entries and a long note its sections. Any other note is one passage. */
export function passagesOf(path: string, text: string): Passage[] {
  if (isPitfallLog(path)) {
    const entries = sectionsOf(path, text).flatMap((section) => listedEntries(section) ?? section);
    return entries.length > 0 ? entries : [{ text }];
  }
  const sections = text.length > LONG_NOTE_CHARS && kindOf(path) === 'note' ? sectionsOf(path, text) : [];
  return sections.length > 1 ? sections : [{ text }];
}

/** Symptom, cause and fix are parts of one entry, whether they are headings or bullets. */
const PART_OF_ENTRY =
  /^[#*\s-]*(?:symptoms?|problem|(?:root )?cause|fix|solution|files?|[现現]象|症[状狀]|[问問][题題]|原因|根因|解[决決]\S{0,2}|修[复復]|文件)\**\s*(?:[:：]|$)/i;

function sectionsOf(path: string, text: string): Passage[] {
  const name = posix.basename(path, '.md');
  const sections = [{ title: name, lines: [] as string[] }];
  let inCode = false;
  for (const line of splitFrontMatter(text).body.split(/\r?\n/)) {
    if (/^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
    const title = inCode || PART_OF_ENTRY.test(line) ? undefined : /^#{1,4} +(.+)/.exec(line)?.[1];
    if (title) sections.push({ title, lines: [] });
    sections.at(-1)?.lines.push(line);
    // What a person writes below Reins's part of the note is no part of that.
    if (line.startsWith('<!-- /reins:')) sections.push({ title: name, lines: [line] });
  }
  return sections
    .map(({ title, lines }) => ({ title, text: lines.join('\n').trim() }))
    .filter((section) => section.text.includes('\n'));
}

/** The rows of a table or the items of a list, where each is a pitfall of its own. */
function listedEntries({ text }: Passage): Passage[] | undefined {
  const [header = '', rule = '', ...rows] = text.match(/^\|.*/gm) ?? [];
  if (TABLE_RULE.test(rule) && rows.length > 1) {
    const titleOf = (row: string): string | undefined => row.split('|').find((cell) => /\p{L}{2}/u.test(cell));
    return rows.map((row) => ({ title: titleOf(row)?.trim() ?? row, text: [header, rule, row].join('\n') }));
  }
  const items = text.match(/^(?:[-*+]|\d+\.) .+(?:\r?\n[ \t]+.+)*/gm) ?? [];
  const isOneEntry = text.split(/\r?\n/).some((line) => !/^\s/.test(line) && PART_OF_ENTRY.test(line));
  if (items.length < 2 || isOneEntry) return undefined;
  return items.map((item) => ({ title: /^\S+ +\**([^*:：\r\n]*)/.exec(item)?.[1] ?? item, text: item }));
}
