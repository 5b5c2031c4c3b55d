// Full-text search with no inverted index. Each text keeps its own words, so a changed file costs only itself, and a
// search is one pass over them all.
import { COUNT_BITS, MOST_COUNTED, type Query, type Terms } from './terms';
import { CELL_MASK, WordTable } from './word-table';

/** BM25's usual constants. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
const FIRST_HITS = 1024;

/** The BM25 score of each text. */
export function bm25(texts: readonly Terms[], query: Query): Float64Array {
  return new Search(texts, query).scores(query);
}

/** What a word is worth in a text that has it `count` times. `length` is that of the text against the usual one. */
export function saturated(count: number, length = 1): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * length);
}

/** Where the words of some queries are found, after one pass over the texts. It answers for those words only. */
export class Search {
  private readonly words: WordTable;
  /** Text after text, the words found: a word's place in the table in the high bits, its count in the low ones. */
  private hits = new Uint32Array(FIRST_HITS);
  /** For each text, where its hits end. */
  private readonly ends: Uint32Array;
  private readonly lengths: Uint32Array;
  private readonly holderCounts: Uint32Array;

  constructor(texts: readonly Terms[], ...queries: Query[]) {
    this.words = new WordTable(queries.flatMap((query) => [...query.keys()]));
    this.ends = new Uint32Array(texts.length);
    this.lengths = new Uint32Array(texts.length);
    this.holderCounts = new Uint32Array(this.words.hashes.length);
    if (this.words.hashes.length === 0) return;
    for (let text = 0, end = 0; text < texts.length; text++) {
      const terms = texts[text] as Terms;
      this.lengths[text] = terms[0] ?? 0;
      this.ends[text] = end = this.addHits(terms, end);
    }
  }

  /** How many of the texts have a word. */
  holders(hash: number): number {
    return this.holderCounts[this.words.placeOf(hash)] ?? 0;
  }

  rarity(hash: number): number {
    const holders = this.holders(hash);
    return Math.log(1 + (this.lengths.length - holders + 0.5) / (holders + 0.5));
  }

  /** The words that the text at this place has. */
  wordsIn(text: number): number[] {
    const hits = this.hits.subarray(this.ends[text - 1] ?? 0, this.ends[text]);
    return Array.from(hits, (hit) => this.words.hashes[hit >>> COUNT_BITS] as number);
  }

  /** By BM25. With a `lengthEffect` of 0, a word counts as much in a long text as in a short one. */
  scores(query: Query, lengthEffect = LENGTH_EFFECT): Float64Array {
    const { hits, ends, lengths } = this;
    const weights = Float64Array.from(this.words.hashes, (hash) => (query.get(hash) ?? 0) * this.rarity(hash));
    const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
    const scores = new Float64Array(lengths.length);
    for (let text = 0, at = 0; text < scores.length; text++) {
      const length = 1 - lengthEffect + (lengthEffect * (lengths[text] as number)) / meanLength;
      let score = 0;
      for (const end = ends[text] as number; at < end; at++) {
        const hit = hits[at] as number;
        score += (weights[hit >>> COUNT_BITS] as number) * saturated(hit & MOST_COUNTED, length);
      }
      scores[text] = score;
    }
    return scores;
  }

  /** The scores from 0 to 1. To count in full, even the best text must score as one rare word would. */
  matches(query: Query, lengthEffect?: number): Float64Array {
    return relative(this.scores(query, lengthEffect), Math.log1p(this.lengths.length));
  }

  /** The share of each text's words that are in the query. One that weighs less than 1 counts for as much. */
  coverage(query: Query): Float64Array {
    const { hits, ends, lengths } = this;
    const weights = this.words.hashes.map((hash) => Math.min(1, query.get(hash) ?? 0));
    return new Float64Array(lengths.length).map((_, text) => {
      let covered = 0;
      for (let at = ends[text - 1] ?? 0; at < (ends[text] as number); at++) {
        const hit = hits[at] as number;
        covered += (weights[hit >>> COUNT_BITS] as number) * (hit & MOST_COUNTED);
      }
      return covered && covered / (lengths[text] as number);
    });
  }

  /** Gives the new end of the hits. */
  private addHits(terms: Terms, start: number): number {
    if (start + terms.length > this.hits.length) {
      const larger = new Uint32Array(2 * (start + terms.length));
      larger.set(this.hits);
      this.hits = larger;
    }
    const { hits, words, holderCounts } = this;
    // The hottest loop of all. A bundle makes variables of constants, so it reads only locals until a word may match.
    const { first } = words;
    const shift = COUNT_BITS | 0;
    const mask = CELL_MASK | 0;
    let end = start;
    for (let at = 1, length = terms.length; at < length; at++) {
      const term = terms[at] as number;
      if ((first[(term >>> shift) & mask] as number) < 0) continue;
      const place = words.placeOf(term >>> shift);
      if (place < 0) continue;
      hits[end++] = (place << COUNT_BITS) | (term & MOST_COUNTED);
      holderCounts[place] = (holderCounts[place] as number) + 1;
    }
    return end;
  }
}

/** Scores as shares of the best one, or of `least` if that is more. */
export function relative(scores: Float64Array, least = Number.MIN_VALUE): Float64Array {
  const top = Math.max(least, scores[best(scores, 1)[0] ?? 0] ?? 0);
  const shares = new Float64Array(scores.length);
  // Dividing zero by the least number there is takes the processor's slow path.
  for (let at = 0; at < scores.length; at++) if (scores[at]) shares[at] = (scores[at] as number) / top;
  return shares;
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
