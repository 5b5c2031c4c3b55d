import { readdirSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../support/scratch';

const CASES = path.resolve('test/ledger/cases');

export function caseNames() {
  return readdirSync(CASES).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
}

export function readCase(name, extension = 'md') {
  return readText(CASES, `${name}.${extension}`);
}

/** A Markdown table from a header and rows, each written as `a | b | c`. */
export function table(header, ...rows) {
  const delimiter = header.replace(/[^|]+/g, '---');
  return `| ${header} |\n|${delimiter}|\n${rows.map((row) => `| ${row} |\n`).join('')}`;
}
