import { visibleText } from '../markdown/cell-text';
import type { Row } from '../markdown/cells';
import { plainForms } from '../vocabulary/fold';
import { saysNothing } from '../vocabulary/vocabulary';
import { hasStatusColumn, type TaskTable } from './columns';
import { isIdLike, splitLeadingId } from './ids';
import { LEADING_MARK, markIn, statusOfMark } from './status';

/** A row's id, empty where it has none, and its title. */
export function namesOf({ columns }: TaskTable, { cells }: Row): { id: string; title: string } {
  const textAt = (place: number | undefined): string => (place === undefined ? '' : visibleText(cells[place] ?? ''));
  const written = textAt(columns.title) || (columns.id === undefined ? '' : textAt(columns.module));
  const title = hasStatusColumn({ columns }) ? written : withoutStatusMark(written);
  if (columns.id === undefined) return { id: '', title };
  if (columns.id === columns.title) {
    const unmarked = title.replace(LEADING_MARK, '');
    return splitLeadingId(unmarked) ?? { id: isIdLike(unmarked) ? unmarked : '', title };
  }
  const id = textAt(columns.id);
  return (title === '' ? splitLeadingId(id) : undefined) ?? { id: idOf(id), title };
}

export function withoutStatusMark(name: string): string {
  return name.replace(LEADING_MARK, (mark) => (statusOfMark(markIn(mark) ?? '') ? '' : mark));
}

/** An id without the marks and remarks around it. */
function idOf(text: string): string {
  if (/^\w[\w.-]*\d$/.test(text)) return text;
  const bare = plainForms(text)
    .replace(LEADING_MARK, '')
    .replace(/^[\s↳└├─│→~]+/, '')
    .replace(/^\[([^\]]+)\]$/, '$1')
    .trim();
  if (saysNothing(bare)) return '';
  const [, id = bare] = /^(.+?)\.?(?:\s*[(\n][^]*|\s*[^\w\u3400-\u9FFF\s]*)$/.exec(bare.slice(0, 200)) ?? [];
  return isIdLike(id) ? id : bare.replace(/\s+/g, ' ');
}
