import { plainForms } from '../vocabulary/fold';

/** Letters and digits with at least one digit, joined by hyphens, dots or underscores: `T001`, `WB-MAP-2`, `1.2a`. */
export const ID = /(?=[a-z._-]{0,80}\d)[a-z\d]{1,40}(?:[-._][a-z\d]{1,40}){0,12}/i;

const WORD_BEFORE_ID = /(?:(?:task|step|story|phase|stage|任[务務]|步[骤驟]|[阶階]段) ?|#)?/i;
const WHOLE_ID = new RegExp(`^(?:${WORD_BEFORE_ID.source}|[\\u3400-\\u9FFF]{1,4}-)${ID.source}$`, 'i');
const LEADING_ID = new RegExp(
  `^[[【]?(${WORD_BEFORE_ID.source}${ID.source})(?:[\\]】:：、)）]|\\.(?=\\s|[^ -~])|(?=\\s|[^ -~]))[\\s:：·—–-]*([^\\s(（][^]*)`,
  'i',
);

const NUMERALS = '一二三四五六七八九';
const CIRCLED = /[①-⑳]/g;
const SPELLED_NUMBER =
  /(?<=^|任[务務]|步[骤驟]|第)(?:([二三四五六七八九]?)(十))?([一二三四五六七八九]?)(?=$|[项項步条條至到~-])/g;

export interface IdParts {
  /** All that comes before the last number. */
  readonly stem: string;
  readonly digits: string;
}

export function isIdLike(text: string): boolean {
  return WHOLE_ID.test(withDigits(plainForms(text)));
}

/** Numbers such as those of ② and 任务十二 in digits. */
export function withDigits(text: string): string {
  if (!/[①-⑳一二三四五六七八九十]/.test(text)) return text;
  const digitOf = (numeral: string): number => (numeral === '' ? 0 : NUMERALS.indexOf(numeral) + 1);
  const inDigits = (spelled: string, tens = '', ten = '', units = ''): string =>
    spelled && String((ten === '' ? 0 : 10 * (digitOf(tens) || 1)) + digitOf(units));
  return text
    .replace(CIRCLED, (circled) => `${circled.normalize('NFKC')} `)
    .replace(SPELLED_NUMBER, inDigits)
    .trim();
}

/** The two parts of a cell such as "T1.1 Import the entries". */
export function splitLeadingId(text: string): { id: string; title: string } | undefined {
  const [, id, title] = LEADING_ID.exec(text) ?? [];
  return id && title ? { id, title } : undefined;
}

export function idParts(id: string): IdParts | undefined {
  const text = withDigits(id);
  const match = /(?<!\d)(\d{1,15})[a-z]?$/i.exec(text);
  return match ? { stem: text.slice(0, match.index), digits: match[1] ?? '' } : undefined;
}

/** What two spellings of one id or title share. */
export function nameKey(name: string): string {
  // Upper case, because most ids are then their own key.
  if (/^[!-`]*$/.test(name)) return name;
  return (/^[!-~]+(?: [!-~]+){0,20}$/.test(name) ? name : plainForms(name).replace(/\s+/g, ' ').trim()).toUpperCase();
}

/** What `T1`, `t-001` and `#T01` share. */
export function looseKey(id: string): string {
  return withDigits(nameKey(id))
    .replace(/^#|(?<=\D)[-_ ]+/g, '')
    .replace(/(?<!\d)0+(?=\d)/g, '');
}
