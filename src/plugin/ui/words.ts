import { getLanguage } from 'obsidian';
import { languageOfLocale, phrase, type Language, type Phrase } from '../../i18n/phrase';

export function appLanguage(): Language {
  return languageOfLocale(getLanguage());
}

/** Words in the app's language. */
export function say(en: string, zh: string): string;
export function say(words: Phrase): string;
export function say(words: string | Phrase, zh = ''): string {
  return (typeof words === 'string' ? phrase(words, zh) : words)[appLanguage()];
}

/** A time of day, with its date unless that is today. */
export function when(time: string | number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(appLanguage(), { ...day, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}
