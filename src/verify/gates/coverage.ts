import path from 'node:path';
import { isSourceFile } from '../../syntax/file-kinds';
import type { FileCoverage } from './coverage-report';

const LEAST_COVERED_KEPT = 20;

/** The lines of source code that a change adds or alters, by file. */
export type ChangedLines = Readonly<Record<string, readonly number[]>>;

export interface ChangeCoverage {
  readonly covered: number;
  readonly total: number;
  readonly missed: ChangedLines;
}

export interface FileShare {
  readonly file: string;
  readonly covered: number;
  readonly total: number;
}

/** Where a report was written, to make sense of the paths in it. */
export interface ReportPlace {
  readonly root: string;
  readonly cwd: string;
  readonly files: ReadonlySet<string>;
}

/** How many of the changed lines that hold code were run. */
export function measureCoverage(
  report: readonly FileCoverage[],
  changed: ChangedLines,
  place: ReportPlace,
): ChangeCoverage {
  const measured = linesByFile(report, place);
  // Many tools leave out a file that no test loads. It is uncovered if the report holds others of its kind.
  const measuredKinds = new Set([...measured.keys()].map((file) => kindOf(file, place.cwd)));
  const missed: Record<string, number[]> = {};
  let total = 0;
  for (const [file, lines] of Object.entries(changed)) {
    const run = measured.get(file);
    if (!run && !measuredKinds.has(kindOf(file, place.cwd))) continue;
    const code = run ? lines.filter((line) => run.has(line)) : lines;
    const notRun = code.filter((line) => !run?.get(line));
    total += code.length;
    if (notRun.length > 0) missed[file] = notRun;
  }
  return { covered: total - Object.values(missed).flat().length, total, missed };
}

/** The source files with the most lines that no test runs, worst first. */
export function leastCovered(report: readonly FileCoverage[], place: ReportPlace): FileShare[] {
  return [...linesByFile(report, place)]
    .map(([file, run]) => ({ file, covered: [...run.values()].filter(Boolean).length, total: run.size }))
    .filter(({ file, covered, total }) => covered < total && isSourceFile(file))
    .sort((a, b) => b.total - b.covered - (a.total - a.covered))
    .slice(0, LEAST_COVERED_KEPT);
}

function linesByFile(report: readonly FileCoverage[], place: ReportPlace): Map<string, Map<number, boolean>> {
  const measured = new Map<string, Map<number, boolean>>();
  for (const { paths, lines } of report) {
    const file = locate(paths, place);
    if (!file) continue;
    const run = measured.get(file) ?? new Map<number, boolean>();
    for (const [line, wasRun] of lines) run.set(line, wasRun || run.get(line) === true);
    measured.set(file, run);
  }
  return measured;
}

function locate(paths: readonly string[], { root, cwd, files }: ReportPlace): string | undefined {
  return [cwd, '.']
    .flatMap((folder) => paths.map((name) => path.relative(root, path.resolve(root, folder, name))))
    .map((name) => name.replaceAll(path.sep, '/'))
    .find((name) => files.has(name));
}

/** A file's extension, and its top folder as the gate sees it. */
function kindOf(file: string, cwd: string): string {
  const [top] = path.posix.dirname(path.posix.relative(cwd, file)).split('/');
  return `${top}/*${path.posix.extname(file)}`;
}
