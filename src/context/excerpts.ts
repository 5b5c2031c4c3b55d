// Which lines of a large file are shown.
import { best, bm25, relative } from '../memory/search';
import { termsOf, type Query } from '../memory/terms';
import type { OutlineEntry } from '../syntax/outline';

/** Lines, from 1, with both ends included. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const WINDOW_LINES = 30;
const WINDOWS = 2;
const LONGEST_DECLARATION_LINES = 60;
const CHANGED_PLACES = 4;

/** The places that have most of the task's words, in the file's order. */
export function matchingSpans(lines: readonly string[], query: Query): Span[] {
  const step = WINDOW_LINES / 2;
  const starts = Array.from({ length: Math.ceil(lines.length / step) }, (_, at) => at * step);
  const windows = starts.map((start) => termsOf(lines.slice(start, start + WINDOW_LINES).join('\n')));

  const chosen: number[] = [];
  for (const at of best(relative(bm25(windows, query)), WINDOWS * 3, 1 / 2)) {
    if (chosen.length < WINDOWS && chosen.every((other) => Math.abs(other - at) > 1)) chosen.push(at);
  }
  return chosen.sort((a, b) => a - b).map((at) => ({ from: at * step + 1, to: at * step + WINDOW_LINES }));
}

/** What the largest hunks are part of: a declaration if it is short enough, else the lines on either side. */
export function spansAround(hunks: readonly Span[], outline: readonly OutlineEntry[]): Span[] {
  const largest = hunks.toSorted((a, b) => b.to - b.from - (a.to - a.from)).slice(0, CHANGED_PLACES);
  const widened = largest.map(({ from, to }) => {
    // A hunk's ends are unchanged lines, which may lie outside the declaration.
    const middle = (from + to) / 2;
    const around = outline.find(
      ({ line, endLine }) => line <= middle && middle <= endLine && endLine - line < LONGEST_DECLARATION_LINES,
    );
    return around
      ? { from: Math.min(from, around.line), to: Math.max(to, around.endLine) }
      : { from: from - WINDOW_LINES / 2, to: to + WINDOW_LINES / 2 };
  });

  const spans: Span[] = [];
  for (const span of widened.sort((a, b) => a.from - b.from)) {
    const last = spans.at(-1);
    if (last && span.from <= last.to + 1) spans.splice(-1, 1, { from: last.from, to: Math.max(last.to, span.to) });
    else spans.push(span);
  }
  return spans;
}
