export type Language = 'en' | 'zh';

/**
 * Something to tell a person, in both languages. It is stored and passed around whole,
 * because the reader's language (the app's, the terminal's, the ledger's) is known only where it is shown.
 */
export type Phrase = Readonly<Record<Language, string>>;

export function phrase(en: string, zh: string): Phrase {
  return { en, zh };
}

/** Text that is not ours to translate: an agent's words, a program's output. */
export function verbatim(text: string): Phrase {
  return { en: text, zh: text };
}

export function joinPhrases(parts: readonly Phrase[], separator: Phrase = phrase(' ', '')): Phrase {
  const joined = (language: Language): string => parts.map((part) => part[language]).join(separator[language]);
  return phrase(joined('en'), joined('zh'));
}

/** The language for a locale such as `zh_TW.UTF-8` or `en-GB`. */
export function languageOfLocale(locale: string | undefined): Language {
  return locale?.toLowerCase().startsWith('zh') ? 'zh' : 'en';
}

/** A value as JSON, with each phrase in it as a string in one language. */
export function jsonIn(language: Language, value: unknown): string {
  const json = JSON.stringify(value);
  // A replacer makes a long list several times slower, so it is used only where there is a phrase to pick from.
  if (!json.includes('"zh":')) return json;
  return JSON.stringify(value, (_key, field: unknown) => (isPhrase(field) ? field[language] : field));
}

function isPhrase(value: unknown): value is Phrase {
  return typeof value === 'object' && value !== null && 'en' in value && 'zh' in value;
}
