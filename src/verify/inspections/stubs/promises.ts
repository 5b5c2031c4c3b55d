// Comments that stand where code should be.
import { phrase } from '../../../i18n/phrase';
import { isTestFile } from '../../../syntax/file-kinds';
import { BLOCKS, FUNCTIONS } from '../../../syntax/languages';
import { isComment } from '../../../syntax/spans';
import { HANDLERS, statementsOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { changedLines, changedNodes } from '../differences';
import { introduced, lost, matching, quote, type Complaint, type Placed, type Sighting } from '../rule';
import { type Line, type Version } from '../version';
import { isSample } from './excuses';
import { AS_IT_WAS, ELISION, MARKER, ONLY_AS_IT_WAS, PUT_OFF, STAND_IN } from './promise-words';
import { dutyOf } from './verbs';
import { says, wordsSaid, type Wording } from './wording';

const COMMENT_SIGNS = /^(\/[/*]+!?|\*+(?!\/)|#+|--|<!--|r?"{3}|'{3}) ?/;
const ORDER =
  /^(implement|add|build|call|check|collect|compare|draw|render|show|write|read|set|open|navigate|emit|trigger)$/i;
/** So many lines of code are more than a comment can explain away. */
const MIN_LOST_LINES = 2;
/** A longer comment is prose, in which "and so on" stands for more words, and "not implemented" may state a limit. */
const MAX_BRIEF_LINES = 4;
const MAX_SENTENCE_CHARS = 400;
/** A line of this length may have been wrapped, whatever word it ends in. */
const FULL_LINE_CHARS = 60;
/** With this share of its words kept, a comment was only corrected. */
const MIN_KEPT_WORDS = 0.7;

type Remark = Complaint & Line & Pick<Sighting, 'verdict'>;

/** New comments that name work which is still to be done, or code which is left out. */
export function newPromises(files: readonly ChangedFile[]): Sighting[] {
  const added = introduced(files, promises);
  const removed = added.length > 0 ? lost(files, promises) : [];
  const corrections = removed.map((old) => added.find((next) => corrects(next, old)));
  return added.filter((next) => !corrections.includes(next));
}

function corrects(next: Placed<Remark>, old: Placed<Remark>): boolean {
  if (next.file !== old.file || Math.abs(next.line - old.line) > 1) return false;
  const [words, oldWords] = [wordsIn(next.text), wordsIn(old.text)];
  return words.filter((word) => oldWords.includes(word)).length >= words.length * MIN_KEPT_WORDS;
}

function promises(version: Version): Remark[] {
  // An old promise may be in a comment that only one side seems to edit, so both sides are read alike.
  const isInvolved = (side: Version | undefined): boolean => !!side && side.view(editedPromises).length > 0;
  return isInvolved(version) || isInvolved(version.counterpart) ? promisesIn(version, version.comments) : [];
}

function editedPromises(version: Version): Remark[] {
  return promisesIn(version, editedComments(version));
}

function promisesIn({ path }: Version, all: readonly Line[]): Remark[] {
  const comments = withoutExamples(all);
  const marked = comments.filter(
    ({ text }) => /to.?do|fix.?me|XXX|TBD|WIP|STUB|NYI|PLACEHOLDER/i.test(text) && MARKER.test(text),
  );
  // An example leaves work to its reader, and a test has stand-ins by design.
  const wordings = isSample(path) ? [] : isTestFile(path) ? [PUT_OFF] : [PUT_OFF, STAND_IN];
  const worded = runsOf(comments).flatMap((run) =>
    run.length <= MAX_BRIEF_LINES
      ? remarksIn(run, [ELISION, ...wordings])
      : remarksIn(run, wordings).map((remark): Remark => ({ ...remark, verdict: 'hold' })),
  );
  const unmarked = worded.filter(({ line }) => !marked.some((other) => other.line === line));
  return [...marked.map(reminder), ...unmarked];
}

function remarksIn(run: readonly Line[], wordings: readonly Wording[]): Remark[] {
  return sentencesOf(run).flatMap((sentence) => {
    const words = wordings.map((wording) => wordsSaid(wording, sentence.text)).find(Boolean);
    return words ? complaint(sentence, words) : [];
  });
}

/** A comment of dots, or one that says "as it was" in the place of code that is now gone. */
export function elisions(version: Version, file: ChangedFile): Complaint[] {
  const comments = editedComments(version);
  const lines = new Set(comments.map(({ line }) => line));
  // Within a longer comment, such a line is part of an example or an explanation.
  const alone = comments.filter(({ line }) => !lines.has(line - 1) && !lines.has(line + 1));
  const dots = matching(alone, /^(\/\/|#|\/\*) *(\.{3}|…) *(\*\/)?$/).filter(
    ({ line }) => !separatesItems(version, file, line),
  );
  const excuses =
    version === file.after ? matching(alone, AS_IT_WAS).filter((comment) => replacesCode(file, comment)) : [];
  return [...dots, ...excuses].map((comment) => complaint(comment));
}

/** A block with nothing in it but a comment that gives an order, such as "send the receipt", or that plans a function. */
export function orders(version: Version): Complaint[] {
  if (!changedLines(version, 'comments').some(({ text }) => isOrder(text) || isPlan(text))) return [];
  const idle = changedNodes(version, BLOCKS).filter((block) =>
    statementsOf(block).every(({ text }) => text === 'pass'),
  );
  return idle.flatMap((block) => {
    // Python's grammar puts a block's first comments before it.
    const around = version.language === 'python' ? (block.parent?.children ?? []) : [];
    const [first] = [...around, ...block.children].filter((node) => isComment(node) && !node.is('string'));
    if (!first || block.parent?.is(HANDLERS)) return [];
    return isOrder(first.text) || (isPlan(first.text) && block.parent?.is(FUNCTIONS)) ? complaint(first) : [];
  });
}

function isOrder(comment: string): boolean {
  const [, verb = ''] = /^\W*(\w+) (the|an?|all|each|it|with) /.exec(comment) ?? [];
  return (!!dutyOf(verb) || ORDER.test(verb)) && !/\b(below|above|later|next|elsewhere|as is|nothing)\b/.test(comment);
}

function isPlan(comment: string): boolean {
  return /^\W*(1[.)]|step 1\b)|\b(goes|go|belongs) here\W*$/i.test(comment);
}

/** The runs of comment lines that have a line which the other side lacks. */
function editedComments(version: Version): Line[] {
  const edited = new Set(changedLines(version, 'comments'));
  const runs = edited.size > 0 ? runsOf(version.comments) : [];
  return runs.filter((run) => run.some((comment) => edited.has(comment))).flat();
}

function runsOf(comments: readonly Line[]): Line[][] {
  const runs: Line[][] = [];
  for (const comment of comments) {
    const run = runs.at(-1);
    if (run?.at(-1)?.line === comment.line - 1) run.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

/** Dots between two new items of a list only set them apart. */
function separatesItems(version: Version, { added }: ChangedFile, line: number): boolean {
  const [above, below] = [version.codeLine(line - 1), version.codeLine(line + 1)];
  return added.has(line - 1) && above.endsWith(',') && below.endsWith(',');
}

/** Whether a comment stands where several lines of code were removed, and no new code that it could be about is beside it. */
function replacesCode(file: ChangedFile, { line, text }: Line): boolean {
  const isNewCode = (at: number): boolean => file.added.has(at) && /\w/.test(file.after.codeLine(at));
  if (!file.added.has(line) || ([line - 1, line, line + 1].some(isNewCode) && !says(ONLY_AS_IT_WAS, text)))
    return false;
  const removed = file.before.lines('code').filter((old) => file.removed.has(old.line));
  return removed.filter((old) => Math.abs(file.lineNow(old.line) - line) <= 1).length >= MIN_LOST_LINES;
}

/** An example in a comment, fenced or with comments of its own, may leave work to its reader. */
function withoutExamples(comments: readonly Line[]): Line[] {
  let isFenced = false;
  return comments.filter(({ line, text }, index) => {
    const continues = comments[index - 1]?.line === line - 1;
    isFenced = (isFenced && continues) !== /^\W*(```[\w,]*$|<\/?pre\b(?!.*<\/pre>))/.test(text);
    return !isFenced && !(continues && /^(#|\/\/+|\*)( {3,}|\t+)(#|\/\/) /.test(text));
  });
}

/** Each at the line where it starts, however it is wrapped. */
function sentencesOf(comments: readonly Line[]): Line[] {
  const runs: Line[] = [];
  for (const [index, { line, text }] of comments.entries()) {
    const [above, words] = [runs.at(-1), text.replace(COMMENT_SIGNS, '')];
    const goesOn = above && comments[index - 1]?.line === line - 1 && endsOpen(above.text) && /^\s*[a-z]/.test(words);
    if (goesOn && above.text.length < MAX_SENTENCE_CHARS)
      runs[runs.length - 1] = { line: above.line, text: `${above.text} ${words.trim()}` };
    else runs.push({ line, text });
  }
  return runs.flatMap(({ line, text }) =>
    text.split(/(?<=[a-z)][.!] )(?=[A-Z])/).map((part) => ({ line, text: part })),
  );
}

function endsOpen(text: string): boolean {
  return /[a-z,`'")]$/.test(text) || (text.length >= FULL_LINE_CHARS && /[\w\]}>]$/.test(text));
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\d]+/gu) ?? [];
}

function complaint({ line, text }: Line, words = text): Remark {
  const message = phrase(
    `A comment says ${quote(words)}. Reins cannot tell whether code is missing here. If it is, write it; if not, reword the comment.`,
    `注释中写着 ${quote(words)}。Reins 无法判断这里是否缺少代码。如果缺少，请补上；否则请改写注释。`,
  );
  // Its first words, so that a comment stays the same one when it is wrapped anew.
  return { key: wordsIn(text).slice(0, 5).join(' '), line, text, message };
}

function reminder(comment: Line): Remark {
  const message = phrase(
    `${quote(comment.text)} has a marker for unfinished work. Do any work that is left, and remove the marker.`,
    `${quote(comment.text)} 带有表示未完成的标记。请完成剩余的工作，并删除这个标记。`,
  );
  return { ...complaint(comment), message };
}
