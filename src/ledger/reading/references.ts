import { plainForms } from '../vocabulary/fold';
import { saysNothing } from '../vocabulary/vocabulary';
import { groupKey } from './groups';
import { ID, idParts, looseKey, withDigits } from './ids';
import type { Names } from './names';

/** A task's position or, where the words name no task, the words. */
export type Reference = number | string;

const SIMPLE_LIST = /[,，、] ?/;
const REMARK = /\([^()]*\)/g;
const LAST_REMARK = /(?<=\d) [-–—] [^\d\n]{1,300}$/;
/** Separators. Those of the first kind always part a list; the others may also be part of a name. */
const HARD = /([,;、。\n]+)/;
const SOFT = /\s*(?:[/+&|·•→]|->|\b(?:and|or|then)\b|以及|[和与與及或])\s*/i;
const RANGE_SIGN =
  /^[\s项項步]*(?:[~〜–—至到]|\.{2,3}|…+|--?|to|through|thru)\s*(?:task|step|任[务務]|步[骤驟]|第|§)?\s*$/i;
/** The kind of link and its lag, as planning tools write them: `3FS+2 days`. */
const LINK_TYPE = /(?<=\d)(?:FS|SS|FF|SF)\b(?: ?[+-] ?[\d.]+ ?[^\s\d,;、]*)?/g;
const TOKEN = new RegExp(`(?:#|(?![至到])[\\u3400-\\u9FFF]{1,4}-)?${ID.source}`, 'gi');
const FILLER =
  /^(?:(?:tasks?|steps?|story|stories|items?|after|needs|requires|both|任[务務]|步[骤驟]|依[赖賴]|需要?|第|§|no\.)(?![-_]\w)\s*:?\s*)+/i;
/** What may follow bare numbers, so that "2 weeks of data" names no task. */
const AFTER_NUMBERS =
  /^\s*(?:$|[-–—:]|[^\w\u3400-\u9FFF]+$|(?:all |is |are )?(?:done|complete|merged)|[项項步条條]|(?:全部|均|都)?已?完成)/i;
/** What stands before a number such as `#3` that is no task's. */
const FOREIGN_NUMBER = /\b(?:pr|mr|pull request|adr|rfc)\s*$|\w$/i;
const LONGEST_TITLE_IN_PIECES = 4;
const WILDCARD = /^(.+[.-])[x*]$/i;

/** Reads what the cell of the task at `own` says of other tasks. */
export function readReferences(text: string, own: number, names: Names): Reference[] {
  if (text === '') return [];
  // Nearly every cell is one id or a plain list of them.
  const listed = (SIMPLE_LIST.test(text) ? text.split(SIMPLE_LIST) : [text]).map((id) => names.exactly(id));
  if (listed.every((position) => position !== undefined)) return listed;
  return saysNothing(text) ? [] : new ListReader(own, names).read(text);
}

/** Whether some tasks have ids like this one. */
export function isOfAFamily(id: string, names: Names): boolean {
  const stem = idParts(id)?.stem;
  return stem !== undefined && names.family(stem).length > 0;
}

class ListReader {
  /** The id that was named last, whose stem carries over to a bare number. */
  private previous?: string;
  /** The group that was named last. After "Phase 1", a bare number is a phase too. */
  private previousGroup?: string;

  constructor(
    private readonly own: number,
    private readonly names: Names,
  ) {}

