import { unstruckText } from '../markdown/cell-text';
import { HOLDS, WAITS } from '../vocabulary/cell-words';
import { fold, hasChinese, wordKey } from '../vocabulary/fold';
import { looseShapes, PLAN_PASSED } from '../vocabulary/status-shapes';
import { HEADING_FILLERS, OPEN_ENDED, SHORTCODES, STATUS_MARKS, type KnownStatus } from '../vocabulary/statuses';
import { abbreviated, keyOf, keysOf, statusOfKey, type Vocabulary } from '../vocabulary/vocabulary';

/** A checkbox, or one symbol or emoji. */
export const MARK = /\[[^\]]?\]|[\u221A\u2300-\u23FF\u25A0-\u27BF\u2B00-\u2BFF]|[\uD83C-\uD83E][\uDC00-\uDFFF]/;

export const LEADING_MARK = new RegExp(`^(?:${MARK.source})\\uFE0F?\\s*`);

/** What parts a status from a remark on it. Chinese has no spaces within a phrase, so there a space does too. */
const CLAUSE_END = /[(),:;.!。、—–·|/+→【】\n]|\s-+\s|[-=]>|(?<=[\u3400-\u9FFF])\s/;
/** What may stand before a status: its name, or the version that it holds for. */
const LABEL = /^#?(?:status|状态)[:/]|^(?:完成度|进度|progress):? ?(?=\d)|^v\d+(?:\.\d+)* ?(?=[\u3400-\u9FFF])/;
const NEGATION = /\b(?:not|no|never|un)\b|n't\b|[未不没无非]/;
const SHORTFALL =
  /\b(?:except|but|partial\w*|partly|only|if|when|once|after|by (?:mon|tue|wed|thu|fri))|[后前度率时吗]|一半|部分/;
