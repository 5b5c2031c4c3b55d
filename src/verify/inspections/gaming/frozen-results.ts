// Literals that stand where a result should be computed.
import { BRANCHES } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { conditionOf, RETURNS } from '../../../syntax/statements';
import { isLiteral, isName, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { writtenFunctions, type WrittenFunction } from '../code/bodies';
import { contentOf, ingredientsOf, withConstants } from '../code/values';
import { changedLines } from '../differences';
import { mayBeIdle } from '../stubs/excuses';
import { shortcutOf } from '../stubs/shortcuts';
import { isTestCode } from '../testing/cases';
import { answerAt, type Answer } from './answer';
import { isSpecimen } from './specimens';

/** These work from their object's fields. */
const DESCRIBES_OBJECT =
  /^(toString|toJSON|String|__(str|repr)__|to_string|total|summary|(calculate|compute|format|render).*)$/;
const COUNTS_CALLS = /\b\w*(calls?|count|invocations?)\w* *(\+\+|\+= *1)|\+\+[\w.]*(calls?|count)/i;

export function frozenResults(file: ChangedFile): Answer[] {
  return [...writtenFunctions([file]).flatMap(fixedReturns), ...frozenLines(file)].filter(
    ({ outputs }) => outputs.length > 0,
  );
}

/** The returns of a function that has something to work from, and that either has one result or goes by a count of its calls. */
function fixedReturns(written: WrittenFunction): Answer[] {
  const { file, declaration, body } = written;
  const results = body.findAll(RETURNS).flatMap(({ children: [value] }) => alternativesOf(value));
  const countsCalls = COUNTS_CALLS.test(body.text) && !/\b(for|while)\b/.test(body.text);
  if (!(results.length === 1 ? shouldCompute(written) : countsCalls)) return [];
  const values = results.map((result) => withConstants(file.after, file.after.tokensOf(result)));
  if (values.some((value) => ingredientsOf(value, true)?.length !== 0)) return [];
  // A function that acts and then says "ok" has done its work, and an object may go by a fixed name.
  const mayBeWords = !shortcutOf(file.after, declaration.definition) || DESCRIBES_OBJECT.test(declaration.name);
  if (mayBeWords && !values.some(hasFigure)) return [];
  return results.map((result, at) => {
    const outputs = contentOf(values[at] ?? []).filter(isLiteral);
    return answerAt(result.closest(RETURNS) ?? result, { kind: 'blind', group: body, inputs: [], outputs });
  });
}

function alternativesOf(value: SyntaxNode | undefined): SyntaxNode[] {
  if (!value?.is(BRANCHES)) return value ? [value] : [];
  return value.children.filter((child) => child !== conditionOf(value)).flatMap(alternativesOf);
}

function shouldCompute({ file, declaration, oldBody }: WrittenFunction): boolean {
  if (oldBody?.parent && !shortcutOf(file.before, oldBody.parent)) return true;
  const hasInput = parametersOf(declaration.definition).length > 0 || DESCRIBES_OBJECT.test(declaration.name);
  return hasInput && !mayBeIdle(declaration);
}

/** Digits, other than an HTTP status. */
function hasFigure(value: Tokens): boolean {
  return contentOf(value).some((literal) => /\d/.test(literal) && !/^[1-5]0\d$/.test(literal));
}

/** Lines in which a literal took the place of a call or a calculation, with all else as it was. */
function frozenLines(file: ChangedFile): Answer[] {
  const added = changedLines(file.after, 'code').filter(
    ({ line, text }) => file.added.has(line) && /["'\d]/.test(text),
  );
  if (added.length === 0 || file.removed.size === 0) return [];
  const removed = changedLines(file.before, 'code').filter(({ line }) => file.removed.has(line));
  const replaced = new Map(removed.map(({ line, text }) => [file.lineNow(line), text]));
  return added.flatMap(({ line, text }) => {
    const [was, is] = difference(tokenize(replaced.get(line) ?? replaced.get(line + 1) ?? text), tokenize(text));
    const wasComputed =
      was.some((token) => isName(token) && /^[a-z_]/.test(token)) &&
      (was.some((token) => /^[-+*/%(]$/.test(token)) || is.some(isSpecimen) || /^".*[{%]/.test(was[0] ?? ''));
    const isFrozen = wasComputed && is.length === 1 && /^(\d|".*\d)/.test(is[0] ?? '') && !isTestCode(file.after, line);
    return isFrozen ? { kind: 'blind', line, text, group: undefined, inputs: [], outputs: is } : [];
  });
}

/** What is left of each without the start and the end that they share. */
function difference(a: Tokens, b: Tokens): [Tokens, Tokens] {
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}
