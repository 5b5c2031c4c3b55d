import { unstruckText } from '../markdown/cell-text';
import { fold, wordKey } from '../vocabulary/fold';
import type { KnownStatus } from '../vocabulary/statuses';
import type { Vocabulary } from '../vocabulary/vocabulary';
import { MARK, statusOfMark } from './status';

/** What a note says that its marks mean. */
export type Legend = ReadonlyMap<string, KnownStatus>;

const MARKS = new RegExp(`(${MARK.source})`);
const BETWEEN_PHRASES = /[^a-z\u3400-\u9FFF' _-]+| - | {2}|(?<=[\u3400-\u9FFF]) /;

/** Reads entries such as "⏳ = not started" from these lines. A mark that is given two meanings gets none. */
export function readLegend(lines: Iterable<string>, vocabulary: Vocabulary): Legend {
  const legend = new Map<string, KnownStatus>();
  const contested = new Set<string>();
  for (const line of lines) {
    if (!MARK.test(line)) continue;
    for (const [mark, status] of entriesOf(fold(unstruckText(line)), vocabulary)) {
      // The mark in a heading or a checklist is often only an ornament.
      const usual = statusOfMark(mark);
      if (usual === 'done' || (usual && /^\s*#|^\s*[-*+] \[ \]/.test(line))) continue;
      if ((legend.get(mark) ?? status) !== status) contested.add(mark);
      legend.set(mark, status);
    }
  }
  for (const mark of contested) legend.delete(mark);
  return legend;
}

/** Each mark goes with the words after it or, in a line that starts with a status, with the words before it. */
function entriesOf(line: string, { statuses }: Vocabulary): [string, KnownStatus][] {
  const pieces = line.split(MARKS);
  const statusIn = (index: number, end: 0 | -1): KnownStatus | undefined => {
    const phrases = (pieces[index] ?? '').split(BETWEEN_PHRASES).filter((words) => wordKey(words) !== '');
    return statuses.get(wordKey(phrases.at(end) ?? ''));
  };
  const hasWordsFirst = statusIn(0, -1) !== undefined;
  return pieces.flatMap((mark, index) => {
    const status = index % 2 === 1 && (hasWordsFirst ? statusIn(index - 1, -1) : statusIn(index + 1, 0));
    return status ? [[mark, status]] : [];
  });
}
