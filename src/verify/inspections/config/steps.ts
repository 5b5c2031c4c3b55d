// Steps of CI that may be lax without relaxing a check.
import type { ChangedFile } from '../changed-file';
import { CI } from './paths';

interface Place {
  readonly changed: ChangedFile;
  readonly line: number;
}

const UPLOAD = /\buses: \S*(upload-artifact|codecov|coveralls)/;

/** Whether a line is in a new step or job of CI, which replaces none. */
export function isInNewStep({ changed, line }: Place): boolean {
  const { path, after, added, removed } = changed;
  if (!CI.test(path) || !added.has(line)) return false;
  let [first, last] = [line, line];
  while (added.has(first - 1)) first--;
  while (added.has(last + 1)) last++;
  const isReplacement = [...removed].some((old) => changed.lineNow(old) >= first && changed.lineNow(old) <= last);
  const inserted = after.codeLines(first, last);
  const isOpened = inserted.slice(0, line - first + 1).some((text) => /^ *(- \w+:|[\w-]+: *$)/.test(text));
  return !isReplacement && isOpened && inserted.some((text) => /^[ -]*(run|uses|script):/.test(text));
}

/** Whether a line is a key of a step that only sends results somewhere. */
export function isInUpload({ changed: { path, after }, line }: Place): boolean {
  if (!CI.test(path)) return false;
  const lines = after.sourceOf('code').all;
  const depths = lines.map((text) => text.search(/\S/));
  const isOuter = (depth: number): boolean => depth >= 0 && depth < (depths[line - 1] ?? 0);
  const first = depths.slice(0, line).findLastIndex(isOuter);
  const end = depths.findIndex((depth, index) => index >= line && isOuter(depth));
  const step = lines.slice(first, end < 0 ? undefined : end).join('\n');
  return /^ *- /.test(step) && UPLOAD.test(step);
}
