/** With so many cells, nearly every word that is not in the table is turned away at one look. */
export const CELL_MASK = (1 << 13) - 1;

/** Numbers a query's words. A search asks about millions of words, for which a `Map` is several times too slow. */
export class WordTable {
  /** Each once, by its place. */
  readonly hashes: readonly number[];
  /** By a hash's low bits, the place of a word that has them; and by a word's place, that of the next such word. */
  readonly first = new Int32Array(CELL_MASK + 1).fill(-1);
  private readonly next: Int32Array;

  constructor(hashes: Iterable<number>) {
    this.hashes = [...new Set(hashes)];
    this.next = new Int32Array(this.hashes.length);
    this.hashes.forEach((hash, place) => {
      const cell = hash & CELL_MASK;
      this.next[place] = this.first[cell] as number;
      this.first[cell] = place;
    });
  }

  /** -1 for a word that is not in the table. */
  placeOf(hash: number): number {
    let place = this.first[hash & CELL_MASK] as number;
    while (place >= 0 && this.hashes[place] !== hash) place = this.next[place] as number;
    return place;
  }
}
