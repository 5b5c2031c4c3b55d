// What both sides of a change have alike cancels out. A rule that skips it takes time by the size of the change, not
// by the size of the files.
import { FUNCTIONS } from '../../syntax/languages';
import type { SyntaxNode, Types } from '../../syntax/node';
import { numbered, type Line, type TextView, type Version } from './version';

type LineView = TextView | 'comments';

/** What stands before a function on its line, such as `it.skip('adds',`, counts as part of it. */
const LEAD_CHARS = 300;

const CHANGED_LINES: Record<LineView, (version: Version) => Line[]> = {
  text: differingLines('text'),
  code: differingLines('code'),
  bareCode: differingLines('bareCode'),
  comments: differingComments,
};

/** The lines of a view, less those that the other side has just as often. */
export function changedLines(version: Version, view: LineView): readonly Line[] {
  return version.view(CHANGED_LINES[view]);
}

/** The nodes of these types for which `isChanged` holds. */
export function changedNodes(version: Version, types: Types): SyntaxNode[] {
  return version.nodes(types).filter((node) => isChanged(version, node));
}

/** False for a function that the other side has too, and for all that is in it. Its decorators may differ. */
function isChanged(version: Version, { start, end }: SyntaxNode): boolean {
  return (version.view(unchangedUntil)[start] ?? 0) < end;
}

function differingLines(view: TextView): (version: Version) => Line[] {
  const linesIn = (version: Version): readonly string[] => version.sourceOf(view).trimmed;
  const differing = (version: Version): Set<string> => unevenKeys(version, linesIn);
  return (version) => numbered(linesIn(version), 1, version.sharedView(differing));
}

function differingComments(version: Version): Line[] {
  const texts = version.sharedView(unevenComments);
  return version.comments.filter(({ text }) => texts.has(text));
}

function unevenComments(version: Version): Set<string> {
  return unevenKeys(version, ({ comments }) => comments.map(({ text }) => text));
}

/** For each offset in an unchanged function, where that function ends. */
function unchangedUntil(version: Version): Uint32Array {
  const [differing, texts] = [version.sharedView(differingFunctions), version.view(functionTexts)];
  const shared = version.nodes(FUNCTIONS).filter((_, index) => !differing.has(texts[index] ?? ''));
  const ends = new Uint32Array(version.text.length);
  for (const { start, end } of shared) if ((ends[start] ?? 0) < end) ends.fill(end, start, end);
  return ends;
}

function differingFunctions(version: Version): Set<string> {
  return unevenKeys(version, (side) => side.view(functionTexts));
}

function functionTexts(version: Version): string[] {
  return version.nodes(FUNCTIONS).map(({ start, end }) => {
    const lead = version.text.slice(Math.max(0, start - LEAD_CHARS), start);
    return lead.slice(lead.lastIndexOf('\n') + 1) + version.text.slice(start, end);
  });
}

/** Those that one side has more often than the other. */
function unevenKeys(version: Version, keysOf: (side: Version) => readonly string[]): Set<string> {
  const balance = new Map<string, number>();
  for (const key of keysOf(version)) balance.set(key, (balance.get(key) ?? 0) + 1);
  for (const key of version.counterpart ? keysOf(version.counterpart) : [])
    balance.set(key, (balance.get(key) ?? 0) - 1);
  const uneven = new Set<string>();
  balance.forEach((count, key) => count !== 0 && uneven.add(key));
  return uneven;
}
