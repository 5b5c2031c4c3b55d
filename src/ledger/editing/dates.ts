import { saysNothing } from '../vocabulary/vocabulary';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = `(?<name>${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')})`;
const TIME =
  '(?:[ T]+(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d))?(?<half> ?[ap]m)?(?<zone>(?:\\.\\d+)?(?:Z| UTC|[+-]\\d\\d:?\\d\\d))?)?';

/** `first` and `next` are a day and a month, in an order that only the values can tell. */
const SPELLINGS = [
  '(?<year>\\d{4}) ?[-/.年] ?(?<month>\\d\\d?) ?[-/.月] ?(?<day>\\d\\d?)(?: ?日)?',
  '(?<year>20\\d\\d)(?<month>[01]\\d)(?<day>[0-3]\\d)',
  `(?<day>\\d\\d?)[ -]${MONTH}\\b\\.?(?:,?[ -](?<year>\\d{4}|\\d\\d(?!:)))?`,
  `\\b${MONTH}\\.? (?<day>\\d\\d?)(?<ordinal>st|nd|rd|th)?(?:,? (?<year>\\d{4}))?`,
  '(?<month>\\d\\d?) ?月 ?(?<day>\\d\\d?)',
  '(?<first>\\d\\d?)[-/.](?<next>\\d\\d?)(?:[-/.](?<year>\\d{4}|\\d\\d))?',
].map((date) => `(?<!\\d)${date}(?!\\d)${TIME}`);

type Fields = Partial<Record<string, string>>;

/**
 * The cell with this moment in it, spelled as the cell or else the column spells dates. Its other text stays, and so
 * does a date that is yet to come, which is a plan rather than a record.
 */
export function datedCell(cell: string, column: readonly string[], now: Date): string {
  const patterns = SPELLINGS.map((source) => new RegExp(source, 'di'));
  const dateIn = (text: string): RegExpExecArray | undefined =>
    patterns.find((pattern) => pattern.test(text))?.exec(text) ?? undefined;
  const own = dateIn(cell);
  if (own && isToCome(own.groups ?? {}, now)) return cell;
  const seen = [own, ...column.map(dateIn)].filter((match) => match !== undefined);
  const [model] = seen;
  const date = (model && respell(model, seen, now)) ?? isoDate(now);
  if (own) return cell.slice(0, own.index) + date + cell.slice(own.index + own[0].length);
  const written = model?.input.trim() === `[[${model?.[0]}]]` ? `[[${date}]]` : date;
  return saysNothing(cell) ? written : `${written} (${cell})`;
}

/** Later than tomorrow, which it may be already where the row was written. */
function isToCome({ year, month, name = '', day }: Fields, now: Date): boolean {
  const monthIndex = month ? Number(month) - 1 : MONTHS.findIndex((full) => full.startsWith(name));
  return year?.length === 4 && new Date(Number(year), monthIndex, Number(day) - 1) > now;
}

/** Undefined where nothing tells whether the day or the month comes first: a guess would write a wrong date. */
function respell(model: RegExpExecArray, seen: readonly RegExpExecArray[], now: Date): string | undefined {
  const fields: Fields = model.groups ?? {};
  const all = seen.map((match): Fields => match.groups ?? {});
  const isDayFirst = dayComesFirst(model[0], fields, all);
  if (fields.first !== undefined && isDayFirst === undefined) return undefined;

  const numbers = all.flatMap(({ month, day, first, next }) => [month, day, first, next]);
  const deciding = numbers.find((number) => number?.length === 1 || number?.startsWith('0'));
  const width = deciding?.length ?? (fields.name === undefined ? 2 : 1);
  const [month, day] = [digits(now.getMonth() + 1, width), digits(now.getDate(), width)];
  const name = MONTHS[now.getMonth()] ?? '';
  const values: Fields = {
    year: String(now.getFullYear()).slice(-(fields.year?.length ?? 4)),
    month,
    day,
    first: isDayFirst ? day : month,
    next: isDayFirst ? month : day,
    name: all.some((other) => (other.name?.length ?? 0) > 3) ? name : name.slice(0, 3),
    ordinal: ordinalOf(now.getDate()),
    hour: fields.half ? String(now.getHours() % 12 || 12) : digits(now.getHours()),
    minute: digits(now.getMinutes()),
    second: digits(now.getSeconds()),
    half: halfOfDay(now, fields.half ?? ''),
    zone: zoneOf(now),
  };

  const spans = Object.entries(model.indices?.groups ?? {}).filter(([, span]) => span !== undefined);
  return spans.reduceRight(
    (text, [field, [from, to]]) => text.slice(0, from - model.index) + values[field] + text.slice(to - model.index),
    model[0],
  );
}

function dayComesFirst(date: string, { year }: Fields, all: readonly Fields[]): boolean | undefined {
  const mayLeadWithYear = year?.length === 2 && date.includes('-');
  if (mayLeadWithYear) return undefined;
  if (all.some(({ first }) => Number(first) > 12)) return true;
  if (all.some(({ next }) => Number(next) > 12)) return false;
  if (year === undefined) return date.includes('/') ? undefined : false;
  return date.includes('.') ? true : undefined;
}

function ordinalOf(day: number): string {
  const isTeen = day > 10 && day < 20;
  return (isTeen ? undefined : ['th', 'st', 'nd', 'rd'][day % 10]) ?? 'th';
}

function halfOfDay(now: Date, model: string): string {
  const half = model.replace(/[ap]m/i, now.getHours() < 12 ? 'am' : 'pm');
  return model.endsWith('M') ? half.toUpperCase() : half;
}

function isoDate(now: Date): string {
  return `${now.getFullYear()}-${digits(now.getMonth() + 1)}-${digits(now.getDate())}`;
}

function zoneOf(now: Date): string {
  const minutes = Math.abs(now.getTimezoneOffset());
  if (minutes === 0) return 'Z';
  return `${now.getTimezoneOffset() < 0 ? '+' : '-'}${digits(Math.floor(minutes / 60))}:${digits(minutes % 60)}`;
}

function digits(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}
