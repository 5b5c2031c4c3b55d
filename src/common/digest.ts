import { createHash } from 'node:crypto';

/** A name for a JSON value that is safe in a file name, and equal only for equal values. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 40);
}
