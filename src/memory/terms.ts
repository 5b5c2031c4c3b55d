// Texts and queries as packed words, so that a cache of them loads without parsing.
import { englishFor } from './glossary';
import { tokensOf, wordsOf, wordsOfToken } from './words';

/** A text's length in words, then for each distinct word its hash in the high bits and its count in the low ones. */
export type Terms = Uint32Array;

/** A text's words in order, each with its hash in the high bits. */
export type Sequence = Uint32Array;

/** Weights by the hash of a word. */
export type Query = ReadonlyMap<number, number>;

export const COUNT_BITS = 5;
/** Marks, in a sequence, the whole of an identifier whose parts come just before it. */
export const WHOLE = 1;
export const MOST_COUNTED = (1 << COUNT_BITS) - 1;
const REMEMBERED_TOKENS = 100_000;
/** "status bar" may be `statusBar` in code. */
const JOINED_PAIR_WEIGHT = 0.5;

const wordsByToken = new Map<string, readonly number[]>();

export function termsOf(text: string): Terms {
  return counted(sequenceOf(text));
}

export function sequenceOf(text: string): Sequence {
  const words: number[] = [];
  for (const token of tokensOf(text)) for (const word of packedWordsOf(token)) words.push(word);
  return new Uint32Array(words);
}

/** The hashes of a text's words, in order. */
export function hashesOf(text: string): number[] {
  return Array.from(sequenceOf(text), (word) => word >>> COUNT_BITS);
}

export function counted(sequence: Sequence): Terms {
  const counts = new Map<number, number>();
  for (const word of sequence) counts.set(word >>> COUNT_BITS, (counts.get(word >>> COUNT_BITS) ?? 0) + 1);
  const terms = new Uint32Array(counts.size + 1).fill(sequence.length, 0, 1);
  let next = 1;
  for (const [hash, count] of counts) terms[next++] = (hash << COUNT_BITS) | Math.min(count, MOST_COUNTED);
  return terms;
}

/** A query from texts and how much each matters. Chinese words also stand for their English in code. */
export function queryOf(parts: readonly (readonly [text: string, weight: number])[]): Query {
  const query = new Map<number, number>();
  const add = (words: readonly string[], weight: number): void => {
    for (const hash of new Set(words.map(hashOf))) query.set(hash, (query.get(hash) ?? 0) + weight);
  };
  for (const [text, weight] of parts) {
    const words = wordsOf(`${text} ${englishFor(text)}`);
    const pairs = Array.from(text.matchAll(/\b([a-z]+)[ -](?=([a-z]+)\b)/gi), ([, a = '', b = '']) => a + b);
    add(words, weight);
    add(wordsOf(pairs.join(' ').toLowerCase()), weight * JOINED_PAIR_WEIGHT);
  }
  return query;
}

function packedWordsOf(token: string): readonly number[] {
  let words = wordsByToken.get(token);
  if (!words) {
    if (wordsByToken.size >= REMEMBERED_TOKENS) wordsByToken.clear();
    const hashes = wordsOfToken(token).map(hashOf);
    const whole = hashes.length > 1 && /^\w/.test(token) ? hashes.length - 1 : -1;
    words = hashes.map((hash, at) => (hash << COUNT_BITS) | (at === whole ? WHOLE : 0));
    wordsByToken.set(token, words);
  }
  return words;
}

/** FNV-1a, less the bits that the count takes. */
export function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash >>> COUNT_BITS;
}
