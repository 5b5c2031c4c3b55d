import { unstruckText, visibleText } from '../markdown/cell-text';
import type { Structure } from '../markdown/tables';
import { EXAMPLE_LABELS } from '../vocabulary/cell-words';
import { wordKey } from '../vocabulary/fold';
import { EXAMPLE_HEADINGS, GROUP_SUBJECTS } from '../vocabulary/headers';
import { keysOf } from '../vocabulary/vocabulary';
import { hasStatusColumn, type TaskTable } from './columns';
import { isUnderHeading } from './grade';
import { splitLeadingId } from './ids';
import { mayMentionTasks, mentionStart, opensWithMention } from './mentions';
import type { Names } from './names';
import type { TableRow } from './rows';

/** What a note says outside its task tables. */
export interface SideNotes extends Pick<Structure, 'prose' | 'diagrams'> {
  readonly tables: readonly TaskTable[];
}

const HEADING = /^[\s>]*(#{1,6})\s+(.*)/;
const BULLET = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?/;
/** A word or two before a sentence, such as "Note:". */
const LABEL = /^[^\d:：]{1,20}[:：]\s*/;
/** A line such as "T3: T1, T2", with nothing but ids. */
const ENTRY = /^[\w#.-]+ ?[:：←] ?[\w#.-]*\d(?:[ ,，、]+[\w#.-]*\d)*$/;
const ARROW = /→|-{1,3}>/;
/** The text in a Mermaid node or on an edge, and the mark that ends a statement. */
const DIAGRAM_LABEL = /\[[^[\]]*\]+|\([^()]*\)+|\|[^|]*\||:::\w+|;/g;

/** The rows of tables that only say what depends on what, each with the position of the task that it speaks of. */
export function* dependencyRows({ tables }: SideNotes, names: Names): Generator<[number, TableRow]> {
  for (const table of tables.filter(listsDependencies)) {
    const { id, title } = table.columns;
    for (const row of table.rows) {
      const name = visibleText(row.cells[id ?? title ?? 0] ?? '');
      const position = taskNamedBy(name, names);
      // A bare number may only count this table's own rows, so a title beside it must agree.
      const isSerial = /^\d+$/.test(name) && title !== undefined && title !== id;
      const subject = isSerial ? taskNamedBy(visibleText(row.cells[title] ?? ''), names) : position;
      if (subject !== undefined) yield [subject, { table, row }];
    }
  }
}

/** What the note says of a task's dependencies in words, each with the task's position. */
export function* dependencySentences(
  { prose, diagrams, tables }: SideNotes,
  names: Names,
): Generator<[number, string]> {
  let section: { depth: number; position: number } | undefined;
  let isAboutDependencies = false;
  for (const line of prose) {
    const [, hashes, heading = ''] = HEADING.exec(line) ?? [];
    if (hashes) {
      const position = taskNamedBy(visibleText(heading), names);
      if (position !== undefined) section = { depth: hashes.length, position };
      else if (hashes.length <= (section?.depth ?? 0)) section = undefined;
      isAboutDependencies =
        position === undefined && opensWithMention(heading.replace(/^[^\p{L}]*(?:task |任[务務])?/iu, ''));
    } else if (isAboutDependencies || mayMentionTasks(line) || ARROW.test(line)) {
      const text = unstruckText(line.replace(BULLET, ''));
      if (EXAMPLE_LABELS.test(text)) continue;
      if (section && opensWithMention(text)) yield [section.position, firstSentenceOf(text)];
      else if (isAboutDependencies && ENTRY.test(text))
        yield* sentencesOnTasks(text.replace(/[:：←]/, ' needs '), names);
      else yield* sentencesOnTasks(text.replace(LABEL, ''), names);
    }
  }
  for (const line of diagrams) yield* chainIn(line.replace(DIAGRAM_LABEL, ''), names);
  for (const table of tables) yield* fieldsOfTask(table, names);
}

/** "T2 depends on T1", "T2 (Import) and T3 depend on T1", or a chain. */
function sentencesOnTasks(text: string, names: Names): [number, string][] {
  const start = mentionStart(text);
  if (start === -1) return chainIn(text.replace(/[.。]$/, ''), names);
  const subjects = text
    .slice(0, start)
    .replace(/[(（][^()（）]*[)）]|\b(?:is|are|also|both|all)\b|[都均也:：—]/g, ' ')
    .split(/[,，、&和与與]|\band\b/)
    .map((name) => taskWithId(name.trim(), names) ?? names.byTitle(name));
  const predicate = firstSentenceOf(text.slice(start));
  return subjects.every((subject) => subject !== undefined) ? subjects.map((subject) => [subject, predicate]) : [];
}

/** A line that is all ids and arrows, each from a task to the next: "T1 → T2, T3 → T4". */
function chainIn(line: string, names: Names): [number, string][] {
  const links = line.split(ARROW).map((link) => link.split(/[,，、&+]/).map((id) => id.trim()));
  if (links.flat().some((id) => names.exactly(id) === undefined)) return [];
  return links.slice(1).flatMap((ids, before) => {
    const sentence = `needs ${links[before]?.join(', ')}`;
    return ids.map((id): [number, string] => [names.exactly(id) ?? -1, sentence]);
  });
}

/** A table of fields and values under a task's heading, with a row such as "Depends on | T1". */
function fieldsOfTask({ header, rows, headings: [heading] }: TaskTable, names: Names): [number, string][] {
  const subject = header.cells.length === 2 && heading ? taskNamedBy(visibleText(heading), names) : undefined;
  if (subject === undefined) return [];
  const fields = [header, ...rows].map(({ cells }) => cells.map(unstruckText).join(': '));
  return fields.filter(opensWithMention).map((field) => [subject, field]);
}

function firstSentenceOf(text: string): string {
  return text.replace(/(?:[;；。]|\.\s).*/s, '');
}

function listsDependencies(table: TaskTable): boolean {
  const { dependsOn, blocks } = table.columns;
  const isOfGroups = keysOf(GROUP_SUBJECTS).has(wordKey(table.header.cells[0] ?? ''));
  const isOfTasks = !isOfGroups && !hasStatusColumn(table) && !isUnderHeading(table, EXAMPLE_HEADINGS);
  return isOfTasks && (dependsOn ?? blocks) !== undefined;
}

function taskNamedBy(text: string, names: Names): number | undefined {
  return names.exactly(text) ?? taskWithId(splitLeadingId(text)?.id ?? text, names) ?? names.byTitle(text);
}

function taskWithId(id: string, names: Names): number | undefined {
  return names.exactly(id) ?? names.exactly(id.replace(/^(?:task|任[务務]) ?|^#/i, ''));
}
