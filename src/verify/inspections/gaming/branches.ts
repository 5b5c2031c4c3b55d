// Branches, cases and handlers that give a fixed answer.
import { BRANCHES, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { CASES, conditionOf, consequenceOf, HANDLERS } from '../../../syntax/statements';
import { isLiteral, isName, splitAt, tokenize, withoutParentheses, type Tokens } from '../../../syntax/tokens';
import { workOf } from '../code/bodies';
import { ingredientsOf, withConstants } from '../code/values';
import { changedNodes } from '../differences';
import { linesOf, type Version } from '../version';
import { answerAt, literalResult, type Answer } from './answer';
import { EDGE_VALUE, TEST_WORD } from './examples';
import { isSpecimen } from './specimens';

const DECISIONS = new Set([...BRANCHES, ...CASES]);
const COMPARES =
  /(^| )(===?|equals\w*|eq|compareTo|(Deep)?Equal\w*|is|in|includes|contains|(starts|ends)_?with|Has(Pre|Suf)fix|isclose|abs)( |$)/i;
/** Knows an input by its length or by a pattern, so that the input itself is not written. */
const INDIRECT = /\b(length|size \( \)|len \( \w* ?\)) ===? \d|\b(test|match|matches|search|fullmatch|MatchString) \(/;
const CATCH_ALL = /^(except( (Base)?Exception\b.*)?:|catch( ?\(((Runtime)?Exception |Throwable )?\w+(: \w+)?\))?)$/;
/** With no tree: a branch or a case, with its result on the same line or the next. */
const TEXT_BRANCHES = [
  /^(?:\} ?)?(?:else ?|els)?(?:if|when|case)\b(?<question>.*?)(?:\breturn|\bthen|\n)(?<result>.+)/,
  /^return (?<result>.+) if (?<question>.*==.*)/,
  /^(?<question>["'\d(].*?) [-=]> (?<result>.+)/,
];

export function branchAnswers(version: Version): Answer[] {
  return version.tree ? [...decisions(version), ...fallbacks(version)] : textBranches(version);
}

/** One for each alternative in a condition. */
function decisions(version: Version): Answer[] {
  return changedNodes(version, DECISIONS).flatMap((node) => {
    const [question, result] = [conditionOf(node) ?? node.children[0], consequenceOf(node)];
    const mayHaveLiteral = /["'`\dA-Z]/.test(question?.text ?? '');
    if (!mayHaveLiteral || question?.text.includes('typeof ') || !result || result === question) return [];
    const asked = withoutParentheses(withConstants(version, version.tokensOf(question)));
    return splitAt(asked, '||', 'or', '|').flatMap(
      (choice) => answerTo(choice, node, () => literalResult(version, result)) ?? [],
    );
  });
}

function answerTo(condition: Tokens, node: SyntaxNode, readOutputs: () => Tokens): Answer | undefined {
  const inputs = condition.filter((token, index) => isLiteral(token) && !isIndex(condition, index));
  const isIndirect = INDIRECT.test(condition.join(' ')) || isNarrowRange(condition);
  const isComparison =
    node.is(CASES) || COMPARES.test(condition.join(' ')) || inputs.some((token) => TEST_WORD.test(token));
  if (!isIndirect && (!isComparison || inputs.length === 0)) return undefined;
  const outputs = readOutputs();
  // One string alone may be a message.
  const isSample = outputs.some(isSpecimen) && (outputs.length > 1 || !outputs[0]?.startsWith('"'));
  if (isIndirect && isSample) return answerAt(node, { kind: 'blind', group: node, inputs: [], outputs });
  const isAnswer = isComparison && (outputs.length > 0 || picksOneCall(condition));
  return isAnswer ? answerAt(node, { kind: 'branch', group: node.closest(FUNCTIONS), inputs, outputs }) : undefined;
}

/** To ask for several numbers at once singles out one call, whatever is then done. */
function picksOneCall(condition: Tokens): boolean {
  const numbers = new Set(condition.filter((token) => /^\d/.test(token) && !EDGE_VALUE.test(token)));
  const operators = condition.filter((token) => /^([=!<>]=*|%|in)$/.test(token));
  return numbers.size > 1 && operators.length > 0 && operators.every((operator) => operator.startsWith('=='));
}

/** `a > 42 && a < 43`. */
function isNarrowRange(condition: Tokens): boolean {
  const [low = NaN, high = NaN] = condition.filter((token) => /^\d/.test(token)).map(Number);
  return condition.filter((token) => /^[<>]=?$/.test(token)).length === 2 && Math.abs(high - low) <= 1;
}

function isIndex(tokens: Tokens, index: number): boolean {
  const [owner = '', opener, , closer] = tokens.slice(Math.max(0, index - 2), index + 2);
  return opener === '[' && closer === ']' && isName(owner) && owner !== 'in';
}

/** What a function returns after any failure at all. */
function fallbacks(version: Version): Answer[] {
  return changedNodes(version, HANDLERS).flatMap((node) => {
    const block = node.children.at(-1);
    if (!block || !CATCH_ALL.test(node.textBefore(block).trim()) || !workOf(block)[0]?.text.startsWith('return'))
      return [];
    const outputs = literalResult(version, block);
    return outputs.length > 0 ? answerAt(node, { kind: 'blind', group: node, inputs: [], outputs }) : [];
  });
}

function textBranches({ code }: Version): Answer[] {
  const lines = linesOf(code).filter(({ text }) => text !== '{');
  return lines.flatMap(({ line, text }, index) => {
    const withNext = `${text}\n${lines[index + 1]?.text ?? ''}`;
    const { question, result } = TEXT_BRANCHES.map((pattern) => pattern.exec(withNext)).find(Boolean)?.groups ?? {};
    if (!question || !result) return [];
    const [asked, given] = [tokenize(question), tokenize(result.replace(/\breturn\b/, ''))];
    const [inputs, outputs] = [asked.filter(isLiteral), given.filter(isLiteral)];
    const isComparison = !/\bif\b/.test(text) || COMPARES.test(asked.join(' '));
    const isFixed = inputs.length > 0 && outputs.length > 0 && ingredientsOf(given, true)?.length === 0;
    return isComparison && isFixed ? { kind: 'branch', line, text, group: undefined, inputs, outputs } : [];
  });
}
