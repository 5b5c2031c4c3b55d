// Full-text search with no inverted index. Each text keeps its own packed words, so a changed file costs only itself
// and a cache loads without parsing; a search is one pass over them all.
import { englishFor } from './glossary';
import { tokensOf, wordsOf, wordsOfToken } from './words';

/** A text's length in words, then for each distinct word its hash in the high bits and its count in the low ones. */
export type Terms = Uint32Array;

/** Weights by the hash of a word. */
export type Query = ReadonlyMap<number, number>;

const COUNT_BITS = 5;
const MOST_COUNTED = (1 << COUNT_BITS) - 1;
const REMEMBERED_TOKENS = 100_000;
const SIEVE_SIZE = 1 << 16;
/** BM25's usual constants. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
/** "status bar" may be `statusBar` in code. */
const JOINED_PAIR_WEIGHT = 0.5;

const hashesByToken = new Map<string, readonly number[]>();

export function termsOf(text: string): Terms {
  const counts = new Map<number, number>();
  let length = 0;
  for (const token of tokensOf(text)) {
    for (const hash of hashesOf(token)) {
      counts.set(hash, (counts.get(hash) ?? 0) + 1);
      length++;
    }
  }
  const terms = new Uint32Array(counts.size + 1).fill(length, 0, 1);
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

/** The BM25 score of each text. */
export function bm25(texts: readonly Terms[], query: Query): Float64Array {
  if (query.size === 0) return new Float64Array(texts.length);
  const sieve = new Uint8Array(SIEVE_SIZE);
  for (const hash of query.keys()) sieve[hash % SIEVE_SIZE] = 1;

  const hits = new Map([...query.keys()].map((hash) => [hash, [] as { text: number; count: number }[]]));
  let totalLength = 0;
  texts.forEach((terms, text) => {
    totalLength += lengthOf(terms);
    for (let index = 1; index < terms.length; index++) {
      const term = terms[index] as number;
      const hash = term >>> COUNT_BITS;
      if (sieve[hash % SIEVE_SIZE]) hits.get(hash)?.push({ text, count: term & MOST_COUNTED });
    }
  });

  const scores = new Float64Array(texts.length);
  for (const [hash, found] of hits) {
    const rarity = Math.log(1 + (texts.length - found.length + 0.5) / (found.length + 0.5));
    const weight = (query.get(hash) ?? 0) * rarity * (SATURATION + 1);
    for (const { text, count } of found) {
      const relativeLength = (lengthOf(texts[text] as Terms) * texts.length) / totalLength;
      const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength);
      scores[text] = (scores[text] as number) + (weight * count) / (count + damping);
    }
  }
  return scores;
}

/** How well each text matches, from 0 to 1. To count in full, even the best must score as one rare word would. */
export function matches(texts: readonly Terms[], query: Query): Float64Array {
  return relative(bm25(texts, query), Math.log1p(texts.length));
}

/** Scores as shares of the best one, or of `least` if that is more. */
export function relative(scores: Float64Array, least = Number.MIN_VALUE): Float64Array {
  const top = scores.reduce((most, score) => Math.max(most, score), least);
  return scores.map((score) => score / top);
}

/** The places of the highest scores above `floor`, best first. */
export function best(scores: Float64Array, count: number, floor = 0): number[] {
  const least = scores.toSorted().at(-count) ?? floor;
  const places: number[] = [];
  scores.forEach((score, place) => score >= least && score > floor && places.push(place));
  return places.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
}

export function lengthOf(terms: Terms): number {
  return terms[0] ?? 0;
}

function hashesOf(token: string): readonly number[] {
  let hashes = hashesByToken.get(token);
  if (!hashes) {
    if (hashesByToken.size >= REMEMBERED_TOKENS) hashesByToken.clear();
    hashesByToken.set(token, (hashes = wordsOfToken(token).map(hashOf)));
  }
  return hashes;
}

/** FNV-1a, less the bits that the count takes. */
function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash >>> COUNT_BITS;
}
