import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { introduced, type Complaint, type Rule } from '../rule';
import type { Version } from '../version';

// A row of equals signs alone also underlines headings, so it does not count.
const MARKER = /^(<{7}|>{7}|\|{7})(?: .*)?$/gm;
const FENCED = /^ *(```|~~~)[^]*?^ *\1/gm;

export const conflictMarker: Rule = {
  name: 'conflict-marker',
  verdict: 'reject',
  find: ({ files }) => introduced(files, markers),
};

function markers(version: Version, { kind, path }: ChangedFile): Complaint[] {
  if (!version.text.match(MARKER) || /\.(patch|diff)$/.test(path)) return [];
  // A guide or a test may show a conflict on purpose: in a code block, or in a string of a file that parses.
  const isQuotable = version.tree?.hasErrors === false && kind === 'test';
  const text = kind === 'doc' ? version.text.replace(FENCED, (block) => ' '.repeat(block.length)) : version.text;
  const message = phrase(
    'A merge conflict is left here. Resolve it and remove the markers.',
    '这里遗留了合并冲突。请解决冲突并删除标记。',
  );
  const found = [...(isQuotable ? version.bareCode : text).matchAll(MARKER)];
  const openers = found.filter(([marker]) => marker.startsWith('<'));
  return (openers.length > 0 ? openers : found).map(({ 0: key, index }) => ({
    key,
    line: version.lineAt(index),
    message,
  }));
}
