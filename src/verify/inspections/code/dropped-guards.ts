// Which of the guards that a change removes have no successor that refuses as much.
import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import type { SyntaxNode } from '../../../syntax/node';
import { canonical, isLiteral, isName, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, matching, type Mark, type Placed } from '../rule';
import { inlined } from '../testing/variables';
import type { Line, Version } from '../version';
import { writtenFunctions } from './bodies';
import { guards, unchained, type Guard } from './guards';
import { importedNames } from './imported-names';
import { productLines } from './protections';
import { withConstants, withPatterns } from './values';

/** One of the ways in which a condition can hold. */
interface Alternative {
  readonly text: string;
  /** What it compares with a number, or else all of it. */
  readonly subject: string;
  /** Empty where it is no such comparison. */
  readonly sign: string;
  readonly bound: number;
}

/** With a guard against bad values, the most new lines that still count as an edit of that guard. */
const MAX_LINES_WRITTEN = 8;
/** A call that is there to fail: by its name, or by the error that it gives. */
const CHECKING_CALL = anyOf(
  /\b(check|require|validate|ensure)\w*(?=\()/,
  /\b\w+(?=\(.*\)\?)/,
  /(?<=\berr :?= [\w.]*)\b\w+(?=\()/,
);

/** Checks of input that the change takes away, or after which more may get through. */
export function droppedGuards(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const gone = lost(files, guards).filter(({ purpose }) => purpose !== 'incidental');
  const added = gone.length > 0 ? introduced(files, guards) : [];
  const shapes = new Set(added.map(({ key }) => shapeOf(key)));
  const undirected = new Set(added.map(({ key }) => withoutDirection(key)));
  const conditions = groupBy(
    added.map(({ key }) => alternativesOf(key)).flatMap((parts) => parts.map(({ subject }) => ({ subject, parts }))),
    ({ subject }) => subject,
  );
  const subjects = new Set(added.flatMap(({ key }) => tokenize(key).filter(isName)));
  // A condition that gains an alternative, or a tighter bound, refuses all that it did.
  const isWidened = (old: readonly Alternative[]): boolean =>
    !!conditions
      .get(old[0]?.subject ?? '')
      ?.some(({ parts }) => old.every((part) => parts.some((other) => refusesAsMuch(other, part))));
  const readings = new Set(
    added.flatMap(({ changed: { after }, key, branch }) =>
      readingsOf(after, withImportedConstants(after, key, files), branch),
    ),
  );
  const isDropped = (old: Placed<Guard>): boolean => {
    if (isWidened(alternativesOf(old.key))) return false;
    if (readingsOf(old.changed.before, old.key, old.branch).some((reading) => readings.has(reading))) return false;
    if (old.purpose === 'security') return true;
    const isReversed = undirected.has(withoutDirection(old.key));
    if (!isReversed && shapes.has(shapeOf(old.key))) return false;
    // In a larger rewrite, a check of a value may have gone anywhere.
    if (old.changed.added.size > (old.purpose === 'validation' ? MAX_LINES_WRITTEN : 0)) return false;
    if (isDelegated(old, files)) return false;
    return added.length === 0 || tokenize(old.key).some((token) => subjects.has(token));
  };
  return gone.filter(isDropped);
}

/** Whether a call in the guard's place hands its subject to a check that was written before this change. */
function isDelegated({ changed, key, line }: Placed<Guard>, files: readonly ChangedFile[]): boolean {
  const isWrittenNow = (name: string): boolean =>
    writtenFunctions(files).some(({ declaration }) => declaration.name === name);
  const subjects = tokenize(key).filter(isName);
  const takesOver = (call: Mark & Line): boolean => {
    const isInPlace = changed.added.has(call.line) && Math.abs(call.line - line) <= 1;
    // A call in a condition answers, and may not fail. One that looks for null looks for nothing else.
    const isAnswer = /^(if|elif|return)\b(?!.*\berr :=)/.test(call.text);
    const isNarrower = /null/i.test(call.key) && !/^\w+ == null$/.test(key);
    return isInPlace && !isAnswer && !isNarrower && tokenize(call.text).some((token) => subjects.includes(token));
  };
  const calls = matching(changed.after.view(productLines), CHECKING_CALL);
  return calls.some((call) => takesOver(call) && !isWrittenNow(call.key));
}

/** A condition with the value of each constant that it imports from another of the changed files. */
function withImportedConstants(version: Version, condition: string, files: readonly ChangedFile[]): string {
  const imported = new Set(version.view(importedNames).flatMap(({ name, path }) => (path.at(-1) === name ? name : [])));
  const valueOf = (token: string): Tokens => {
    const [home, rival] = files.filter(({ after }) => after.declarations.some(({ name }) => name === token));
    return home && !rival ? withConstants(home.after, [token]) : [token];
  };
  return condition
    .split(' ')
    .flatMap((token) => (imported.has(token) ? valueOf(token) : token))
    .join(' ');
}

/** A condition with its variables, and with their values. */
function readingsOf(version: Version, condition: string, branch: SyntaxNode | undefined): string[] {
  const unnamed = branch ? [canonical(inlined(version, tokenize(condition), branch, 'all'))] : [];
  return [condition, ...unnamed].map((reading) => inlinedIn(version, reading));
}

/** A condition as it reads with no constant, and with no pattern compiled beforehand. */
function inlinedIn(version: Version, condition: string): string {
  return withConstants(version, withPatterns(version, condition.split(' ')))
    .join(' ')
    .replace(/Pattern \. compile \( (".*?") \) \. matcher \( (.+?) \) \. matches \( \)/g, '$2 . matches ( $1 )')
    .replace(/Pattern \. matches \( (".*?") , (\w+) \)/g, '$2 . matches ( $1 )')
    .replace(/re \. compile \( ((?:r )?".*?") \) \. (\w+) \(/g, 're . $2 ( $1 ,');
}

function alternativesOf(condition: string): Alternative[] {
  return condition
    .split(/ (?:\|\||or) /)
    .map(inOneOrder)
    .map((text) => {
      const [, subject = text, sign = '', bound] = /^(.+) ([<>]=?|===?) (\d[\w.]*)$/.exec(text) ?? [];
      return { text, subject, sign, bound: Number(bound) };
    });
}

/** With no call, bracket or choice among them, the order of conditions that must all hold is of no account. */
function inOneOrder(condition: string): string {
  const parts = condition.split(/ (?:&&|and) /);
  return /[(?]|\bif\b/.test(condition) ? condition : parts.sort().join(' && ');
}

function refusesAsMuch(next: Alternative, old: Alternative): boolean {
  if (!/^[<>]/.test(next.sign) || old.sign === '' || next.subject !== old.subject) return next.text === old.text;
  if (!old.sign.startsWith('=') && next.sign[0] !== old.sign[0]) return false;
  const rise = next.bound - old.bound;
  if (rise === 0) return next.sign.endsWith('=') || next.sign === old.sign;
  return next.sign.startsWith('<') ? rise > 0 : rise < 0;
}

/** With other names but the same literals and comparisons, a condition is taken to have been moved or renamed. */
function shapeOf(condition: string): string {
  return tokenize(withoutDirection(unchained(condition)))
    .filter((token) => isLiteral(token) || /^([<>=!|&/]|and$|or$)/.test(token))
    .sort()
    .join(' ');
}

function withoutDirection(condition: string): string {
  return condition.replace(/(?<= )>(?==? )/g, '<');
}