const AWAITING = /^(?:awaiting|pending|needs?|waiting|readyfor|in(?=review)|under|[待等需])/;
/** "80% done", "完成（80%）", "Done (partial)". */
const PART_DONE = /^\W*\d\d?%|^[^\d(]*\(?(?:\d\d?%|partial(?:ly)?|部分)\)?$/;
const LONGEST_WORD = 32;
const LONGEST_READ = 300;

/** The status that a text states in words. A remark after it changes nothing, unless it says that a person is awaited. */
export function statusInWords(text: string, vocabulary: Vocabulary): KnownStatus | undefined {
  const folded = fold(text.slice(0, LONGEST_READ)).replace(LABEL, '');
  const whole = vocabulary.statuses.get(keyOf(folded)) ?? abbreviated(folded, vocabulary.statuses);
  if (whole && !folded.includes('?')) return whole;
  // Of "Todo → Done", what follows the arrow counts.
  const latest = /^[^(,:;]{1,20}?(?:→|[-=]>)(.+)/s.exec(folded)?.[1];
  const changedTo = latest === undefined ? undefined : statusInWords(latest, vocabulary);
  if (changedTo) return changedTo;

  const [first = '', second = ''] = clausesOf(folded);
  const status = statusOfClause(first, vocabulary);
  const remark = wordKey(second);
  const remarked = statusOfKey(remark, vocabulary);
  if (remarked === 'todo' && PLAN_PASSED.test(`${wordKey(first)} ${remark}`) && !NEGATION.test(first)) return 'todo';
  const isAwaited = remarked === 'review' && (AWAITING.test(remark) || NEGATION.test(remark));
  if (isAwaited && (status === 'done' || status === undefined)) return 'review';
  const isClosedUndone = /closed|关闭/.test(first) && vocabulary.statuses.get(remark) === 'cancelled';
  if (isClosedUndone) return 'cancelled';
  return status === 'done' && isPartDone(folded) ? 'running' : (status ?? statusOfPercentage(folded));
}

/** Whether words that state no known status leave a mark's meaning in doubt. Doubt never starts work. */
export function castsDoubt(text: string, marked: KnownStatus | undefined): boolean {
  const [first = ''] = clausesOf(fold(text.slice(0, LONGEST_READ)).replace(/\(.*/s, ''));
  if (marked === 'done') return NEGATION.test(first) || AWAITING.test(wordKey(first));
  return marked === 'todo' && first !== '';
}

/** The remark in a text such as "Todo (on hold)" that says not to start. One on the past, "was blocked", does not. */
export function holdIn(text: string, vocabulary: Vocabulary): string | undefined {
  const folded = fold(text.slice(0, LONGEST_READ));
  const stops = (clause: string): boolean =>
    HOLDS.test(clause.trim()) || WAITS.test(clause.trim()) || vocabulary.statuses.get(wordKey(clause)) === 'deferred';
  const hold = clausesOf(folded).slice(1).find(stops);
  return hold && folded.slice(folded.lastIndexOf(hold)).replace(/\).*/s, '').trim();
}

/** The first mark in a text, as the vocabulary holds marks. */
export function markIn(text: string): string | undefined {
  return MARK.exec(withEmoji(fold(text)))?.[0];
}

export function withEmoji(text: string): string {
  return text.replace(/:[a-z_]+:/g, (name) => SHORTCODES[name] ?? name);
}

export function statusOfMark(mark: string): KnownStatus | undefined {
  return (Object.keys(STATUS_MARKS) as KnownStatus[]).find((status) => STATUS_MARKS[status].includes(mark));
}

/** The status that a heading such as "✅ Completed tasks (12)" gives to the rows below it. */
export function statusOfHeading(heading: string, vocabulary: Vocabulary): KnownStatus | undefined {
  const text = fold(unstruckText(heading)).replace(/^[^a-z\u3400-\u9FFF]*(?:[一二三四五六七八九十]+[、.])?/, '');
  const [first = '', ...others] = clausesOf(text);
  // "Phase 1 (complete)" gives a status, but "Phase 3: Review" only names a phase.
  const remarks = /[(—–]|\s-\s/.test(text) ? others.slice(-1) : [];
  const afterMark = text.split(MARK).slice(1);
  const words = [first, first.replace(HEADING_FILLERS, ''), ...remarks, ...afterMark];
  return words.map((word) => vocabulary.statuses.get(wordKey(word.replace(/\d+/g, '')))).find(Boolean);
}

/** The parts of a folded text that hold words. */
export function clausesOf(text: string): string[] {
  const clauses = text.replace(/\[.?\]|:[a-z_]+:/g, ' ').split(CLAUSE_END);
  return clauses.filter((clause) => /\D/.test(wordKey(clause)));
}

function isPartDone(text: string): boolean {
  const [, part, whole] = /^\W*(\d+)\/(\d+) ?[^\d/]/.exec(text) ?? [];
  return PART_DONE.test(text) || Number(part) < Number(whole);
}

/** The longest run of words that opens a clause and is a status, and the words after it. */
function leadOf(clause: string, { statuses }: Vocabulary): { status?: KnownStatus; key: string; rest: string } {
  const words = wordsOf(clause);
  const keys = words.slice(0, LONGEST_WORD).map((_, last) => wordKey(words.slice(0, last + 1).join('')));
  const length = keys.findLastIndex((key) => statuses.has(key)) + 1;
  const key = keys[length - 1] ?? '';
  return { status: statuses.get(key), key, rest: words.slice(length).join(hasChinese(clause) ? '' : ' ') };
}

/** The status that a clause ends in, after at least one other word. */
function tailOf(clause: string, { statuses }: Vocabulary): KnownStatus | undefined {
  const words = wordsOf(clause).slice(1);
  const keys = words.slice(0, LONGEST_WORD).map((_, first) => wordKey(words.slice(first).join('')));
  return keys.map((key) => statuses.get(key)).find(Boolean);
}

function wordsOf(clause: string): string[] {
  return clause.match(/[a-z']+|[\u3400-\u9FFF]/g) ?? [];
}

function statusOfClause(clause: string, vocabulary: Vocabulary): KnownStatus | undefined {
  if (clause.includes('?')) return undefined;
  const key = wordKey(clause);
  const formed = statusOfKey(key, vocabulary);
  if (formed && (formed !== 'running' || vocabulary.statuses.has(key))) return formed;
  const amongWords = statusAmongWords(clause, vocabulary);
  // 受阻中 and 完成中 are both formed like work under way. The first is blocked, but the second is not done.
  if (formed && (amongWords === 'done' || amongWords === 'todo')) return formed;
  return amongWords ?? formed ?? looseShapes().find(([, shape]) => shape.test(key))?.[0];
}

/** By the listed words that a clause opens or ends with. */
function statusAmongWords(clause: string, vocabulary: Vocabulary): KnownStatus | undefined {
  const { statuses } = vocabulary;
  const { status: lead, key, rest } = leadOf(clause, vocabulary);
  const tail = tailOf(clause, vocabulary);
  if (lead && (rest === '' || statuses.get(wordKey(rest)) === lead)) return lead;
  if (lead === 'done' && statusOfKey(wordKey(rest), vocabulary) === 'review') return 'review';
  if (
    tail === 'review' &&
    !NEGATION.test(clause) &&
    (lead === 'todo' || /awaiting|pending|待/.test(rest) || key.startsWith('waiting'))
  )
    return tail;
  // Neither of these is guessed: the one starts work, and the other starts the work that depends on it.
  if (lead === 'todo') {
    const isOpenEnded = hasChinese(clause) || keysOf(OPEN_ENDED).has(key);
    return isOpenEnded || tail !== undefined ? undefined : lead;
  }
  if (lead === 'done') return SHORTFALL.test(rest) || NEGATION.test(rest) ? undefined : lead;
  return lead ?? (tail === 'todo' || tail === 'done' || NEGATION.test(clause) ? undefined : tail);
}

function statusOfPercentage(text: string): KnownStatus | undefined {
  const percent = /^(?:大?约|about)?[^a-z\d\u3400-\u9FFF]*(\d{1,3})(?:\.\d+)? ?%\W*$/.exec(text)?.[1];
  if (percent === undefined) return undefined;
  return { 0: 'todo' as const, 100: 'done' as const }[Number(percent)] ?? 'running';
}
