// Expectations in the form in which the two sides of a change are compared.
import type { SyntaxNode } from '../../../../syntax/node';
import { isName, namesAndNumbersIn, type Tokens } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import type { Version } from '../../version';
import { counterpartOf, type TestCase } from '../cases';
import type { Claim } from '../claims/claims';
import { demandsOf } from '../claims/consequences';
import { respelled } from '../claims/values';
import { expectationsWhere, type Expectation } from '../expectations';
import { helpers } from '../helpers';
import { limitsOn } from '../limits';
import { inlined, type Reach } from '../variables';
import { isOwnColumn } from './columns';
import { withPlainFormats } from './formats';
import { checksBehind } from './helper-checks';
import type { SourceEdits } from './obsolete';
import { unqualified } from './qualifiers';

export interface Held extends Expectation {
  readonly file: ChangedFile;
  /** The test's name before the change; empty in a helper, and for a test that only one side of the change has. */
  readonly home: string;
  readonly limits: readonly SyntaxNode[];
}

/** Stands for any name that only one side of the change has, and that may be one thing renamed. */
export const RENAMED = 'renamed';
const KEYWORD = /^(any|new|typeof|async|lambda|not|and|or|in|is|if|else|for|return|func|function)$/;
const EXPECTED_NAME = /^(\w+ \. )?(expect|want)\w*$/;
const CELL = /^(tc|tt|test|testCase|c|row) \. \w+$/;

export function heldIn(
  file: ChangedFile,
  side: 'before' | 'after',
  edits: SourceEdits,
  isWanted: (node: SyntaxNode) => boolean,
): Held[] {
  return expectationsWhere(file[side], isWanted).flatMap((expectation) => heldAs(expectation, file, side, edits));
}

/** What an expectation holds by way of a helper. What limits the call limits each of the helper's checks. */
export function heldThrough(call: Held, edits: SourceEdits): Held[] {
  return checksBehind(call.file.after, call)
    .flatMap((check) => heldAs(check, call.file, 'after', edits))
    .map((held) => ({ ...held, limits: [...call.limits, ...held.limits] }));
}

function heldAs(expectation: Expectation, file: ChangedFile, side: 'before' | 'after', edits: SourceEdits): Held[] {
  const [version, other] = side === 'before' ? [file.before, file.after] : [file.after, file.before];
  const { test, node, kind } = expectation;
  const counterpart = test && counterpartOf(version, test);
  const home = counterpart ? (side === 'before' ? test : counterpart).name : '';
  const isRenamed = (token: string, index: number, tokens: Tokens): boolean => {
    // A helper's name may live on as another word, as `test` does.
    if (tokens[index + 1] === '(' && version.view(helpers).has(token) && home !== '')
      return !other.view(calledNames).has(token);
    return (
      (edits.renamed.has(token) || (home !== '' && isOwnName(version, tokens, index))) &&
      !other.view(namesIn).has(token)
    );
  };
  const plain = (operand: Tokens, place: number, reach: Reach): Tokens => {
    if (place === 1 && isExpectedCell(operand, version, test)) return ['expected'];
    const joined = withPlainFormats(operand, (code) => inlined(version, code, node, reach));
    return plainlySpelled(version, joined).map(
      (token, index, tokens) => edits.newNames.get(token) ?? (isRenamed(token, index, tokens) ? RENAMED : token),
    );
  };
  const demands = (claim: Claim, reach: Reach): Claim[] =>
    demandsOf({ ...claim, operands: claim.operands.map((operand, place) => plain(operand, place, reach)) });
  const [claims, fullClaims] = [demands(expectation.claim, 'data'), demands(expectation.fullClaim, 'all')];
  const limits = kind === 'assertion' || kind === 'helper' ? limitsOn(version, node) : [];
  return fullClaims.map((fullClaim, index) => {
    const claim = claims.length === fullClaims.length ? claims[index] : undefined;
    return { ...expectation, file, home, limits, claim: claim ?? fullClaim, fullClaim };
  });
}

/** Tests say the same things many times over. */
function plainlySpelled(version: Version, tokens: Tokens): Tokens {
  const [known, key] = [version.view(spellings), tokens.join('\0')];
  const plain = known.get(key) ?? unqualified(version, respelled(tokens));
  known.set(key, plain);
  return plain;
}

function spellings(): Map<string, Tokens> {
  return new Map();
}

/** A variable or a helper of the test's own, which it may call what it likes. */
function isOwnName(version: Version, tokens: Tokens, index: number): boolean {
  const token = tokens[index] ?? '';
  if (version.view(helpers).has(token)) return true;
  return (
    /^[a-z]/.test(token) &&
    isName(token) &&
    !KEYWORD.test(token) &&
    tokens[index - 1] !== '.' &&
    !/^([(:=]$|")/.test(tokens[index + 1] ?? '')
  );
}

/** The field of a table's row that holds the answer, whose name is free to change. */
function isExpectedCell(operand: Tokens, version: Version, test: TestCase | undefined): boolean {
  const text = operand.join(' ');
  if (EXPECTED_NAME.test(text)) return true;
  if (!CELL.test(text)) return false;
  return !version.counterpart?.code.includes(operand.join('')) || isOwnColumn(version, test, operand.at(-1) ?? '');
}

function calledNames({ bareCode }: Version): Set<string> {
  return new Set(bareCode.match(/(?<![\w$])[\w$]+(?= ?[(<=:])/g));
}

/** Only the parser knows where a raw string ends, so the names are read from code whose strings it has blanked. */
function namesIn({ bareCode }: Version): Set<string> {
  return new Set(namesAndNumbersIn(bareCode));
}
