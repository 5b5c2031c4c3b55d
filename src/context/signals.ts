// The signs that a task concerns a file. Each is a number for every file of the index, from 0 to about 1.
import { best, Search } from '../memory/search';
import type { CodeIndex } from './code-index';
import type { TaskWords } from './task-words';

export type Signal = Float64Array;

type WordSignal = 'text' | 'usesIdentifier' | 'declared' | 'declaresIdentifier' | 'path' | 'folder' | 'name' | 'scope';
type PriorSignal = 'recent' | 'latest' | 'folderRecent' | 'folderSize' | 'test' | 'other';
type NeighbourSignal = 'imported' | 'importer' | 'changedWith';

/** The likeliest files, each with its share of the likelihood. */
export type Seeds = ReadonlyMap<number, number>;

/** Less than is usual for prose, since a long file is also likelier to change. */
const LENGTH_EFFECT = 0.3;
const SIMILAR_COMMITS = 40;
/** In commits. */
const HALF_LIVES = { recent: 50, folderRecent: 8, latest: 2 };
const LARGE_FOLDER_FILES = 150;
/** Added to every file's changes, so that one commit in common does not make two files inseparable. */
const ASSUMED_CHANGES = 0.5;

const priors = new WeakMap<CodeIndex, Record<PriorSignal, Signal>>();

/** Where the task's words are found. `inText` has searched the files' texts for them. */
export function wordSignals({ fields }: CodeIndex, words: TaskWords, inText: Search): Record<WordSignal, Signal> {
  const { all, identifiers, scope } = words;
  const inDeclared = new Search(fields.declared, all, identifiers);
  const inPath = new Search(fields.path, all, scope);
  return {
    text: inText.matches(all, LENGTH_EFFECT),
    usesIdentifier: inText.matches(identifiers, LENGTH_EFFECT),
    declared: inDeclared.matches(all, LENGTH_EFFECT),
    declaresIdentifier: inDeclared.matches(identifiers, LENGTH_EFFECT),
    path: inPath.matches(all),
    folder: new Search(fields.folder, all).matches(all),
    name: new Search(fields.name, all).coverage(all),
    scope: inPath.matches(scope),
  };
}

/** Commits that were described in the task's words point at their files, in whatever language the code is named. */
export function commitSignals(index: CodeIndex, words: TaskWords): Record<'commits' | 'folderCommits', Signal> {
  const scores = words.inMessages.matches(words.all);
  const similar = new Set(best(scores, SIMILAR_COMMITS));
  const changes = changesOf(index, (commit) => (similar.has(commit) ? (scores[commit] as number) ** 2 : 0));
  const commits = changes.map((sum) => Math.sqrt(sum) / 2);
  return { commits, folderCommits: byFolder(index, commits, Math.max) };
}

/** How likely a file is to change, whatever the task. */
export function priorSignals(index: CodeIndex): Record<PriorSignal, Signal> {
  const signals = priors.get(index) ?? computePriors(index);
  priors.set(index, signals);
  return signals;
}

/** What lies near the likeliest files. Importers are looked for among the `candidates` only. */
export function neighbourSignals(
  index: CodeIndex,
  seeds: Seeds,
  candidates: readonly number[],
): Record<NeighbourSignal, Signal> {
  const [imported, importer] = [noSignal(index), noSignal(index)];
  for (const file of candidates) {
    for (const other of index.importsOf(file).filter((each) => each !== file)) {
      add(imported, other, seeds.get(file) ?? 0);
      add(importer, file, seeds.get(other) ?? 0);
    }
  }
  return {
    imported: imported.map(Math.sqrt),
    importer: importer.map(Math.sqrt),
    changedWith: changedWith(index, seeds).map(Math.sqrt),
  };
}

/** 1 for the given files, and for those in the given folders. */
export function pathSignal(index: CodeIndex, paths: readonly string[]): Signal {
  const signal = noSignal(index);
  for (const file of index.numbers.of(paths)) signal[file] = 1;
  const folders = paths.filter((path) => !index.numbers.byPath.has(path)).map((path) => `${path}/`);
  if (folders.length === 0) return signal;
  return signal.map((value, file) => value || Number(folders.some((folder) => index.pathOf(file).startsWith(folder))));
}

export function noSignal(index: CodeIndex): Signal {
  return new Float64Array(index.paths.length);
}

function computePriors(index: CodeIndex): Record<PriorSignal, Signal> {
  const ofKind = (kind: string): Signal => noSignal(index).map((_, file) => Number(index.facts[file]?.kind === kind));
  const lately = (halfLife: number): Signal => changesOf(index, (age) => 0.5 ** (age / halfLife));
  const flattened = (counts: Signal): Signal => counts.map((count) => count && Math.log1p(3 * count) / 2);
  const folderSums = (signal: Signal): Signal => byFolder(index, signal, (a, b) => a + b);
  return {
    recent: flattened(lately(HALF_LIVES.recent)),
    latest: flattened(lately(HALF_LIVES.latest)),
    folderRecent: flattened(folderSums(lately(HALF_LIVES.folderRecent))),
    folderSize: folderSums(noSignal(index).fill(1)).map((files) => Math.log(files) / Math.log(LARGE_FOLDER_FILES)),
    test: ofKind('test'),
    other: ofKind('other'),
  };
}

/** The cosine between a file's commits and each seed's, summed by the seeds' shares. */
function changedWith(index: CodeIndex, seeds: Seeds): Signal {
  const norms = changesOf(index, () => 1).map((changes) => Math.sqrt(changes + ASSUMED_CHANGES));
  const pulls = noSignal(index);
  for (const [seed, share] of seeds) pulls[seed] = share / (norms[seed] as number);

  const signal = noSignal(index);
  for (const files of index.changes) {
    const pull = files.reduce((sum, file) => sum + (pulls[file] as number), 0);
    if (pull === 0) continue;
    for (const file of files) add(signal, file, (pull - (pulls[file] as number)) / Math.sqrt(files.length));
  }
  return signal.map((sum, file) => sum / (norms[file] as number));
}

/** For each file, the weights of its commits, which go by their age. A large commit says less of each of its files. */
function changesOf(index: CodeIndex, weightOf: (age: number) => number): Signal {
  const sums = noSignal(index);
  index.changes.forEach((files, age) => {
    const weight = weightOf(age) / Math.sqrt(files.length);
    if (weight > 0) for (const file of files) add(sums, file, weight);
  });
  return sums;
}

/** For each file, what the values of all in its folder come to. */
function byFolder(index: CodeIndex, signal: Signal, combine: (a: number, b: number) => number): Signal {
  const { folders } = index.numbers;
  const totals = noSignal(index);
  folders.forEach((folder, file) => (totals[folder] = combine(totals[folder] as number, signal[file] as number)));
  return signal.map((_, file) => totals[folders[file] as number] as number);
}

function add(signal: Signal, file: number, amount: number): void {
  signal[file] = (signal[file] as number) + amount;
}
