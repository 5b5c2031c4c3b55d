// The signs that a task concerns a file. Each is a number for every file of the index, from 0 to about 1.
import { best, lengthOf, matches, queryOf, type Query, type Terms } from '../memory/terms';
import type { TaskBrief } from './brief';
import type { CodeIndex } from './code-index';

export type Signal = Float64Array;

type WordSignal =
  'text' | 'path' | 'declared' | 'usesIdentifier' | 'declaresIdentifier' | 'commits' | 'folderText' | 'folderCommits';
type PriorSignal = 'size' | 'busy' | 'recent' | 'latest' | 'test' | 'other';
type NeighbourSignal = 'imported' | 'importer' | 'changedWith';

/** A likely file, and its share of the likelihood. */
export type Seed = readonly [file: number, share: number];

const SIMILAR_COMMITS = 20;
/** In commits. */
const HALF_LIVES = { busy: 500, recent: 25, latest: 2 };
const LARGE_FILE_WORDS = 20_000;
/** `camelCase`, `snake_case` or `called()`. */
const IDENTIFIER = /\b(?=\w{0,60}(?:[a-z][A-Z]|[^\W_]_\w|\(\)))\w+/g;

const priors = new WeakMap<CodeIndex, Record<PriorSignal, Signal>>();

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

/** Where the task's words are found. */
export function wordSignals(index: CodeIndex, task: TaskBrief): Record<WordSignal, Signal> {
  const query = taskQuery(task);
  const identifiers = queryOf([[(taskText(task).match(IDENTIFIER) ?? []).map(asOneWord).join(' '), 1]]);
  const inText = matches(index.fields.text, { text: query, usesIdentifier: identifiers });
  const commits = similarCommits(index, query);
  return {
    ...inText,
    ...matches(index.fields.path, { path: query }),
    ...matches(index.fields.declared, { declared: query, declaresIdentifier: identifiers }),
    commits,
    folderText: bestInFolder(index, inText.text),
    folderCommits: bestInFolder(index, commits),
  };
}

/** How likely a file is to change, whatever the task. */
export function priorSignals(index: CodeIndex): Record<PriorSignal, Signal> {
  const signals = priors.get(index) ?? computePriors(index);
  priors.set(index, signals);
  return signals;
}

function computePriors(index: CodeIndex): Record<PriorSignal, Signal> {
  const ofKind = (wanted: string): Signal => signalOf(index, (file) => Number(index.facts[file]?.kind === wanted));
  const wordsIn = (file: number): number => Math.min(lengthOf(index.fields.text[file] as Terms), LARGE_FILE_WORDS);
  return {
    size: signalOf(index, (file) => Math.log1p(wordsIn(file)) / Math.log1p(LARGE_FILE_WORDS)),
    busy: activity(index, HALF_LIVES.busy),
    recent: activity(index, HALF_LIVES.recent),
    latest: activity(index, HALF_LIVES.latest),
    test: ofKind('test'),
    other: ofKind('other'),
  };
}

/** What lies near the likeliest files. Importers are looked for among the `candidates` only. */
export function neighbourSignals(
  index: CodeIndex,
  seeds: readonly Seed[],
  candidates: readonly number[],
): Record<NeighbourSignal, Signal> {
  const near = (neighboursOf: (seed: number) => readonly number[], spread = Math.sqrt): Signal => {
    const signal = new Float64Array(index.paths.length);
    for (const [seed, share] of seeds) {
      const files = neighboursOf(seed);
      for (const file of files) if (file !== seed) add(signal, file, share / spread(files.length));
    }
    return signal.map(Math.sqrt);
  };
  return {
    imported: near((seed) => index.importsOf(seed)),
    importer: near((seed) => candidates.filter((file) => index.importsOf(file).includes(seed))),
    changedWith: near(
      (seed) => index.changes.filter((files) => files.includes(seed)).flat(),
      (count) => count ** 0.75,
    ),
  };
}

/** 1 for the given files, and for those in the given folders. */
export function pathSignal(index: CodeIndex, paths: readonly string[]): Signal {
  const signal = new Float64Array(index.paths.length);
  for (const file of index.numbersOf(paths)) signal[file] = 1;
  const folders = paths.filter((path) => !index.numbers.has(path)).map((path) => `${path}/`);
  if (folders.length === 0) return signal;
  return signal.map((value, file) => value || Number(folders.some((folder) => index.pathOf(file).startsWith(folder))));
}

function signalOf(index: CodeIndex, valueOf: (file: number) => number): Signal {
  return new Float64Array(index.paths.length).map((_, file) => valueOf(file));
}

/** Commits that were described in the task's words point at their files, in whatever language the code is named. */
function similarCommits(index: CodeIndex, query: Query): Signal {
  const { scores } = matches(index.messages, { scores: query });
  const signal = new Float64Array(index.paths.length);
  for (const commit of best(scores, SIMILAR_COMMITS)) {
    const files = index.changes[commit] ?? [];
    for (const file of files) add(signal, file, (scores[commit] as number) ** 2 / Math.sqrt(files.length));
  }
  return signal.map((sum) => Math.sqrt(sum) / 2);
}

/** How much a file has changed, where a commit counts half as much as the one `halfLife` commits later. */
function activity(index: CodeIndex, halfLife: number): Signal {
  const counts = new Float64Array(index.paths.length);
  index.changes.forEach((files, age) => {
    const weight = 0.5 ** (age / halfLife) / Math.sqrt(files.length);
    for (const file of files) add(counts, file, weight);
  });
  return counts.map((count) => count && Math.log1p(3 * count) / 2);
}

function bestInFolder({ folders }: CodeIndex, signal: Signal): Signal {
  const most = new Float64Array(signal.length);
  folders.forEach((folder, file) => (most[folder] = Math.max(most[folder] as number, signal[file] as number)));
  return signal.map((_, file) => most[folders[file] as number] as number);
}

/** So that it matches only as a whole. */
function asOneWord(identifier: string): string {
  return identifier.replaceAll('_', '').toLowerCase();
}

function add(signal: Signal, file: number, amount: number): void {
  signal[file] = (signal[file] as number) + amount;
}
