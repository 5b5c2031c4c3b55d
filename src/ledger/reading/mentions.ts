/* Dependencies in running text. Only what names a task, or looks like an id, counts. */

import { anyOf } from '../../common/patterns';
import {
  ADDITIONS,
  BLOCKING_LEADS,
  COMPARISONS,
  DENIALS,
  DEPENDENCY_LEADS,
  DEPENDENCY_TRAILS,
  FIRM_LEADS,
} from '../vocabulary/cell-words';
import type { Names } from './names';
import { isOfAFamily, readReferences, type Reference } from './references';

const CLAUSE = String.raw`\s*[:：]?\s*((?:[^()（）[\]\n;；。.]|\.(?! )){1,500})`;
const LIST_OF_IDS = String.raw`(?<![\w#.-])([\w#][\w#.、 ~～和-]{0,100}?) ?`;
const CLAUSE_START = String.raw`(?<=^|[\n(（[,，;；:：。—]|[.-] ) ?(?:(?:is|are|also|but|still|must|start|land|ship|do|only) |[但还還也需要]){0,3}`;
const UNDENIED = `(?<!${DENIALS.source})`;
const NEED = `${UNDENIED}(?:${DEPENDENCY_LEADS.source})${CLAUSE}|${LIST_OF_IDS}(?:${DEPENDENCY_TRAILS.source})`;
const BLOCK = `${UNDENIED}(?:${BLOCKING_LEADS.source})${CLAUSE}`;

const ANY_WORD = anyOf(DEPENDENCY_LEADS, DEPENDENCY_TRAILS, BLOCKING_LEADS);
const NEEDS = new RegExp(NEED, 'gi');
const BLOCKS = new RegExp(BLOCK, 'gi');
const OUTRIGHT = new RegExp(`${CLAUSE_START}(?:${NEED}|${BLOCK})`, 'gi');
const AT_CLAUSE_START = new RegExp(`${CLAUSE_START}$`, 'i');
const LONGEST_OPENING = 40;
const ENDS_WITH_ID = /\d[.\s]*$/;
const SPELLED_AS_ID = /[a-z#][-_]?\d|(?:task|step|任[务務]) ?\d/i;
const OPENING = new RegExp(`^(?:is |are |also )?(?:${DEPENDENCY_LEADS.source}|${BLOCKING_LEADS.source})`, 'i');
const REMARK_START = /[(（]|[,，] ?(?![ #]|\w+-?\d)/;
const ADDENDA = new RegExp(`[(（] ?(?:${ADDITIONS.source})${CLAUSE}`, 'gi');
/** What follows a task's name, as in "once Billing is finished". */
const FINISHED =
  /(?: (?:is|are|being|to be))? (?:done|finished|complete|merged|lands|first)\.?$|(?:完成|做完)(?:[之以]?[后後].*)?$/i;
/** Where a clause turns to the other direction, as in "Needs T1, blocks T3". */
const TURN = new RegExp(`(?=${ANY_WORD.source})(?<=[,，.] ?| and )`, 'gi');

/** A quick test, which spares most cells from the others. */
export function mayMentionTasks(text: string): boolean {
  return ANY_WORD.test(text);
}

/** -1 where there is none. */
export function mentionStart(text: string): number {
  return text.search(ANY_WORD);
}

export function opensWithMention(text: string): boolean {
  return OPENING.test(text);
}

/** What the task at `own` needs, by a text such as "Export (depends on T2)". */
export function readMentions(text: string, own: number, names: Names): Reference[] {
  return readClauses(text, NEEDS, own, names);
}

/** What needs it, by a text such as "Must land before T2". */
export function readBlocked(text: string, own: number, names: Names): Reference[] {
  return readClauses(text, BLOCKS, own, names);
}

/** Only the mentions that open a clause: "Blocked by T1", but not "Will be extended after T9". */
export function outrightMentions(text: string): string {
  return (text.match(OUTRIGHT) ?? []).join('\n');
}

/** A dependency cell, with what its remarks add, as in "T1 (and T2)" or "None, but wait for T2". */
export function readList(list: string, own: number, names: Names): Reference[] {
  const listed = readReferences(list, own, names);
  const start = list.search(REMARK_START);
  if (start === -1) return listed;
  const remarks = list.slice(start);
  return listed.concat(readClauses(remarks, ADDENDA, own, names), readMentions(outrightMentions(remarks), own, names));
}

function readClauses(text: string, pattern: RegExp, own: number, names: Names): Reference[] {
  const isId = (reference: string): boolean => !/^\d/.test(reference) && isOfAFamily(reference, names);
  const tasksIn = (words: string): Reference[] =>
    readReferences(words.replace(FINISHED, '').trim(), own, names).filter((reference) =>
      typeof reference === 'number' ? reference !== own : isId(reference),
    );
  // "Needs a phone field, T3 adds the form" has moved on by the time that it names a task.
  const movesOn = (clause: string): boolean => {
    const comma = clause.search(/[,，]/);
    return comma !== -1 && !ENDS_WITH_ID.test(clause) && tasksIn(clause.slice(0, comma)).length === 0;
  };
  return [...text.replace(TURN, '\n').matchAll(pattern)]
    .filter((match) => pattern === ADDENDA || !isEverydayWording(match))
    .map((match) => match.slice(1).join('').split(COMPARISONS, 1).join(''))
    .filter((clause) => !movesOn(clause))
    .flatMap(tasksIn);
}

/** "Show a tour after login" and "Give up after 3" name no task, even beside a row called Login or numbered 3. */
function isEverydayWording({ 0: mention, index, input }: RegExpExecArray): boolean {
  if ([FIRM_LEADS, SPELLED_AS_ID, FINISHED].some((sign) => sign.test(mention))) return false;
  return !AT_CLAUSE_START.test(input.slice(Math.max(index - LONGEST_OPENING, 0), index));
}
