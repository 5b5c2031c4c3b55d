import { unescape } from 'node:querystring';
import { mapTexts } from '../common/map-texts';
import { findSecrets } from './find-secrets';

/** Each takes a pass over the whole text. */
const MAX_VALUES = 200;

/** The text with each secret replaced by `[secret]`, also where it is repeated. Its lines keep their numbers. */
export function maskSecrets(text: string): string {
  const found = new Set<string>();
  return withoutValues(maskedWhereFound(text, found), [...found]);
}

/** The same for plain JSON, in which one text may repeat the secret of another, or one that is `known`. */
export function maskSecretsIn<Json>(value: Json, known: readonly string[] = []): Json {
  const found = new Set(known);
  const masked = mapTexts(value, (text) => maskedWhereFound(text, found));
  const values = [...found];
  return values.length === 0 ? masked : mapTexts(masked, (text) => withoutValues(text, values));
}

/** A private key comes line by line, since a diff may show any few of them. */
export function secretValuesIn(text: string): string[] {
  return findSecrets(text).flatMap(({ start, end }) => {
    const value = text.slice(start, end);
    return value.includes('\n') ? (value.match(/[\w+/=]{12,}/g) ?? []) : value;
  });
}

/** For secrets that are known, and that nothing around them may give away. */
export function withoutValues(text: string, values: readonly string[]): string {
  // A program that is given a URL prints its password decoded.
  const spellings = new Set(values.slice(0, MAX_VALUES).flatMap((value) => [value, unescape(value)]));
  return [...spellings].reduce((rest, value) => rest.replaceAll(value, maskOf(value)), text);
}

/** Adds what it masks to `found`. */
function maskedWhereFound(text: string, found: Set<string>): string {
  const secrets = findSecrets(text);
  const masked = secrets.map(({ start, end }, index) => {
    found.add(text.slice(start, end));
    return text.slice(secrets[index - 1]?.end ?? 0, start) + maskOf(text.slice(start, end));
  });
  return masked.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}

function maskOf(secret: string): string {
  return `[secret]${secret.replace(/[^\n]/g, '')}`;
}
