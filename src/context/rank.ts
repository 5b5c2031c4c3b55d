import { posix } from 'node:path';
import { giveWay } from '../common/pace';
import { phrase, type Phrase } from '../i18n/phrase';
import { best, Search } from '../memory/search';
import type { TaskBrief } from './brief';
import { closeSignals } from './close-reading';
import type { CodeIndex } from './code-index';
import { Estimate, IMPORTED, IN_TEXT } from './estimate';
import { namedFiles } from './mentions';
import { moduleSignal } from './module-files';
import {
  commitSignals,
  neighbourSignals,
  pathSignal,
  priorSignals,
  wordSignals,
  type Seeds,
  type Signal,
} from './signals';
import { hasWords, taskText, taskWords, wordsInFile } from './task-words';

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

interface Findings {
  readonly estimate: Estimate;
  readonly candidates: readonly number[];
  readonly seeds: Seeds;
  readonly reasonFor: (file: number) => Phrase;
}

/** From this share on, a file is taken for one that will be edited. */
export const EDITED_SHARE = 0.08;

const CANDIDATES = 200;
const SEEDS = 10;
/** A file whose share is smaller would be padding. */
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
  const isFit = (file: number): boolean => index.isFit(file);
  const changed = index.numbers.of(leads.changed).filter(isFit);
  const certain = [...new Set([...changed, ...namedFiles(index, taskText(leads.task)).filter(isFit)])];
  const dependency = pathSignal(
    index,
    leads.task.dependencies.flatMap(({ files }) => files),
  );
  const { estimate, candidates, seeds, reasonFor } = await estimateFor(index, leads, certain, dependency);
  // A seed keeps the share that it had, or it could fall behind the neighbours that it brought in.
  const shares = estimate.shares().map((share, file) => Math.max(share, seeds.get(file) ?? 0));

  const halfOfEven = Math.min(HIGHEST_BAR, 0.5 / index.paths.length);
  const likely = best(shares, CANDIDATES, Math.max(halfOfEven, changed.length > 0 ? BAR_AFTER_CHANGE : LEAST_SHARE));
  const builtOn = best(
    shares.map((share, file) => share * (dependency[file] ?? 0)),
    DEPENDENCY_FILES,
  );
  const companions = companionsOf(index, [...certain, ...best(shares, SEEDS, EDITED_SHARE)], candidates).filter(isFit);
  const ordered = new Set([...certain, ...likely.slice(0, SEEDS), ...builtOn, ...likely, ...companions]);
  return Array.from(ordered, (file) => {
    const path = index.pathOf(file);
    if (certain.includes(file)) return { path, share: 1, why: changed.includes(file) ? CHANGED : NAMED };
    return { path, share: shares[file] ?? 0, why: reasonFor(file) };
  });
}

/** Cheap signals pick the candidates among all files. Those are read closely, and the best bring in their neighbours. */
async function estimateFor(
  index: CodeIndex,
  { task, noted }: Leads,
  certain: readonly number[],
  dependency: Signal,
): Promise<Findings> {
  const words = taskWords(index, task);
  const inText = new Search(index.fields.text, words.all, words.identifiers);
  const byWords = wordSignals(index, words, inText);
  const direct = Estimate.blank(index).with({
    ...byWords,
    ...commitSignals(index, words),
    ...priorSignals(index),
    module: moduleSignal(index, task.module ?? ''),
    noted: pathSignal(index, noted),
    dependency,
  });
  const withCertain = (files: readonly number[]): number[] => [...new Set([...certain.slice(0, SEEDS), ...files])];
  // Until a file has been read closely, its whole text stands in for its best passage.
  const candidates = withCertain(best(direct.with({ passage: byWords.text }).shares(), CANDIDATES));
  await giveWay();

  const close = direct.with(closeSignals(index, candidates, words, inText));
  const shares = close.shares();
  const shareOf = (file: number): number =>
    Math.max(shares[file] ?? 0, certain.includes(file) ? 1 / certain.length : 0);
  const likeliest = withCertain(best(shares, SEEDS)).slice(0, SEEDS);
  const seeds = new Map(likeliest.map((file) => [file, shareOf(file)]));
  const estimate = close.with(neighbourSignals(index, seeds, candidates));
  const reasonFor = (file: number): Phrase => {
    // Only an import of a file to be edited can be shown with no signal of its own.
    const why = estimate.strongestReason(file) ?? IMPORTED;
    return why === IN_TEXT ? hasWords(wordsInFile(words, inText, file)) : why;
  };
  return { estimate, candidates, seeds, reasonFor };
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
