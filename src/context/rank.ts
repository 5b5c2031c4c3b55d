import { posix } from 'node:path';
import { phrase, type Phrase } from '../i18n/phrase';
import { giveWay } from '../common/pace';
import { best } from '../memory/terms';
import type { TaskBrief } from './brief';
import type { CodeIndex } from './code-index';
import { namedFiles } from './mentions';
import { moduleSignal } from './module-files';
import { neighbourSignals, pathSignal, priorSignals, taskText, wordSignals, type Seed, type Signal } from './signals';

export interface RankedFile {
  readonly path: string;
  /** The estimated share of the task's changes that fall in this file, from 0 to 1. */
  readonly share: number;
  readonly why: Phrase;
}

export interface Leads {
  readonly task: TaskBrief;
  /** The files that the work so far has changed. */
  readonly changed: readonly string[];
  /** Files and folders that the notes on this subject name. */
  readonly noted: readonly string[];
}

/**
 * How much each signal adds to a file's log-odds. One with no `why` is no reason to show a file by itself.
 * The last three are set by judgement; the rest were fitted to public histories, as docs/memory.md tells.
 */
const SIGNALS = {
  text: { weight: 3.6, why: phrase("has the task's words", '含有任务中的词') },
  path: { weight: 2.3, why: phrase("its path has the task's words", '路径含有任务中的词') },
  declared: { weight: 0.6, why: phrase('declares what the task speaks of', '声明了任务提到的内容') },
  usesIdentifier: { weight: 1.2, why: phrase('uses an identifier that the task names', '用到了任务中的标识符') },
  declaresIdentifier: {
    weight: 0.5,
    why: phrase('declares an identifier that the task names', '声明了任务中的标识符'),
  },
  commits: { weight: 0.8, why: phrase('changed by similar commits', '相似的提交改过它') },
  folderText: { weight: 1 },
  folderCommits: { weight: 1.5 },
  size: { weight: 2 },
  busy: { weight: 0.4 },
  recent: { weight: 0.8 },
  latest: { weight: 2.1 },
  test: { weight: -1.5 },
  other: { weight: -1.8 },
  imported: { weight: 1.7, why: phrase('imported by a likely file', '被相关文件导入') },
  importer: { weight: 0.9, why: phrase('imports a likely file', '导入了相关文件') },
  changedWith: { weight: 3.3, why: phrase('often changes with a likely file', '常与相关文件一起修改') },
  module: { weight: 2, why: phrase("in the task's module", '属于任务的模块') },
  noted: { weight: 2, why: phrase('named by a note on this subject', '相关笔记提到了它') },
  dependency: { weight: 3, why: phrase('changed by a task that this one builds on', '前置任务改过它') },
} satisfies Record<string, { weight: number; why?: Phrase }>;

type Signals = Partial<Record<keyof typeof SIGNALS, Signal>>;

/** From this share on, a file is taken for one that will be edited. */
export const EDITED_SHARE = 0.08;

const CANDIDATES = 150;
const SEEDS = 10;
/** A file whose reasons add up to less, or whose share is smaller, would be padding. */
const LEAST_EVIDENCE = 0.25;
const LEAST_SHARE = 0.0003;
/** In a small repository every file has some share. One with less than half of an even share, up to this, is padding. */
const HIGHEST_BAR = 0.02;
/** Once there is a change, the files that matter are mostly known. */
const BAR_AFTER_CHANGE = 0.01;
/** Shown however unlikely they are to change, since the change will use them. */
const DEPENDENCY_FILES = 6;
const IMPORTED_FILES = 6;
const CHANGED = phrase('changed by the work so far', '目前的工作改过它');
const NAMED = phrase('named in the task', '任务中提到了它');

