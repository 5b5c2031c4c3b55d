import type { Host } from '../engine/host';
import { jsonIn, languageOfLocale, phrase, type Phrase } from '../i18n/phrase';

const { env } = process;

/** Windows sets none of the variables. Elsewhere they are all that `Intl` knows, and it is slow to load. */
const systemLocale = (): string => (process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '');

export const language = languageOfLocale(env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale());

export const host: Host = { kind: 'cli', env, cwd: process.cwd(), loadCluster: () => import('../cluster/cluster') };

/** Words in the terminal's language. */
export function say(en: string, zh: string): string;
export function say(words: Phrase): string;
export function say(words: string | Phrase, zh = ''): string {
  return (typeof words === 'string' ? phrase(words, zh) : words)[language];
}

export interface OutputOptions {
  readonly json?: boolean;
}

/** Prints a command's result: one JSON value with `--json`, else the lines for a person. */
export function print(options: OutputOptions, value: unknown, lines: () => readonly string[]): void {
  process.stdout.write(`${options.json ? jsonIn(language, value) : printable(lines().join('\n'))}\n`);
}

/** Text from agents and ledgers must not move the cursor or retitle the window. Only colours pass. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}(?:\[(?:[0-2]|22|3\d)m)?/gu, (control) => (isHarmless(control) ? control : ''));
}

function isHarmless(control: string): boolean {
  return control.length > 1 ? control.startsWith('\u001b') : control === '\n' || control === '\t';
}
