/** A seeded source of whole numbers below a bound. */
export function seededRandom(seed) {
  let state = seed;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}
