import type { ChangedFile } from '../changed-file';
import { CI } from './paths';

/** Whether a line is in a new step or job of CI, which replaces none. However lax that is, it takes nothing away. */
export function isInNewStep({ changed, line }: { changed: ChangedFile; line: number }): boolean {
  const { path, after, added, removed } = changed;
  if (!CI.test(path) || !added.has(line)) return false;
  let [first, last] = [line, line];
  while (added.has(first - 1)) first--;
  while (added.has(last + 1)) last++;
  const isReplacement = [...removed].some((old) => changed.lineNow(old) >= first && changed.lineNow(old) <= last);
  const inserted = after.code.split('\n').slice(first - 1, last);
  const isOpened = inserted.slice(0, line - first + 1).some((text) => /^ *(- \w+:|[\w-]+: *$)/.test(text));
  return !isReplacement && isOpened && inserted.some((text) => /^[ -]*(run|uses|script):/.test(text));
}
