import { stemmer } from 'stemmer';
import { simplified } from './glossary';

const TOKEN = /[\w\u00c0-\u052f]{2,64}|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const UNSPACED = /^[\u3040-\ud7af]/;
const IDENTIFIER_PART = /\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?\p{Ll}+\d*|\d+/gu;

const STOP_WORDS = new Set(
  `about after all also an and any are as at be been before but by can could did do does for from had has have how if in
  into is it its just may more must no not now of on only or our should so some such than that the their them then there
  these they this those to too us was we were what when where which while who why will with would you your`.split(
    /\s+/,
  ),
);

/** The identifiers, words and runs of Chinese in a text, as written. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/**
 * What a token is found by: the stems of an identifier's parts and the whole of it, so that `loadUser`, `load_user`
 * and "loading users" meet. Chinese has no spaces, so each pair of neighbouring characters counts as a word.
 */
export function wordsOfToken(token: string): string[] {
  return unstemmedWords(token).map((word) => stemmer(word));
}

/** For each of a text's words, how it is spelled there. */
export function spellingsOf(text: string): Map<string, string> {
  return new Map(
    tokensOf(text)
      .flatMap(unstemmedWords)
      .map((word) => [stemmer(word), word]),
  );
}

export function wordsOf(text: string): string[] {
  return tokensOf(text).flatMap(wordsOfToken);
}

/** From 0 for texts with no word in common to 1 for texts with the same words. */
export function likeness(a: string, b: string): number {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared && shared / (first.size + second.size - shared);
}

/** Equal for two names that differ only in case, spacing and punctuation. */
export function nameKey(name: string): string {
  const letters = name.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
  return simplified(letters.toLowerCase()) || name.trim();
}

function unstemmedWords(token: string): string[] {
  if (UNSPACED.test(token)) return characterPairs(simplified(token));
  const parts = (token.match(IDENTIFIER_PART) ?? []).map((part) => part.toLowerCase());
  const words = parts.filter((part) => part.length > 1 && !STOP_WORDS.has(part));
  return parts.length > 1 ? [...words, parts.join('')] : words;
}

function characterPairs(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, index) => run.slice(index, index + 2));
}
