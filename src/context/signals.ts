// The signs that a task concerns a file. Each is a number for every file of the index, from 0 to about 1.
import { posix } from 'node:path';
import { best, bm25, coverage, lengthOf, queryOf, relative, type Query } from '../memory/terms';
import type { TaskBrief } from './brief';
import { nameOf, type CodeIndex } from './code-index';

export type Signal = Float64Array;

/** A likely file, and its share of the likelihood. */
export type Seed = readonly [file: number, share: number];

const SIMILAR_COMMITS = 20;
/** In commits. */
const RECENT_HALF_LIFE = 15;
const BUSY_HALF_LIFE = 500;

export function taskQuery({ title, module, description, acceptance }: TaskBrief): Query {
  return queryOf([
    [title, 2],
    [module ?? '', 1],
    [`${description ?? ''}\n${acceptance ?? ''}`, 1],
  ]);
}

export function taskText({ title, module, description, acceptance }: TaskBrief): string {
  return [title, module, description, acceptance].filter(Boolean).join('\n');
}

export function wordSignals(
  index: CodeIndex,
  query: Query,
): Record<'text' | 'path' | 'name' | 'wholeName' | 'declared' | 'similarCommits', Signal> {
  const names = index.field('name');
  const name = relative(bm25(names, query));
  return {
    text: relative(bm25(index.field('text'), query)),
    path: relative(bm25(index.field('path'), query)),
    name,
    wholeName: name.map((score, file) => score && score * coverage(names[file] as Uint32Array, query) ** 2),
    declared: relative(bm25(index.field('declared'), query)),
    similarCommits: similarCommits(index, query),
  };
}

/** How likely a file is to change, whatever the task. */
export function priorSignals(index: CodeIndex): Record<'size' | 'busy' | 'recent' | 'test' | 'other', Signal> {
  const ofKind = (wanted: string): Signal => signalOf(index, (file) => Number(index.facts[file]?.kind === wanted));
  const texts = index.field('text');
  return {
    size: signalOf(index, (file) => Math.log1p(Math.min(lengthOf(texts[file] as Uint32Array), 20_000)) / 10),
    busy: changeCounts(index, BUSY_HALF_LIFE).map((count) => Math.log1p(3 * count) / 4),
    recent: changeCounts(index, RECENT_HALF_LIFE).map((count) => Math.log1p(3 * count) / 2),
    test: ofKind('test'),
    other: ofKind('other'),
  };
}

/** What lies near the likeliest files. Importers are looked for among the `candidates` only. */
export function neighbourSignals(
  index: CodeIndex,
  seeds: readonly Seed[],
  candidates: readonly number[],
): Record<'imported' | 'importer' | 'changedWith' | 'sameFolder' | 'namesake', Signal> {
  const blank = (): Signal => new Float64Array(index.paths.length);
  const signals = {
    imported: blank(),
    importer: blank(),
    changedWith: blank(),
    sameFolder: blank(),
    namesake: blank(),
  };
  const subjects = new Map(candidates.map((file) => [file, subjectOf(index.pathOf(file))]));
  const folders = new Map(candidates.map((file) => [file, posix.dirname(index.pathOf(file))]));
  for (const [seed, share] of seeds) {
    const spread = (signal: Signal, files: readonly number[]): void => {
      for (const file of files) if (file !== seed) add(signal, file, share / Math.sqrt(files.length));
    };
    const among = (isNear: (file: number) => boolean): number[] => candidates.filter(isNear);
    spread(signals.imported, index.importsOf(seed));
    spread(
      signals.importer,
      among((file) => index.importsOf(file).includes(seed)),
    );
    spread(
      signals.sameFolder,
      among((file) => folders.get(file) === folders.get(seed)),
    );
    spread(
      signals.namesake,
      among((file) => subjects.get(file) === subjects.get(seed)),
    );
    const together = index.changes.filter((files) => files.includes(seed));
    for (const file of together.flat())
      if (file !== seed) add(signals.changedWith, file, share / (together.length + 1));
  }
  for (const signal of Object.values(signals)) signal.forEach((value, file) => (signal[file] = Math.sqrt(value)));
  return signals;
}

/** 1 for the given files, and for those in the given folders. */
export function pathSignal(index: CodeIndex, paths: readonly string[]): Signal {
  const signal = new Float64Array(index.paths.length);
  for (const file of index.numbersOf(paths)) signal[file] = 1;
  const folders = paths.filter((path) => !index.numbers.has(path)).map((path) => `${path}/`);
  if (folders.length === 0) return signal;
  return signal.map((value, file) => value || Number(folders.some((folder) => index.pathOf(file).startsWith(folder))));
}

export function signalOf(index: CodeIndex, valueOf: (file: number) => number): Signal {
  return new Float64Array(index.paths.length).map((_, file) => valueOf(file));
}

/** Commits that were described in the task's words point at their files, in whatever language the code is named. */
function similarCommits(index: CodeIndex, query: Query): Signal {
  const scores = relative(bm25(index.messages, query));
  const signal = new Float64Array(index.paths.length);
  for (const commit of best(scores, SIMILAR_COMMITS)) {
    const files = index.changes[commit] ?? [];
    for (const file of files) add(signal, file, (scores[commit] as number) ** 2 / Math.sqrt(files.length));
  }
  return signal.map((sum) => Math.sqrt(sum) / 2);
}

function changeCounts(index: CodeIndex, halfLife: number): Signal {
  const counts = new Float64Array(index.paths.length);
  index.changes.forEach((files, age) => {
    for (const file of files) add(counts, file, 0.5 ** (age / halfLife) / Math.sqrt(files.length));
  });
  return counts;
}

/** The same for a file, its test and its implementation. */
function subjectOf(path: string): string {
  return nameOf(path)
    .replace(/^test_|_test$|(?:Tests?|Impl)$/g, '')
    .toLowerCase();
}

function add(signal: Signal, file: number, amount: number): void {
  signal[file] = (signal[file] as number) + amount;
}
