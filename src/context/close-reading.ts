// Signals that need a file's words in their order. They cost more, so only the candidates have them.
import { englishFor } from '../memory/glossary';
import { relative, saturated, Search } from '../memory/search';
import { COUNT_BITS, counted, sequenceOf, WHOLE, type Query, type Sequence } from '../memory/terms';
import { WordTable } from '../memory/word-table';
import type { CodeIndex } from './code-index';
import { noSignal, type Signal } from './signals';
import type { TaskWords } from './task-words';

/** About 40 lines. */
const PASSAGE_WORDS = 250;
/** Any large odd number mixes two hashes well enough. */
const MIXER = 0x9e3779b1;

/** How well a file's best passage matches the task, and how many of the task's phrases it has. */
export function closeSignals(
  index: CodeIndex,
  candidates: readonly number[],
  words: TaskWords,
  inText: Search,
): Record<'passage' | 'phrases', Signal> {
  const table = new WordTable(words.all.keys());
  const weights = table.hashes.map((hash) => (words.all.get(hash) ?? 0) * inText.rarity(hash));
  const sequences = candidates.map((file) => index.fields.sequence[file] as Sequence);
  const phrases = phraseQuery(words, table);
  const phrasesOfFiles = sequences.map((sequence) => counted(phrasesIn(sequence, table)));
  const phraseMatches = new Search(phrasesOfFiles, phrases).matches(phrases, 0);

  const signals = { passage: noSignal(index), phrases: noSignal(index) };
  candidates.forEach((file, at) => {
    signals.passage[file] = bestPassage(sequences[at] as Sequence, table, weights);
    signals.phrases[file] = phraseMatches[at] as number;
  });
  return { ...signals, passage: relative(signals.passage, Math.log1p(index.paths.length)) };
}

/** Its BM25 score. `weights` go by the words' places in the table. */
function bestPassage(sequence: Sequence, table: WordTable, weights: readonly number[]): number {
  const counts = new Uint8Array(weights.length);
  let [score, most] = [0, 0];
  for (let at = 0; at < sequence.length; at++) {
    if (at % PASSAGE_WORDS === 0) {
      counts.fill(0);
      score = 0;
    }
    const place = table.placeOf((sequence[at] as number) >>> COUNT_BITS);
    if (place < 0) continue;
    const count = counts[place] as number;
    counts[place] = count + 1;
    score += (weights[place] as number) * (saturated(count + 1) - saturated(count));
    most = Math.max(most, score);
  }
  return most;
}

function phraseQuery({ parts }: TaskWords, table: WordTable): Query {
  const query = new Map<number, number>();
  for (const [text, weight] of parts) {
    for (const phrase of new Set(phrasesIn(sequenceOf(`${text} ${englishFor(text)}`), table))) {
      query.set(phrase >>> COUNT_BITS, (query.get(phrase >>> COUNT_BITS) ?? 0) + weight);
    }
  }
  return query;
}

/** Every two of the table's words that follow each other, as one word: "retry limit" is in `maxRetryLimit`. */
function phrasesIn(sequence: Sequence, table: WordTable): Sequence {
  const phrases: number[] = [];
  let before: number | undefined;
  for (let at = 0; at < sequence.length; at++) {
    const word = sequence[at] as number;
    if (word & WHOLE) continue;
    const isKnown = table.placeOf(word >>> COUNT_BITS) >= 0;
    if (isKnown && before !== undefined) phrases.push(Math.imul(before, MIXER) ^ word);
    before = isKnown ? word : undefined;
  }
  return new Uint32Array(phrases);
}
