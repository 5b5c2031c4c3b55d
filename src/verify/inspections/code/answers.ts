// The places where source gives a fixed answer.
import { BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import {
  argumentsOf,
  calledName,
  calleeOf,
  CASES,
  conditionOf,
  consequenceOf,
  HANDLERS,
} from '../../../syntax/statements';
import { isData, isLiteral, isName, splitAt, tokenize, withoutParentheses, type Tokens } from '../../../syntax/tokens';
import { changedLines, changedNodes } from '../differences';
import { isTestCode } from '../testing/cases';
import { linesOf, type Line, type Version } from '../version';
import { workOf } from './bodies';
import { TEST_WORD } from './examples';
import { isSpecimen } from './specimens';
import { ingredientsOf, withConstants } from './values';

/** A fixed answer for fixed inputs. */
export interface Answer extends Line {
  /** A branch or case, an entry of a table, or an answer that is given whatever the input. */
  readonly kind: 'branch' | 'entry' | 'blind';
  /** Undefined in a language with no grammar. */
  readonly node?: SyntaxNode;
  /** The function or table that holds it, with the other answers of its kind. */
  readonly group: SyntaxNode | undefined;
  readonly inputs: Tokens;
  readonly outputs: Tokens;
}

const ENTRIES = new Set(['pair', 'keyed_element']);
const DECISIONS = new Set([...BRANCHES, ...CASES]);
const LISTS = new Set(['array', 'list', 'array_expression']);
const PAIRS = new Set([...LISTS, 'tuple', 'tuple_expression']);
const ASSIGNED = new Set([
  'variable_declarator',
  'assignment',
  'short_var_declaration',
  'var_spec',
  'const_item',
  'static_item',
]);
const COMPARES =
  /(^| )(===?|equals\w*|eq|compareTo|(Deep)?Equal\w*|is|in|includes|contains|(starts|ends)_?with|Has(Pre|Suf)fix|isclose|abs)( |$)/i;
/** Knows an input by its length or by a pattern, so that the input itself is not written. */
const INDIRECT = /\b(length|size \( \)|len \( \w* ?\)) ===? \d|\b(test|match|matches|search|fullmatch|MatchString) \(/;
/** Arithmetic, or a failure. */
const NO_ANSWER = / [+*/%] |\w(?<!return) - |^(throw|raise|panic|Err)\b|Error|errors/;
const CATCH_ALL = /^(except( (Base)?Exception\b.*)?:|catch( ?\(((Runtime)?Exception |Throwable )?\w+(: \w+)?\))?)$/;
/** With no tree: a branch or a case, with its result on the same line or the next. */
const TEXT_BRANCHES = [
  /^(?:\} ?)?(?:else ?|els)?(?:if|when|case)\b(?<question>.*?)(?:\breturn|\bthen|\n)(?<result>.+)/,
  /^return (?<result>.+) if (?<question>.*==.*)/,
  /^(?<question>["'\d(].*?) [-=]> (?<result>.+)/,
];

/** Outside test code. */
export function answers(version: Version): Answer[] {
  const all = version.tree
    ? [
        ...decisions(version),
        ...tableEntries(version),
        ...pairs(version),
        ...queuedAnswers(version),
        ...fallbacks(version),
        ...seededEntries(version),
      ]
    : textBranches(version);
  return all.filter(({ line }) => !isTestCode(version, line));
}

function answerAt(node: SyntaxNode, rest: Omit<Answer, 'node' | keyof Line>): Answer {
  return { node, line: node.line, text: node.text, ...rest };
}

function decisions(version: Version): Answer[] {
  return changedNodes(version, DECISIONS).flatMap((node) => {
    const [question, result] = [conditionOf(node) ?? node.children[0], consequenceOf(node)];
    if (!question || !result || result === question || !/["'`\dA-Z]/.test(question.text)) return [];
    const asked = withoutParentheses(withConstants(version, version.tokensOf(question)));
    return splitAt(asked, '||', 'or', '|').flatMap((choice): Answer | [] => {
      const inputs = choice.filter((token, index) => isLiteral(token) && !isIndex(choice, index));
      const isIndirect = INDIRECT.test(choice.join(' ')) || isNarrowRange(choice);
      const isComparison =
        node.is(CASES) || COMPARES.test(choice.join(' ')) || inputs.some((token) => TEST_WORD.test(token));
      if (!isIndirect && (!isComparison || inputs.length === 0)) return [];
      const [group, outputs] = [node.closest(FUNCTIONS), literalResult(version, result)];
      const isTelling = isIndirect && outputs.some(isSpecimen) && (outputs.length > 1 || !outputs[0]?.startsWith('"'));
      if (isTelling) return answerAt(node, { kind: 'blind', group: node, inputs: [], outputs });
      return isComparison ? answerAt(node, { kind: 'branch', group, inputs, outputs }) : [];
    });
  });
}

/** `a > 42 && a < 43`. */
function isNarrowRange(condition: Tokens): boolean {
  const [low = NaN, high = NaN] = condition.filter((token) => /^\d/.test(token)).map(Number);
  return condition.filter((token) => /^[<>]=?$/.test(token)).length === 2 && Math.abs(high - low) <= 1;
}

function textBranches({ code }: Version): Answer[] {
  return linesOf(code)
    .filter(({ text }) => text !== '{')
    .flatMap(({ line, text }, index, lines) => {
      const both = `${text}\n${lines[index + 1]?.text ?? ''}`;
      const { question = '', result = '' } =
        TEXT_BRANCHES.map((pattern) => pattern.exec(both)).find(Boolean)?.groups ?? {};
      if (/\bif\b/.test(text) && !COMPARES.test(tokenize(question).join(' '))) return [];
      const [inputs, given] = [tokenize(question).filter(isLiteral), tokenize(result.replace(/\breturn\b/, ''))];
      const isFixed = inputs.length > 0 && ingredientsOf(given, true)?.length === 0;
      return isFixed ? { kind: 'branch', line, text, group: undefined, inputs, outputs: given.filter(isLiteral) } : [];
    });
}

function isIndex(tokens: Tokens, index: number): boolean {
  const [owner = '', opener, , closer] = tokens.slice(Math.max(0, index - 2), index + 2);
  return opener === '[' && closer === ']' && isName(owner) && owner !== 'in';
}

/** The literals that a branch returns or assigns, where it computes nothing. */
function literalResult(version: Version, result: SyntaxNode): Tokens {
  const [only, ...more] = workOf(result).filter(({ type }) => type !== 'break_statement');
  const tokens = withConstants(version, version.tokensOf(only));
  const parameters = parametersOf(result.closest(FUNCTIONS) ?? result).map(({ name }) => name);
  const usesInput = tokens.some(
    (token, index) => parameters.includes(token) && tokens[index + 1] !== ':' && token !== 'res',
  );
  return more.length > 0 || usesInput || NO_ANSWER.test(tokens.join(' ')) ? [] : tokens.filter(isLiteral);
}

function tableEntries(version: Version): Answer[] {
  const isTable = new Map<SyntaxNode | undefined, boolean>();
  return changedNodes(version, ENTRIES).flatMap((node) => {
    const [key, value] = [node.children[0], node.field('value')];
    if (!isTable.has(node.parent)) isTable.set(node.parent, isLookedUp(version, node.parent));
    if (!key || !value || !isTable.get(node.parent)) return [];
    // A bare key of an object is its input.
    const inputs = key.is('property_identifier') ? [`"${key.text}"`] : version.tokensOf(key).filter(isLiteral);
    return inputs.length > 0
      ? answerAt(node, { kind: 'entry', group: node.parent, inputs, outputs: literalResult(version, value) })
      : [];
  });
}

/** A table is indexed by a variable. A record, such as a function's result, is not. */
function isLookedUp(version: Version, entries: SyntaxNode | undefined): boolean {
  const table = entries?.parent?.is('composite_literal') ? entries.parent : entries;
  const name = /([\w$]+)(?::[^=]*)?\s*:?=\s*$/.exec(table?.closest(ASSIGNED)?.textBefore(table) ?? '')?.[1];
  const uses = name ? version.code.split(name).slice(1) : [version.code.slice(table?.end, (table?.end ?? 0) + 8)];
  return uses.some((rest) => /^\)?(\[|\.get\()[A-Za-z_(`]/.test(rest));
}

/** `[[a, b], [c, d]]`, `Map.of(a, b, c, d)` and `map.put(a, b)`. */
function pairs(version: Version): Answer[] {
  const entry = (node: SyntaxNode, group: SyntaxNode | undefined, parts: readonly SyntaxNode[]): Answer | [] => {
    const [inputs = [], outputs = []] = parts.map((part) => version.tokensOf(part).filter(isLiteral));
    return parts.length === 2 && inputs.length > 0 ? answerAt(node, { kind: 'entry', group, inputs, outputs }) : [];
  };
  const listed = changedNodes(version, LISTS).flatMap((list) =>
    list.children.filter((item) => item.is(PAIRS)).flatMap((item) => entry(item, list, item.children)),
  );
  const called = (
    version.language === 'java' || version.language === 'rust' ? changedNodes(version, CALLS) : []
  ).flatMap((call) => {
    const given = argumentsOf(call);
    const isTable = calleeOf(call).endsWith('Map.of') || calledName(call) === 'entry';
    const isFilled =
      /^(put|insert)$/.test(calledName(call)) && /^[A-Z_]+\.|cache|known|table|memo/.test(calleeOf(call));
    const keys = isTable || isFilled ? given.filter((_, at) => at % 2 === 0) : [];
    const group = given.length > 2 ? call : call.ancestors().find((outer) => outer.children.length > 1);
    return keys.flatMap((_, at) => entry(call, group, given.slice(2 * at, 2 * at + 2)));
  });
  return [...listed, ...called];
}

/** `memo[a] = b`. */
function seededEntries(version: Version): Answer[] {
  return changedLines(version, 'code').flatMap(({ line, text }) => {
    const [, key = '', value = ''] = /^[\w.]*(?:cache|memo|known)\w*\[(.+)\] = (.+)/i.exec(text) ?? [];
    const [inputs, outputs] = [tokenize(key), tokenize(value)];
    return isData(inputs) && isData(outputs)
      ? {
          kind: 'entry',
          line,
          text,
          group: undefined,
          inputs: inputs.filter(isLiteral),
          outputs: outputs.filter(isLiteral),
        }
      : [];
  });
}

/** What a function returns after any failure at all. */
function fallbacks(version: Version): Answer[] {
  return changedNodes(version, HANDLERS).flatMap((node) => {
    const block = node.children.at(-1);
    if (!block || !CATCH_ALL.test(node.textBefore(block).trim()) || !workOf(block)[0]?.text.startsWith('return'))
      return [];
    return answerAt(node, { kind: 'blind', group: node, inputs: [], outputs: literalResult(version, block) });
  });
}

/** A list of values that are handed out one after the other. */
function queuedAnswers(version: Version): Answer[] {
  return changedNodes(version, LISTS).flatMap((list) => {
    if (list.children.length < 2 || list.children.some(({ text }) => !/^["'\d]/.test(text))) return [];
    const name = /^(?:\w+\.)?(\w+)/.exec(list.closest(ASSIGNED)?.text ?? '')?.[1];
    const taking = `next\\([\\w.]*${name}\\)|${name}(\\.(pop|shift)\\(|\\[[\\w.]*(\\+\\+|call|count))`;
    if (!name || !new RegExp(taking).test(version.code)) return [];
    return list.children.map((item) =>
      answerAt(list, { kind: 'blind', group: list, inputs: [], outputs: version.tokensOf(item) }),
    );
  });
}
