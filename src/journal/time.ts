import { formatISO } from 'date-fns/formatISO';
import { lightFormat } from 'date-fns/lightFormat';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** An ISO time to the millisecond, with this machine's offset. */
export function timestamp(time: Date = new Date()): string {
  return formatISO(time).replace(/(?=Z$|[+-]\d\d:\d\d$)/, lightFormat(time, '.SSS'));
}

/** The calendar day of a timestamp, in the place where it was written. */
export function dayOf(at: string): string {
  return at.slice(0, 10);
}

/** A time as a person here would read it. */
export function clockTime(time: string | number): string {
  return lightFormat(new Date(time), 'yyyy-MM-dd HH:mm');
}
