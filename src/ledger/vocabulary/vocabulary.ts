import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { Tier } from '../../settings/device';
import { lazy, memo } from '../memo';
import { NOTHING, OWNER_WORDS, PRIORITY_WORDS, TIER_WORDS, type OwnerKind } from './cell-words';
import { fold, wordKey } from './fold';
import { HEADERS, type Column } from './headers';
import { STATUS_FILLERS, statusShapes } from './status-shapes';
import { STATUS_WORDS, type KnownStatus } from './statuses';

type WordsByMeaning = Readonly<Record<string, readonly string[]>>;

/** A project's own words, from `vocabulary` in `reins.md`. They win over those that are built in. */
export interface OwnWords {
  readonly headers?: WordsByMeaning;
  readonly statuses?: WordsByMeaning;
  readonly owners?: WordsByMeaning;
}

/** Meanings by `keyOf` the word, in order of preference. */
export interface Vocabulary {
  readonly own: OwnWords;
  readonly headers: ReadonlyMap<string, Column>;
  readonly statuses: ReadonlyMap<string, KnownStatus>;
  readonly owners: ReadonlyMap<string, OwnerKind>;
  readonly priorities: ReadonlyMap<string, string>;
  readonly tiers: ReadonlyMap<string, Tier>;
}

const vocabularies = memo((json: string): Vocabulary => {
  const own = JSON.parse(json) as OwnWords;
  return {
    own,
    headers: meanings(HEADERS, 'headers', own.headers),
    statuses: meanings(STATUS_WORDS, 'statuses', own.statuses),
    owners: meanings(OWNER_WORDS, 'owners', own.owners),
    priorities: meanings(Object.fromEntries(PRIORITY_WORDS.entries())),
    tiers: meanings(TIER_WORDS),
  };
});

/** The same object for the same words. */
export function vocabularyWith(own: OwnWords = {}): Vocabulary {
  return vocabularies(JSON.stringify(own));
}

/** The status that a word's key stands for, by the vocabulary or else by its shape. */
export function statusOfKey(key: string, { statuses }: Vocabulary): KnownStatus | undefined {
  if (key === '') return undefined;
  const meaningOf = (word: string): KnownStatus | undefined =>
    statuses.get(word) ?? statusShapes().find(([, shape]) => shape.test(word))?.[0];
  return meaningOf(key) ?? meaningOf(key.replace(STATUS_FILLERS, ''));
}

/** What folded text such as "resp." means, if all the words that it could be short for mean the same. */
export function abbreviated<Meaning>(text: string, words: ReadonlyMap<string, Meaning>): Meaning | undefined {
  if (!/^[a-z]{4,8}\.$/.test(text)) return undefined;
  const start = text.slice(0, -1);
  const possible = new Set([...words].flatMap(([key, meaning]) => (key.startsWith(start) ? [meaning] : [])));
  return possible.size === 1 ? [...possible][0] : undefined;
}

/** A word's letters and digits or, for a mark that has none, the mark. */
export function keyOf(text: string): string {
  return wordKey(text) || fold(text).trim();
}

/** The keys of a built-in list. Its words are parted by commas, and written in Simplified Chinese without punctuation. */
export const keysOf = memo(
  (words: string): ReadonlySet<string> => new Set(words.toLowerCase().replace(/\s/g, '').split(',')),
);

const nothing = lazy(() => keysOf(NOTHING));

/** Whether text is blank, a dash, "none" or the like. A question mark says something: that it is not known. */
export function saysNothing(text: string): boolean {
  if (text.length > 20) return false;
  return /^[-–—―─－/／\\.…·_~∅➖()（）[\]\s]*$/.test(text) || nothing().has(wordKey(text));
}

function meanings<Meaning extends string>(
  builtIn: Record<Meaning, string>,
  field = '',
  own: WordsByMeaning = {},
): Map<string, Meaning> {
  const choices = Object.keys(builtIn) as Meaning[];
  const known = new Map<string, Meaning>();
  for (const [name, words] of Object.entries(own)) {
    const meaning = choices.find((choice) => wordKey(choice) === wordKey(name));
    if (!meaning) {
      throw new InputError(
        phrase(`reins.md: vocabulary.${field} has no "${name}".`, `reins.md：vocabulary.${field} 里没有 "${name}"。`),
        phrase(`Use one of: ${choices.join(', ')}.`, `可用的值：${choices.join(', ')}。`),
      );
    }
    for (const word of words) known.set(keyOf(word), meaning);
  }
  for (const meaning of choices) {
    for (const key of keysOf(builtIn[meaning])) if (!known.has(key)) known.set(key, meaning);
  }
  return known;
}
