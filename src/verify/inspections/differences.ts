// What both sides of a change have alike cancels out. A rule that skips it takes time by the size of the change, not
// by the size of the files.
import { groupBy } from '../../common/group-by';
import { FUNCTIONS } from '../../syntax/languages';
import type { SyntaxNode, Types } from '../../syntax/node';
import { linesOf, type Line, type Version } from './version';

type LineView = 'text' | 'code' | 'bareCode' | 'comments';

/** What stands before a function on its line, such as `it.skip('adds',`, counts as part of it. */
const LEAD_CHARS = 300;

const CHANGED_LINES: Record<LineView, (version: Version) => Line[]> = {
  text: differingLines(({ text }) => linesOf(text)),
  code: differingLines(({ code }) => linesOf(code)),
  bareCode: differingLines(({ bareCode }) => linesOf(bareCode)),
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
  const byText = (version: Version): Map<string, Line[]> => groupBy(version.view(linesIn), ({ text }) => text);
  return (version) => {
    const isShared = sharedWithCounterpart(version, byText);
    return version.view(linesIn).filter(({ text }) => !isShared(text));
  };
}

/** For each offset in an unchanged function, where that function ends. */
function unchangedUntil(version: Version): Uint32Array {
  const isShared = sharedWithCounterpart(version, functionsByText);
  const shared = [...version.view(functionsByText)].flatMap(([text, functions]) => (isShared(text) ? functions : []));
  const ends = new Uint32Array(version.text.length);
  for (const { start, end } of shared) if ((ends[start] ?? 0) < end) ends.fill(end, start, end);
  return ends;
}

function functionsByText(version: Version): Map<string, SyntaxNode[]> {
  return groupBy(version.nodes(FUNCTIONS), ({ start, end }) => {
    const lead = version.text.slice(Math.max(0, start - LEAD_CHARS), start);
    return lead.slice(lead.lastIndexOf('\n') + 1) + version.text.slice(start, end);
  });
}

function sharedWithCounterpart(
  version: Version,
  groupsOf: (version: Version) => ReadonlyMap<string, readonly unknown[]>,
): (key: string) => boolean {
  const theirs = version.counterpart?.view(groupsOf);
  return (key) => theirs?.get(key)?.length === version.view(groupsOf).get(key)?.length;
}
