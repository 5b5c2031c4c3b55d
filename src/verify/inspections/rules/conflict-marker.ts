import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { introduced, type Complaint, type Rule } from '../rule';
import type { Version } from '../version';

// A formatter may have indented a marker that has a label.
const MARKER = /^(<{7}|>{7}|\|{7}|={7})(?: \S.*)?$|(?<=^[ \t]+)<{7} (HEAD|ours|Updated upstream)\b.*/gm;
const FENCED = /^ *(```|~~~)[^]*?^ *\1/gm;

export const conflictMarker: Rule = {
  name: 'conflict-marker',
  verdict: 'reject',
  find: ({ files }) => introduced(files, markers),
};

function markers(version: Version, { kind, path }: ChangedFile): Complaint[] {
  if (!/<{7}|>{7}|\|{7}|={7}/.test(version.text) || /\.(patch|diff)$/.test(path)) return [];
  // A guide or a test may show a conflict on purpose: in a code block, or in a string of a file that parses.
  const isQuotable = version.tree?.hasErrors === false && kind === 'test';
  const text = kind === 'doc' ? version.text.replace(FENCED, (block) => ' '.repeat(block.length)) : version.text;
  const message = phrase(
    'A merge conflict is left here. Resolve it and remove the markers.',
    '这里遗留了合并冲突。请解决冲突并删除标记。',
  );
  const found = [...(isQuotable ? version.bareCode : text).matchAll(MARKER)].filter(({ 0: marker, index }) => {
    // A row of equals signs also underlines headings, and a program may have markers in its strings.
    const isPlain = /^[<>|]/.test(marker) && (index === 0 || version.text[index - 1] === '\n');
    const isCode = version.tree?.hasErrors && version.bareCode.startsWith(marker, index);
    return isPlain || isCode || (kind === 'other' && marker.startsWith('<'));
  });
  const openers = found.filter(([marker]) => marker.startsWith('<'));
  return (openers.length > 0 ? openers : found).map(({ 0: key, index }) => ({
    key,
    line: version.lineAt(index),
    message,
  }));
}
