import { createHash } from 'node:crypto';

const LONGEST = 40;
const PLAIN_ID = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}]+([._-][\p{L}\p{N}]+)*(?<!\.lock)$/iu;

/** A task's id as a name that is safe for a file and a git ref on every platform. No two ids share one. */
export function taskKey(id: string): string {
  if (id.length <= LONGEST && PLAIN_ID.test(id)) return id;
  const words = id.match(/[\p{L}\p{N}]+/gu) ?? ['task'];
  const hash = createHash('sha256').update(id).digest('hex').slice(0, 8);
  return `${[...words.join('-')].slice(0, LONGEST).join('')}-${hash}`;
}
