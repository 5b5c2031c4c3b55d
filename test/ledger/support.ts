import path from 'node:path';

export const CASES = path.resolve('test/ledger/cases');

/** A Markdown table from a header and rows, each written as `a | b | c`. */
export function table(header, ...rows) {
  const delimiter = header.replace(/[^|]+/g, '---');
  return `| ${header} |\n|${delimiter}|\n${rows.map((row) => `| ${row} |\n`).join('')}`;
}
