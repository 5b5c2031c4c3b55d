import path from 'node:path';
import { paced } from '../../common/pace';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { walkXml } from './xml';

const COBERTURA_CLASS = '/coverage/packages/package/classes/class';

/** What a coverage report says of one file. */
export interface FileCoverage {
  /** Where the file may be: each path is absolute, or from the folder that the gate ran in. */
  readonly paths: readonly string[];
  /** The lines that hold code, and whether each was run. */
  readonly lines: [line: number, run: boolean][];
}

/** Reads lcov or Cobertura. Throws on anything else. */
export async function parseCoverage(report: string): Promise<FileCoverage[]> {
  const files = await (/^\s*</.test(report) ? parseCobertura(report) : parseLcov(report));
  if (files.length === 0)
    throw new ReinsError(
      phrase('it lists no files in lcov or Cobertura format', '其中没有 lcov 或 Cobertura 格式的记录'),
    );
  return files;
}

async function parseLcov(report: string): Promise<FileCoverage[]> {
  const files: FileCoverage[] = [];
  await paced(report.matchAll(/^(?:SF:(.*)|DA:(\d+),(\d+))/gm), ([, file, line, hits]) => {
    if (file === undefined) files.at(-1)?.lines.push([Number(line), Number(hits) > 0]);
    else files.push({ paths: [file], lines: [] });
  });
  return files;
}

async function parseCobertura(report: string): Promise<FileCoverage[]> {
  const sources: string[] = [];
  const files: FileCoverage[] = [];
  await walkXml(report, {
    text(place, text) {
      if (place === '/coverage/sources/source') sources.push(text.trim());
    },
    element(place, { filename = '', number, hits }) {
      if (place === `${COBERTURA_CLASS}/lines/line`) files.at(-1)?.lines.push([Number(number), Number(hits) > 0]);
      if (place !== COBERTURA_CLASS) return;
      files.push({ paths: [...sources.map((source) => path.join(source, filename)), filename], lines: [] });
    },
  });
  return files;
}
