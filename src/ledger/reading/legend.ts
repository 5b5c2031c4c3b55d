import { unstruckText } from '../markdown/cell-text';
import { fold } from '../vocabulary/fold';
import type { KnownStatus } from '../vocabulary/statuses';
import { keyOf, type Vocabulary } from '../vocabulary/vocabulary';
import { MARK, statusOfMark } from './status';

/** What a note says that its marks mean. */
export type Legend = ReadonlyMap<string, KnownStatus>;

const ENTRY = new RegExp(`(${MARK.source})[\\s=:|→—–-]*([a-z\\u3400-\\u9FFF][a-z\\u3400-\\u9FFF' _-]{0,40})`, 'g');

/** Reads entries such as "⏳ = not started" from these lines. A mark that is given two meanings gets none. */
export function readLegend(lines: Iterable<string>, vocabulary: Vocabulary): Legend {
  const legend = new Map<string, KnownStatus>();
  const contested = new Set<string>();
  for (const line of lines) {
    if (!MARK.test(line)) continue;
    for (const [, mark = '', words = ''] of fold(unstruckText(line)).matchAll(ENTRY)) {
      const [word = ''] = words.split(/ - | {2}/);
      const status = vocabulary.statuses.get(keyOf(word));
      if (!status || statusOfMark(mark) === 'done') continue;
      if ((legend.get(mark) ?? status) !== status) contested.add(mark);
      legend.set(mark, status);
    }
  }
  for (const mark of contested) legend.delete(mark);
  return legend;
}
