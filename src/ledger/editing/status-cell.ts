import { unstruckText } from '../markdown/cell-text';
import type { RowReader } from '../reading/rows';
import { clausesOf, holdIn } from '../reading/status';
import type { Status } from '../task';
import { fold, keysByScript, wordKey } from '../vocabulary/fold';
import { NO, YES } from '../vocabulary/statuses';
import { keysOf, statusOfKey } from '../vocabulary/vocabulary';

/** A status cell's Markdown, cut around the marks and words that state the status. */
interface StatusParts {
  /** Earlier statuses that are struck out, or a date. */
  readonly before: string;
  readonly stated: string;
  readonly remark: string;
}

const BEFORE_STATUS = /^(?:~~.*?~~\s*(?:(?:→|[-=]>)\s*)?|\d{4}[-/.]\d\d?[-/.]\d\d?\s+)*/;
const CUTS = /[\s(（,，:：;；—、。]|<br|<!--|%%|\[\^|$/gi;
/** What only looks like part of a status: text that is struck out or hidden, a footnote, a link. */
const OWN_CONTENT = /~~|<!--|%%|\[\^|(?<!!)\[[^[\]]{2,}\]\(|\[\[[^\]]*\||<a /;
const LONGEST_STATUS = 200;
/** A slip such as "dnoe" or "???", which nobody would miss. */
const SLIP = /^[a-z?？]{0,12}$/i;

/**
 * The cell with another status in it, and none of its other text lost. A remark stays beside the new status, unless
 * it would contradict it. Then the old text is struck out.
 */
export function restated(cell: string, status: Status, markdown: string, reader: RowReader): string {
  const parts = splitStatus(cell, reader);
  const old = reader.statusOfCell(cell);
  if (parts ? parts.before + parts.remark === '' : old === undefined && SLIP.test(cell)) return markdown;
  const struck = `${markdown} ~~${cell.replaceAll('~~', '')}~~`.trim();
  if (!parts) return struck;

  const { before, remark } = parts;
  const kept = [remark, ` (${remark.trim()})`].map((after) => `${before}${markdown}${after}`.trim());
  const isStopped = old === 'blocked' || old === 'deferred';
  if (isStopped && isReasonToStop(remark, reader)) return struck;
  return kept.find((candidate) => reader.statusOfCell(candidate) === status) ?? struck;
}

/** What a cell such as "Todo (use v2)" says besides its status, as plain text. Empty where it says no more. */
export function remarkIn(cell: string, reader: RowReader): string {
  const remark = unstruckText(splitStatus(cell.trim(), reader)?.remark ?? '').replace(/^[\s,，:：;；.。、·—–-]+/, '');
  return /^[(（]([^()（）]*)[)）]$/.exec(remark)?.[1] ?? remark;
}

/** As in "Blocked on vendor" or "Blocked: waiting for keys". A wait for a task, "(waiting for T1)", ends by itself. */
function isReasonToStop(remark: string, { vocabulary }: RowReader): boolean {
  const hold = holdIn(`status ${unstruckText(remark)}`, vocabulary);
  return /^\s+[a-z]/i.test(remark) || (hold !== undefined && !/\d/.test(hold));
}

/** Undefined where the status cannot be parted from the other text, as in "Backend in progress". */
export function splitStatus(cell: string, reader: RowReader): StatusParts | undefined {
  const before = BEFORE_STATUS.exec(cell)?.[0] ?? '';
  const rest = cell.slice(before.length);
  const ends = [...rest.matchAll(CUTS)].map(({ index }) => index).filter((end) => end <= LONGEST_STATUS);
  const isOneClause = (markdown: string): boolean => clausesOf(fold(unstruckText(markdown))).length <= 1;
  const heads = ends.map((end) => rest.slice(0, end)).filter((head) => head === rest || isOneClause(head));
  const head = heads.findLast((markdown) => isOnlyStatus(markdown, reader));
  if (head === undefined) return undefined;
  const stated = head === rest ? rest : head.replace(/[\s–—,，;；·→/-]+$/, '');
  return { before, stated, remark: rest.slice(stated.length) };
}

function isOnlyStatus(markdown: string, { vocabulary }: RowReader): boolean {
  const text = fold(unstruckText(markdown)).replace(/\d+ ?%|\[.?\]|:[a-z_]+:|^#status\//g, ' ');
  const isCutShort = /[*`[<]|==|\([^)]*$|:\s*$|(?:^|\s)_/.test(text) || isInsideTag(markdown);
  if (isCutShort || OWN_CONTENT.test(markdown) || /\d/.test(text)) return false;
  const isWord = (words: string): boolean =>
    statusOfKey(wordKey(words), vocabulary) !== undefined || [YES, NO].some((list) => keysOf(list).has(wordKey(words)));
  return clausesOf(text).every((clause) => isWord(clause) || keysByScript(clause).every(isWord));
}

function isInsideTag(markdown: string): boolean {
  return markdown.split(/<(?!\/|br|input|img)\w/i).length > markdown.split('</').length;
}
