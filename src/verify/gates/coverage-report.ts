import path from 'node:path';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { childrenOf, parseXml } from './xml';

/** What a coverage report says of one file. */
export interface FileCoverage {
  /** Where the file may be: each path is absolute, or from the folder that the gate ran in. */
  readonly paths: readonly string[];
  /** The lines that hold code, and whether each was run. */
  readonly lines: readonly (readonly [line: number, run: boolean])[];
}

/** Reads lcov or Cobertura. Throws on anything else. */
export async function parseCoverage(report: string): Promise<FileCoverage[]> {
  const files = report.trimStart().startsWith('<') ? await parseCobertura(report) : parseLcov(report);
  if (files.length === 0)
    throw new ReinsError(
      phrase('it lists no files in lcov or Cobertura format', '其中没有 lcov 或 Cobertura 格式的记录'),
    );
  return files;
}

function parseLcov(report: string): FileCoverage[] {
  return report
    .split(/^SF:/m)
    .slice(1)
    .map((record) => ({
      paths: record.split(/\r?\n/, 1),
      lines: [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, hits]) => [Number(line), Number(hits) > 0]),
    }));
}

async function parseCobertura(report: string): Promise<FileCoverage[]> {
  const document = await parseXml(report);
  const sources = childrenOf(document, 'coverage', 'sources', 'source').map(({ text = '' }) => text);
  return childrenOf(document, 'coverage', 'packages', 'package', 'classes', 'class').map((element) => {
    const name = element.attributes?.filename ?? '';
    return {
      paths: [...sources.map((source) => path.join(source, name)), name],
      lines: childrenOf(element, 'lines', 'line').map(({ attributes }) => [
        Number(attributes?.number),
        Number(attributes?.hits) > 0,
      ]),
    };
  });
}