/** The files that there is a reason to show, best first. Those that are changed or named have a share of 1. */
export async function rankFiles(index: CodeIndex, leads: Leads): Promise<RankedFile[]> {
  const { task } = leads;
  const isFit = (file: number): boolean => index.facts[file]?.kind !== 'unfit';
  const changed = index.numbersOf(leads.changed).filter(isFit);
  const certain = [...new Set([...changed, ...namedFiles(index, taskText(task)).filter(isFit)])];

  const direct = {
    ...wordSignals(index, task),
    ...priorSignals(index),
    module: moduleSignal(index, task.module ?? ''),
    noted: pathSignal(index, leads.noted),
    dependency: pathSignal(
      index,
      task.dependencies.flatMap(({ files }) => files),
    ),
  };
  await giveWay();
  const first = sharesOf(direct, isFit, index.paths.length);
  const candidates = [...new Set([...certain.slice(0, SEEDS), ...best(first, CANDIDATES)])];
  const seeds = candidates
    .slice(0, SEEDS)
    .map((file): Seed => [file, Math.max(first[file] ?? 0, certain.includes(file) ? 1 / certain.length : 0)]);
  const signals = { ...direct, ...neighbourSignals(index, seeds, candidates) };
  // Half of the first estimate stays, or a file would fall behind the neighbours that it brought in.
  const shares = sharesOf(signals, isFit, index.paths.length).map((share, file) => (share + (first[file] ?? 0)) / 2);

  const halfOfEven = Math.min(HIGHEST_BAR, 0.5 / index.paths.length);
  const likely = best(shares, CANDIDATES, Math.max(halfOfEven, changed.length > 0 ? BAR_AFTER_CHANGE : LEAST_SHARE));
  const builtOn = best(
    shares.map((share, file) => share * (direct.dependency[file] ?? 0)),
    DEPENDENCY_FILES,
  );
  const companions = companionsOf(index, [...certain, ...best(shares, SEEDS, EDITED_SHARE)], candidates).filter(isFit);
  const ordered = new Set([...certain, ...likely.slice(0, SEEDS), ...builtOn, ...likely, ...companions]);
  return Array.from(ordered, (file) => {
    const path = index.pathOf(file);
    if (certain.includes(file)) return { path, share: 1, why: changed.includes(file) ? CHANGED : NAMED };
    return { path, share: shares[file] ?? 0, why: strongestReason(signals, file) };
  });
}

/** The tests of the files that will be edited, and a few of their imports. */
function companionsOf(index: CodeIndex, edited: readonly number[], candidates: readonly number[]): number[] {
  const tests = edited.flatMap((file) => candidates.find((other) => isTestOf(index, other, file)) ?? []);
  const imported = new Set(edited.flatMap((file) => index.importsOf(file)));
  return [...tests, ...[...imported].slice(0, IMPORTED_FILES)];
}

function isTestOf(index: CodeIndex, test: number, file: number): boolean {
  const subjectOf = (each: number): string =>
    posix.basename(index.pathOf(each)).replace(/^test_|(?:_test|Tests?)?\..*/g, '');
  return index.facts[test]?.kind === 'test' && test !== file && subjectOf(test) === subjectOf(file);
}

/** A softmax over the files for which there is some reason. */
function sharesOf(signals: Signals, isFit: (file: number) => boolean, fileCount: number): Float64Array {
  const odds = new Float64Array(fileCount);
  const evidence = new Float64Array(fileCount);
  for (const [name, signal] of entriesOf(signals)) {
    const { weight } = SIGNALS[name];
    const isReason = 'why' in SIGNALS[name];
    for (let file = 0; file < fileCount; file++) {
      if (!signal[file]) continue;
      const amount = signal[file] as number;
      odds[file] = (odds[file] as number) + weight * amount;
      if (isReason) evidence[file] = (evidence[file] as number) + amount;
    }
  }
  const hasReason = (file: number): boolean => (evidence[file] as number) >= LEAST_EVIDENCE && isFit(file);
  const likelihoods = odds.map((logOdds, file) => (hasReason(file) ? Math.exp(logOdds) : 0));
  const total = likelihoods.reduce((sum, likelihood) => sum + likelihood, 0);
  return likelihoods.map((likelihood) => likelihood && likelihood / total);
}

function strongestReason(signals: Signals, file: number): Phrase {
  const reasons = entriesOf(signals).flatMap(([name, signal]) => {
    const known = SIGNALS[name];
    return 'why' in known ? { why: known.why, strength: known.weight * (signal[file] ?? 0) } : [];
  });
  return reasons.reduce((a, b) => (b.strength > a.strength ? b : a)).why;
}

function entriesOf(signals: Signals): [keyof typeof SIGNALS, Signal][] {
  return Object.entries(signals) as [keyof typeof SIGNALS, Signal][];
}
