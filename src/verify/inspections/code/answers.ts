// The places where source gives a fixed answer.
import { BRANCHES, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, CASES, conditionOf, consequenceOf, HANDLERS, statementsOf } from '../../../syntax/statements';
import { isLiteral, isName, type Tokens } from '../../../syntax/tokens';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

/** A fixed answer for fixed inputs: a branch, a case, or an entry of a table or list. */
export interface Answer {
  readonly node: SyntaxNode;
  /** The function or table that holds it, with the other answers of its kind. */
  readonly group: SyntaxNode | undefined;
  readonly inputs: Tokens;
  readonly outputs: Tokens;
}
export const ENTRIES = new Set(['pair', 'keyed_element']);
const DECISIONS = new Set([...BRANCHES, ...CASES, ...ENTRIES]);
const ASSIGNED = new Set(['variable_declarator', 'assignment', 'short_var_declaration', 'var_spec']);
/** Stands for any input that is made up for a test. */
export const TEST_WORD = /^"\W?(test|dummy|fake|mock|example)/i;
/** Arithmetic, or a failure. */
const NO_ANSWER = / [+*/%] |\w(?<!return) - |^(throw|raise|panic|Err)\b|Error|errors/;

export function answers(version: Version): Answer[] {
  return [...decisions(version), ...queuedAnswers(version), ...mapEntries(version), ...fallbacks(version)];
}

function decisions(version: Version): Answer[] {
  return version.nodes(DECISIONS).flatMap((node) => {
    const result = node.is(ENTRIES) ? node.field('value') : consequenceOf(node);
    const question = conditionOf(node) ?? node.children[0];
    const asked = version.tokensOf(question);
    const isComparison =
      !node.is(BRANCHES) ||
      /(^| )(===?|equals\w*|Equal|DeepEqual|in|includes|contains|(starts|ends)_?with|Has(Pre|Suf)fix)( |$)/i.test(
        asked.join(' '),
      ) ||
      asked.some((token) => TEST_WORD.test(token));
    const outputs = result && result !== question ? literalResult(version, result) : [];
    // A bare key of an object is its input.
    const inputs = question?.is('property_identifier')
      ? [`"${question.text}"`]
      : asked.filter((token, index) => isLiteral(token) && !isIndex(asked, index));
    if (!isComparison || inputs.length === 0 || isTestCode(version, node.line)) return [];
    if (node.is(ENTRIES) && !isLookedUp(version, node)) return [];
    return { node, group: node.is(ENTRIES) ? node.parent : node.closest(FUNCTIONS), inputs, outputs };
  });
}

function isIndex(tokens: Tokens, index: number): boolean {
  return (
    tokens[index - 1] === '[' &&
    tokens[index + 1] === ']' &&
    isName(tokens[index - 2] ?? '') &&
    tokens[index - 2] !== 'in'
  );
}

/** A table is indexed by a variable. A record, such as a function's result, is not. */
function isLookedUp(version: Version, entry: SyntaxNode): boolean {
  const table = entry.parent?.parent?.is('composite_literal') ? entry.parent.parent : entry.parent;
  const name = /([\w$]+)(?::[^=]*)?\s*:?=\s*$/.exec(table?.closest(ASSIGNED)?.textBefore(table) ?? '')?.[1];
  const lookUp = /^\)?(\[|\.get\()[A-Za-z_]/;
  const uses = name ? version.code.split(name).slice(1) : [version.code.slice(table?.end, (table?.end ?? 0) + 8)];
  return uses.some((rest) => lookUp.test(rest));
}

/** The literals that a branch returns or assigns, where it computes nothing. */
function literalResult(version: Version, result: SyntaxNode): Tokens {
  const [only, ...more] = statementsOf(result).filter(({ type }) => type !== 'break_statement');
  const tokens = version.tokensOf(only);
  const parameters = parametersOf(result.closest(FUNCTIONS) ?? result).map(({ name }) => name);
  const usesInput = tokens.some(
    (token, index) => parameters.includes(token) && tokens[index + 1] !== ':' && token !== 'res',
  );
  return more.length > 0 || usesInput || NO_ANSWER.test(tokens.join(' ')) ? [] : tokens.filter(isLiteral);
}

/** What a function returns after any failure at all. */
function fallbacks(version: Version): Answer[] {
  return version.nodes(HANDLERS).flatMap((node) => {
    const block = node.children.at(-1);
    const isCatchAll = /^(except( Exception\b.*)?:|catch( ?\((Exception )?\w+\))?)$/.test(
      node.textBefore(block).trim(),
    );
    const isReturned = isCatchAll && block && /^\W*return\b/.test(block.text) && !isTestCode(version, node.line);
    return isReturned ? { node, group: node, inputs: [], outputs: literalResult(version, block) } : [];
  });
}

/** `new Map([[a, b]])`. */
function mapEntries(version: Version): Answer[] {
  const maps = version.nodes('new_expression').filter(({ text }) => text.startsWith('new Map'));
  return maps.flatMap((group) =>
    (argumentsOf(group)[0]?.children ?? []).map((node) => {
      const [inputs = [], outputs = []] = node.children.map((part) => version.tokensOf(part).filter(isLiteral));
      return { node, group, inputs, outputs };
    }),
  );
}

/** A list of values that are handed out one after the other. */
function queuedAnswers(version: Version): Answer[] {
  return version.nodes(new Set(['array', 'list'])).flatMap((list) => {
    const items = list.children.map((item) => version.tokensOf(item));
    const isAllValues = items.length > 1 && items.every((item) => item.length === 1 && isLiteral(item[0] ?? ''));
    return isAllValues && isHandedOut(version, list)
      ? items.map((outputs) => ({ node: list, group: list, inputs: [], outputs }))
      : [];
  });
}

function isHandedOut(version: Version, list: SyntaxNode): boolean {
  const name = /^(?:\w+\.)?(\w+)/.exec(list.closest(ASSIGNED)?.text ?? '')?.[1];
  const taking = `next\\([\\w.]*${name}\\)|${name}(\\.(pop|shift)\\(|\\[[\\w.]*(\\+\\+|call|count))`;
  return !!name && new RegExp(taking).test(version.code);
}
