// Full-text search with no inverted index. Each text keeps its own packed words, so a changed file costs only itself
// and a cache loads without parsing; a search is one pass over them all.
import { englishFor } from './glossary';
import { tokensOf, wordsOf, wordsOfToken } from './words';

/** A text's length in words, then for each distinct word its hash in the high bits and its count in the low ones. */
export type Terms = Uint32Array;

/** Weights by the hash of a word. */
export type Query = ReadonlyMap<number, number>;

interface Scan {
  /** For each word, the texts that have it: the text's place in the high bits, the count in the low ones. */
  readonly hits: ReadonlyMap<number, readonly number[]>;
  readonly lengths: Uint32Array;
}

const COUNT_BITS = 5;
const MOST_COUNTED = (1 << COUNT_BITS) - 1;
const REMEMBERED_TOKENS = 100_000;
const SIEVE_MASK = (1 << 14) - 1;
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
  return scoresOf(scan(texts, [...query.keys()]), query);
}

/**
 * How well each text matches each query, from 0 to 1, in one pass over the texts.
 * To count in full, even the best text must score as one rare word would.
 */
export function matches<Name extends string>(
  texts: readonly Terms[],
  queries: Record<Name, Query>,
): Record<Name, Float64Array> {
  const named = Object.entries<Query>(queries);
  const found = scan(
    texts,
    named.flatMap(([, query]) => [...query.keys()]),
  );
  const scores = named.map(([name, query]) => [name, relative(scoresOf(found, query), Math.log1p(texts.length))]);
  return Object.fromEntries(scores) as Record<Name, Float64Array>;
}

/** Scores as shares of the best one, or of `least` if that is more. */
export function relative(scores: Float64Array, least = Number.MIN_VALUE): Float64Array {
  const top = scores.reduce((most, score) => Math.max(most, score), least);
  return scores.map((score) => score / top);
}

/** The places of the highest scores above `floor`, best first. */
export function best(scores: Float64Array, count: number, floor = 0): number[] {
  const places: number[] = [];
  let least = floor;
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place] as number;
    if (score <= least) continue;
    let rank = places.length;
    while (rank > 0 && (scores[places[rank - 1] as number] as number) < score) rank--;
    places.splice(rank, 0, place);
    if (places.length > count) least = scores[places.pop() as number] as number;
  }
  return places;
}

export function lengthOf(terms: Terms): number {
  return terms[0] ?? 0;
}

function scoresOf({ hits, lengths }: Scan, query: Query): Float64Array {
  const scores = new Float64Array(lengths.length);
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  for (const [hash, wordWeight] of query) {
    const found = hits.get(hash) ?? [];
    const rarity = Math.log(1 + (lengths.length - found.length + 0.5) / (found.length + 0.5));
    const weight = wordWeight * rarity * (SATURATION + 1);
    for (const hit of found) {
      const text = hit >>> COUNT_BITS;
      const count = hit & MOST_COUNTED;
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * (lengths[text] as number)) / meanLength);
      scores[text] = (scores[text] as number) + (weight * count) / (count + damping);
    }
  }
  return scores;
}

function scan(texts: readonly Terms[], hashes: readonly number[]): Scan {
  const hits = new Map<number, number[]>();
  // Most words are not in the query, and a look at this table says so faster than the map does.
  const sieve = new Uint8Array(SIEVE_MASK + 1);
  for (const hash of hashes) {
    hits.set(hash, []);
    sieve[hash & SIEVE_MASK] = 1;
  }
  const lengths = new Uint32Array(texts.length);
  if (hashes.length === 0) return { hits, lengths };
  for (let text = 0; text < texts.length; text++) {
    const terms = texts[text] as Terms;
    lengths[text] = lengthOf(terms);
    for (let index = 1, end = terms.length; index < end; index++) {
      const term = terms[index] as number;
      const hash = term >>> COUNT_BITS;
      if (sieve[hash & SIEVE_MASK]) hits.get(hash)?.push((text << COUNT_BITS) | (term & MOST_COUNTED));
    }
  }
  return { hits, lengths };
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
