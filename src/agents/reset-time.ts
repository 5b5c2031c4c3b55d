const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = { d: DAY_MS, h: 3_600_000, m: 60_000, s: 1000 };
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const EPOCH = /\|(\d{10})\b/;
const STAMP = /(\d{4}-\d\d-\d\d)(?:[T ]| at )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:\d\d)?/;
const SPAN = /\b(?:in|after) ((?:[\d.]+ ?(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z])[ ,]*)+)/i;
const CLOCK = /(?<![\d:])(\d{1,2})(?::(\d\d)(?::\d\d)? ?([ap]m)?| ?([ap]m))\b/i;
const DATE = new RegExp(`\\b(${MONTHS.join('|')})[a-z]* (\\d{1,2})(?!\\d)`, 'i');
const ZONE = /\(([A-Za-z]+\/[\w/+-]+)\)|\b(UTC|GMT)\b/;

/** When a limit resets, from the words that announce it: "resets 11pm (Asia/Tokyo)", "try again in 2 hours". */
export function readResetTime(message: string, now = new Date()): Date | undefined {
  const epoch = EPOCH.exec(message)?.[1];
  if (epoch) return new Date(Number(epoch) * 1000);
  // A time before these words is the message's own stamp. Chinese puts the time before its verb.
  const words =
    /(?:reset|try again|retry|regain access|until).*|[^，。\n]{0,40}(?:重置|恢复)/is.exec(message)?.[0] ?? '';
  const time = stampIn(words) ?? spanIn(words, now) ?? clockIn(words, now);
  return time && time > now ? time : undefined;
}

function stampIn(words: string): Date | undefined {
  const [, day, time, zone = ''] = STAMP.exec(words) ?? [];
  return day ? new Date(`${day}T${time}${zone.replace('UTC', 'Z')}`) : undefined;
}

function spanIn(words: string, now: Date): Date | undefined {
  const parts = [...(SPAN.exec(words)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?([dhms])/g)];
  const spanMs = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
  return spanMs > 0 ? new Date(now.getTime() + spanMs) : undefined;
}

/** The next time that the clock shows this, in the zone that is named or else the local one. */
function clockIn(words: string, now: Date): Date | undefined {
  const [, hours, minutes = 0, afterMinutes, half = afterMinutes] = CLOCK.exec(words) ?? [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const [, month, day] = DATE.exec(words) ?? [];
  const [, region, timeZone = region] = ZONE.exec(words) ?? [];

  // Both stand for a wall clock: their UTC fields are what it shows.
  const wallNow = wallClock(now, timeZone);
  const wall = new Date(wallNow);
  wall.setUTCHours(hour, Number(minutes), 0, 0);
  if (month) wall.setUTCMonth(MONTHS.indexOf(month.toLowerCase()), Number(day));
  if (month && wallNow.getTime() - wall.getTime() > 300 * DAY_MS) wall.setUTCFullYear(wall.getUTCFullYear() + 1);
  // A clock time that has only just passed is a message on its way, not tomorrow's.
  if (!month && wallNow.getTime() - wall.getTime() > 5 * 60_000) wall.setUTCDate(wall.getUTCDate() + 1);
  return new Date(now.getTime() - now.getMilliseconds() + wall.getTime() - wallNow.getTime());
}

function wallClock(now: Date, timeZone?: string): Date {
  try {
    // Swedish writes dates in the ISO order.
    return new Date(`${now.toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);
  } catch {
    return wallClock(now);
  }
}
