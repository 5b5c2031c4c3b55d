import path from 'node:path';
import { paced } from '../../common/pace';
import { isSourceFile } from '../../syntax/file-kinds';
import type { FileCoverage } from './coverage-report';

const LEAST_COVERED_KEPT = 20;

/** The lines of source code that a change adds or alters, by file. */
export type ChangedLines = Readonly<Record<string, readonly number[]>>;

export interface ChangeCoverage {
  readonly covered: number;
  readonly total: number;
  readonly missed: ChangedLines;
  /** The changed files that the report says nothing of. */
  readonly unmeasured: readonly string[];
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

/** By file of the commit: its lines that hold code, and whether each was run. */
export type Coverage = ReadonlyMap<string, ReadonlyMap<number, boolean>>;

export async function coverageByFile(report: readonly FileCoverage[], place: ReportPlace): Promise<Coverage> {
  const measured = new Map<string, Map<number, boolean>>();
  await paced(report, ({ paths, lines }) => {
    const file = locate(paths, place);
    if (!file) return;
    const run = measured.get(file) ?? new Map<number, boolean>();
    for (const [line, wasRun] of lines) run.set(line, wasRun || run.get(line) === true);
    measured.set(file, run);
  });
  return measured;
}

/** How many of the changed lines that hold code were run, by a gate that ran in `cwd`. */
export function measureCoverage(measured: Coverage, changed: ChangedLines, cwd: string): ChangeCoverage {
  // Many tools leave out a file that no test loads. It is uncovered if the report holds others of its kind.
  const measuredKinds = new Set([...measured.keys()].map((file) => kindOf(file, cwd)));
  const missed: Record<string, number[]> = {};
  const unmeasured: string[] = [];
  let total = 0;
  for (const [file, lines] of Object.entries(changed)) {
    const run = measured.get(file);
    if (!run && !measuredKinds.has(kindOf(file, cwd))) {
      if (lines.length > 0) unmeasured.push(file);
      continue;
    }
    const code = run ? lines.filter((line) => run.has(line)) : lines;
    const notRun = code.filter((line) => !run?.get(line));
    total += code.length;
    if (notRun.length > 0) missed[file] = notRun;
  }
  return { covered: total - Object.values(missed).flat().length, total, missed, unmeasured };
}

/** The source files with the most lines that no test runs, worst first. */
export async function leastCovered(measured: Coverage): Promise<FileShare[]> {
  const shares: FileShare[] = [];
  await paced(measured, ([file, run]) => {
    const covered = [...run.values()].filter(Boolean).length;
    if (covered < run.size && isSourceFile(file)) shares.push({ file, covered, total: run.size });
  });
  return shares.sort((a, b) => b.total - b.covered - (a.total - a.covered)).slice(0, LEAST_COVERED_KEPT);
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
