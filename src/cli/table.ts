import stringWidth from 'fast-string-width';
import { oneLine } from '../i18n/text';
import { colours } from './colours';

/** Columns that line up in Chinese too: names on the left, figures on the right. */
export function tableLines(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const all = [header, ...rows].map((row) => row.map(oneLine));
  const widths = header.map((_, column) => Math.max(...all.map((row) => stringWidth(row[column] ?? ''))));
  const padded = (cell: string, column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
    return column === 0 ? cell + padding : padding + cell;
  };
  return all.map((row) => row.map(padded).join('  ')).map((line, index) => (index === 0 ? colours.bold(line) : line));
}