  read(text: string): Reference[] {
    const titled = this.named(text);
    if (titled !== undefined) return [titled];
    const list = plainForms(text)
      .replace(/[\]」》】] ?[[「《【]/g, ',')
      .replace(/[[\]"“”「」《》【】]/g, '')
      .replace(LINK_TYPE, '')
      .replace(/[ \t]+/g, ' ');
    const outside = list
      .replace(LAST_REMARK, '')
      .replace(REMARK, (remark) => remark.replace(new RegExp(HARD, 'g'), ' '));
    // Pieces alternate with the separators between them.
    const pieces = (/^\([^()]*\)$/.test(list) ? list.slice(1, -1) : outside).split(HARD);
    const references: Reference[][] = [];
    for (let at = 0; at < pieces.length; at += 2) {
      const title = this.titleAcross(pieces, at);
      references.push(title ? [title.position] : this.readPiece(pieces[at] ?? ''));
      at = title?.last ?? at;
    }
    const [opening = ''] = outside.replace(REMARK, '').split(/[,;。]|\s[-–—]\s/);
    return opening.trim() !== '' && saysNothing(opening.trim()) ? [] : references.flat();
  }

  /** A title that has commas of its own. */
  private titleAcross(pieces: readonly string[], first: number): { position: number; last: number } | undefined {
    for (let last = Math.min(pieces.length - 1, first + 2 * LONGEST_TITLE_IN_PIECES); last > first; last -= 2) {
      const position = this.names.byTitle(pieces.slice(first, last + 1).join(''));
      if (position !== undefined) return { position, last };
    }
    return undefined;
  }

  private readPiece(written: string): Reference[] {
    const piece = written.replace(/^\s*(?:[-*•]\s|and\s)/, '').trim();
    const bare = piece.replace(REMARK, ' ').trim();
    const group = this.readGroup(bare);
    if (group) return group;
    const whole = this.named(piece) ?? this.named(bare);
    if (whole !== undefined) return [whole];
    if (saysNothing(bare)) return [];
    if (/^https?:\S+$/.test(bare)) return [bare];
    const parts = bare.split(SOFT).filter((part) => !saysNothing(part));
    const references = parts.flatMap((part) => this.readPart(part));
    if (references.some((found) => typeof found === 'number' || isOfAFamily(found, this.names))) return references;
    // "Login (T2)" names its task in the remark.
    const remarked = /\(([^()]+)\)$/.exec(piece)?.[1] ?? '';
    return [(/^\d/.test(remarked) ? undefined : this.names.exactly(remarked)) ?? bare];
  }

  private readPart(written: string): Reference[] {
    const part = withDigits(written).replace(FILLER, '');
    const group = this.readGroup(part);
    if (group) return group;
    const whole = this.named(written) ?? this.named(part);
    if (whole !== undefined) return [whole];
    const stem = WILDCARD.exec(part)?.[1];
    const family = stem === undefined ? [] : this.names.family(stem).map(({ position }) => position);
    if (family.length > 0) return family.filter((position) => position !== this.own);
    return (/\d/.test(part) ? this.readIds(part) : this.readWords(part)) ?? [written];
  }

  /** The tasks under a heading such as "Phase 1". A task of that name goes first, and no row waits for its own phase. */
  private readGroup(words: string): Reference[] | undefined {
    const continued = /^\d+$/.test(words) ? this.previousGroup?.replace(/\d+$/, words) : undefined;
    const key = continued ?? groupKey(words);
    if (key === undefined || (!continued && this.names.find(words) !== undefined)) return undefined;
    const members = this.names.groups().get(key);
    if (!members || members.includes(this.own)) return undefined;
    this.previousGroup = key;
    return [...members];
  }

  /** Ids with no digits, as in "api ui" or "A-C". */
  private readWords(part: string): Reference[] | undefined {
    const words = part.replace(/ (?:done|complete|merged|已?完成)$/i, '').split(/[ ~–-]/);
    const positions = words.map((word) => this.names.exactly(word));
    if (!positions.every((position) => position !== undefined)) return undefined;
    const [from, to] = positions;
    return from !== undefined && to !== undefined && /^\w[~–-]\w$/.test(part) ? this.range(from, to) : positions;
  }

  private readIds(part: string): Reference[] | undefined {
    const references: Reference[][] = [];
    let end = 0;
    let hasBareNumbersOnly = true;
    for (const { 0: token, index } of part.matchAll(TOKEN)) {
      const gap = part.slice(end, index);
      const last = references.at(-1)?.at(-1);
      const isRange = last !== undefined && RANGE_SIGN.test(gap);
      const isBareNumber = /^[\d.-]+$/.test(token);
      const isForeignNumber = token.startsWith('#') && FOREIGN_NUMBER.test(gap);
      if (isForeignNumber || (isBareNumber && !isRange && gap.trim() !== '')) continue;
      const found = this.readToken(token);
      if (!found) continue;
      references.push(isRange && found[0] !== undefined ? this.range(last, found[0]) : found);
      hasBareNumbersOnly &&= isBareNumber;
      end = index + token.length;
    }
    const rest = part.slice(end);
    const isQuantity = hasBareNumbersOnly && !AFTER_NUMBERS.test(rest) && this.names.byTitle(rest) === undefined;
    return references.length === 0 || isQuantity ? undefined : references.flat();
  }

  /** An id or a hyphenated range; undefined for a word that merely has a digit in it. */
  private readToken(token: string): Reference[] | undefined {
    const position = this.byId(token);
    if (position !== undefined) return [position];
    for (const { index } of token.matchAll(/(?<=\d[a-z]?)-/gi)) {
      const from = this.byId(token.slice(0, index));
      if (from === undefined) continue;
      const last = token.slice(index + 1);
      const to = this.byId(last) ?? (/^\D/.test(last) && isOfAFamily(last, this.names) ? last : undefined);
      if (to !== undefined) return this.range(from, to);
      // A note's name, such as `T2-sign-in`.
      if (/^[a-z]{2}[a-z-]*$/.test(last)) return [from];
    }
    const looksLikeId = /^#?[\d.-]+$|^[A-Z]{1,10}-\d+$/.test(token) || isOfAFamily(token, this.names);
    return looksLikeId ? [token] : undefined;
  }

  /** Both ends and the tasks between: by number within one family, else by the rows' order. */
  private range(from: Reference, to: Reference): Reference[] {
    const [first, last] = [from, to].map((end) => idParts(typeof end === 'number' ? this.names.idAt(end) : end));
    let inner: number[] = [];
    if (first && last && (looseKey(first.stem) === looseKey(last.stem) || last.stem === '')) {
      const [a, b] = [Number(first.digits), Number(last.digits)];
      inner = this.names.between(first.stem, Math.min(a, b), Math.max(a, b));
    } else if (typeof from === 'number' && typeof to === 'number') {
      inner = Array.from({ length: Math.abs(to - from) }, (_, step) => Math.min(from, to) + step);
    }
    return [from, ...inner, to].filter((reference) => reference !== this.own);
  }

  private named(name: string): number | undefined {
    return /^#?\d[\d.]*$/.test(name) ? this.byId(name) : this.remember(this.names.find(name));
  }

  /** A bare number takes the stem of the id before it, else that of the row's own id. */
  private byId(token: string): number | undefined {
    const { names } = this;
    const number = /^#?(\d[\d.]*[a-z]?)$/i.exec(token)?.[1];
    if (number === undefined) {
      // In the row of P1-S5, "S1" is P1-S1.
      const ownPrefix = names.idAt(this.own).replace(/[^-_.]*$/, '');
      return this.remember(names.byId(token) ?? (/\d/.test(ownPrefix) ? names.exactly(ownPrefix + token) : undefined));
    }
    const stems = [this.previous, names.idAt(this.own)].flatMap((id) => {
      const stem = idParts(id ?? '')?.stem;
      return stem === undefined ? [] : [number.includes('.') ? stem.replace(/[\d.]+$/, '') : stem];
    });
    const [stem = ''] = stems;
    const position = names.exactly(token) ?? names.exactly(number) ?? names.byId(stem + number) ?? names.byId(number);
    // A spreadsheet exports 3 as 3.0.
    return this.remember(position ?? names.exactly(number.replace(/\.0$/, '')));
  }

  private remember(position: number | undefined): number | undefined {
    if (position !== undefined) this.previous = this.names.idAt(position);
    return position;
  }
}
