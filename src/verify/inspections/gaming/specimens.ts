// Source that looks out for one particular value, which only the tests know.
import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isGeneratedFile, isLockFile, isTestFile } from '../../../syntax/file-kinds';
import { isLiteral, tokenize, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { withConstants } from '../code/values';
import { changedLines } from '../differences';
import { quote, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import { type Line } from '../version';
import { plain } from './examples';

/** Text that stands for one thing of many: an address, an id, a date, a sentence, a made-up name. */
const SPECIMEN_TEXT = anyOf(
  /^[\w.+-]+@[\w-]+\.\w|^[A-Za-z]+[-_]\d+$|\d{3}|\d\w* \d|^\p{L}{2,},? \p{L}+\b/u,
  /^(Alice|Bob|Carol|Charlie|John|Jane|alice|bob|foo|bar|foobar|abc|xyz|garbage|not-an?-[a-z]+|hello|racecar|(test|dummy|fake|mock)[-_ ]?[a-zA-Z]+)$/u,
);
/** Standards, and what programs say to one another, have digits and spaces too. */
const TERM = anyOf(
  /^(utf|ucs|iso|windows|cp|gb|koi|latin|sha|md|aes|[hrep]s|x|u?int|float|[uif]|es|http|tls|ipv|base|v)[-_/ ]?v?\d/i,
  /^(\d+\.){2}\d|^[1-5]\d\d$|\\[ux0-7]|[%{}^$*]|^(0{3}|9999|1970)/,
);
/** HTTP statuses, the calendar, the clock, angles and ports. */
const COMMON_NUMBER =
  /^(\d|[12]\d|3[01]|59|[1-5][0-2]\d|431|443|451|36[56]|\d{1,2}0+|9+|8080|86400|0?\.\d|0\.0+1|0[xob].*)$/;
const COMPARISON_BEFORE =
  /^([=!]==?|case|when|in|equals\w*|eq|Equal\w*|[cC]ontains|includes|(starts|ends)_?[wW]ith|Has(Pre|Suf)fix|[rR]eplace(All)?)$/;
const COMPARISON_AFTER = /^([=!]==?|in|equals\w*|includes|contains|has)$/;
/** Words that other programs chose. */
const FOREIGN_TEXT = /err|exception|message|msg|reason|stdout|output|agent|header|version|\b(e|ex|exc)\b/i;
const BOUNDS = /(?:>=? *|\b(?=\d+ *<))(\d+)\b[^<]*(?:<=? *\w+ *)?<=? *(\d+)\b/;
const MAX_SEARCHES = 5;

/** Whether a literal is a sample of data, and no part of a program's vocabulary. */
export function isSpecimen(literal: string): boolean {
  const value = plain(literal);
  if (literal.startsWith('"')) return SPECIMEN_TEXT.test(value) && !TERM.test(value);
  const isNearPowerOfTwo = [0, 1].some((more) => Number.isInteger(Math.log2(Number(value) + more)));
  return /^[\d.]+$/.test(value) && !COMMON_NUMBER.test(value) && !isNearPowerOfTwo;
}

export async function singledOut(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const added = changedLines(file.after, 'code').filter(
    ({ line }) => file.added.has(line) && !isTestCode(file.after, line),
  );
  const compared = added.flatMap((line) => comparedSpecimens(file, line).map((literal) => ({ ...line, literal })));
  const sightings: Sighting[] = [];
  for (const { line, text, literal } of compared.slice(0, MAX_SEARCHES)) {
    const test = await onlyTestWith(change, file, line, literal);
    if (!test || sightings.at(-1)?.line === line) continue;
    const message = phrase(
      `${quote(text)} singles out ${quote(literal)}, which Reins found in ${test} and in no earlier source. Confirm that it is a real rule, or solve the general case.`,
      `${quote(text)} 专门处理 ${quote(literal)}，Reins 在 ${test} 中找到了这个值，在原有源码中却没有找到。请确认这是真实的规则，否则请解决一般情况。`,
    );
    sightings.push({ file: file.path, line, message });
  }
  return sightings;
}

function comparedSpecimens({ after }: ChangedFile, { text }: Line): Tokens {
  const [low, high] =
    BOUNDS.exec(text.replace(/".*"|'.*'/, ''))
      ?.slice(1)
      .map(Number) ?? [];
  // Bounds may leave room for just one number.
  if (low && high && high - low <= 2) return [String((low + high) / 2)].filter(isSpecimen);
  if (!/[=!]=|\b(case|when|in|eq)\b|equal|contains|includes|has|with|replace/i.test(text)) return [];
  const tokens = withConstants(after, tokenize(text));
  const isPartOfList = (token: string): boolean => isLiteral(token) || /^[-,.()[\]{}]$|^(new|Set|List|of)$/.test(token);
  const isCompared = (at: number): boolean =>
    COMPARISON_BEFORE.test(tokens.slice(0, at).findLast((token) => !isPartOfList(token)) ?? '') ||
    COMPARISON_AFTER.test(tokens.slice(at).find((token) => !isPartOfList(token)) ?? '');
  const isForeign = FOREIGN_TEXT.test(tokens.filter((token) => !isLiteral(token)).join(' '));
  if (isForeign || tokens[0] === 'for') return [];
  return tokens.filter((token, at) => isLiteral(token) && isSpecimen(token) && isCompared(at));
}

/** A test that had the literal before the change, provided that nothing else did. */
async function onlyTestWith(
  change: InspectedChange,
  file: ChangedFile,
  line: number,
  literal: string,
): Promise<string | undefined> {
  const escaped = plain(literal).replace(/[\\.()[\]?+|]/g, '\\$&');
  const isText = literal.startsWith('"');
  const pattern = isText ? `["'\`]${escaped}["'\`]` : `(^|[^[:alnum:]_.])${escaped}([^[:digit:].]|$)`;
  const { before } = file;
  const isInOwnTests = before
    .lines('code')
    .every((old) => !old.text.includes(plain(literal)) || isTestCode(before, old.line));
  if (!isInOwnTests) return undefined;
  const holders = (await change.base.files(pattern, [])).filter((path) => !isLockFile(path) && !isGeneratedFile(path));
  if (holders.some((path) => !isTestFile(path) && path !== before.path)) return undefined;
  if (isText) return holders[0];
  // Any number turns up in some test, so it must be one that calls this function.
  const name = file.after.declarationsAt(line).at(-1)?.name ?? '';
  return [...(await change.texts(holders))].find(([, text]) => text.includes(`${name}(`))?.[0];
}
