// What both sides of a change have alike cancels out. A rule that skips it takes time by the size of the change, not
// by the size of the files.
import { FUNCTIONS } from '../../syntax/languages';
import type { SyntaxNode, Types } from '../../syntax/node';
import type { Line, TextView, Version } from './version';

type LineView = TextView | 'comments';

/** What stands before a function on its line, such as `it.skip('adds',`, counts as part of it. */
const LEAD_CHARS = 300;

const CHANGED_LINES: Record<LineView, (version: Version) => Line[]> = {
  text: differingLines((version) => version.lines('text')),
  code: differingLines((version) => version.lines('code')),
  bareCode: differingLines((version) => version.lines('bareCode')),
  comments: differingLines(({ comments }) => comments),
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

function differingLines(linesIn: (version: Version) => readonly Line[]): (version: Version) => Line[] {
  const differing = (version: Version): Set<string> =>
    unevenKeys(version, (side) => linesIn(side).map(({ text }) => text));
  return (version) => {
    const texts = version.sharedView(differing);
    return linesIn(version).filter(({ text }) => texts.has(text));
  };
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
