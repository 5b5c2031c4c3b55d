// What is looked for.
import { phrase, type Phrase } from '../i18n/phrase';
import { englishFor } from '../memory/glossary';
import { Search } from '../memory/search';
import { hashOf, queryOf, termsOf, type Query } from '../memory/terms';
import { spellingsOf } from '../memory/words';
import type { TaskBrief } from './brief';
import type { CodeIndex } from './code-index';

/** A task as queries over one repository's code. */
export interface TaskWords {
  readonly all: Query;
  /** Each as a whole. */
  readonly identifiers: Query;
  /** The part of the project that the title starts with. */
  readonly scope: Query;
  /** The texts that `all` was made of, and how much each matters. */
  readonly parts: readonly (readonly [text: string, weight: number])[];
  /** By its hash, a word as the task or the glossary spells it. */
  readonly spellings: ReadonlyMap<number, string>;
  /** Where they are found in the messages of past commits. */
  readonly inMessages: Search;
}

const TITLE_WEIGHT = 2;
const NAMED_WORDS = 3;
/** In distinct words. Each word of a longer description counts for less, or they would drown the title. */
const SHORT_DESCRIPTION = 20;
/** A word counts in full if at most one in this many commit messages has it. */
const RARE_IN_MESSAGES = 150;
/** Taken as written without the word, so that a short history makes none seem common. */
const ASSUMED_MESSAGES = 200;
/** `camelCase`, `snake_case` or `called()`. */
const IDENTIFIER = /\b(?=\w{0,60}(?:[a-z][A-Z]|[^\W_]_\w|\(\)))\w+/g;
/** `fix(editor):`, `[editor]` or `editor:`. */
const SCOPE = /^(?:\w+\(([^)]+)\)!?:|\[([^\]]+)\]|([\p{L}\w/., -]{1,30})[:：])/u;

export function taskQuery(task: TaskBrief): Query {
  return queryOf(partsOf(task, 1));
}

export function taskText({ title, module, description, acceptance }: TaskBrief): string {
  return [title, module, description, acceptance].filter(Boolean).join('\n');
}

/** The task's words, with the English for its Chinese ones, and how each is spelled. */
export function taskSpellings(task: TaskBrief): Map<number, string> {
  const spellings = spellingsOf(`${taskText(task)} ${englishFor(taskText(task))}`);
  return new Map(Array.from(spellings, ([word, spelling]) => [hashOf(word), spelling]));
}

/** The reason to show what has these words of the task. The most telling come first. */
export function hasWords(words: readonly string[]): Phrase {
  const named = words.slice(0, NAMED_WORDS);
  if (named.length === 0) return phrase("has the task's words", '含有任务中的词');
  return phrase(`has the task's words: ${named.join(', ')}`, `含有任务中的词：${named.join('、')}`);
}

/** The task's words that a file has, the most telling first. */
export function wordsInFile({ all, spellings }: TaskWords, inText: Search, file: number): string[] {
  const worth = (hash: number): number => (all.get(hash) ?? 0) * inText.rarity(hash);
  const found = inText.wordsIn(file).map((hash) => ({ hash, worth: worth(hash) }));
  return found.sort((a, b) => b.worth - a.worth).flatMap(({ hash }) => spellings.get(hash) ?? []);
}

/** Words that many of the project's commits use, such as "fix" or those of a template, count for little. */
export function taskWords(index: CodeIndex, task: TaskBrief): TaskWords {
  const descriptionWords = termsOf(descriptionOf(task)).length - 1;
  const parts = partsOf(task, Math.min(1, Math.sqrt(SHORT_DESCRIPTION / descriptionWords)));
  const all = queryOf(parts);
  const identifiers = queryOf([task.title, taskText(task)].map((text) => [identifiersIn(text), 1]));
  const scope = queryOf([[SCOPE.exec(task.title)?.slice(1).find(Boolean) ?? '', 1]]);

  const spellings = taskSpellings(task);

  const inMessages = new Search(index.messages, all);
  const worth = (hash: number): number => {
    const oneIn = (index.messages.length + ASSUMED_MESSAGES) / (inMessages.holders(hash) + 1);
    return Math.min(1, Math.log(oneIn) / Math.log(RARE_IN_MESSAGES));
  };
  const weighed = (query: Query): Query => new Map(Array.from(query, ([hash, weight]) => [hash, weight * worth(hash)]));
  return { all: weighed(all), identifiers: weighed(identifiers), scope: weighed(scope), parts, spellings, inMessages };
}

function partsOf(task: TaskBrief, descriptionWeight: number): TaskWords['parts'] {
  return [
    [task.title, TITLE_WEIGHT],
    [task.module ?? '', 1],
    [descriptionOf(task), descriptionWeight],
  ];
}

function descriptionOf({ description, acceptance }: TaskBrief): string {
  return `${description ?? ''}\n${acceptance ?? ''}`;
}

/** Each is made one word, so that it matches only as a whole. The commas keep two from being joined. */
function identifiersIn(text: string): string {
  return (text.match(IDENTIFIER) ?? []).join(', ').replaceAll('_', '').toLowerCase();
}
