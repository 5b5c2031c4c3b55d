// Source that knows the answers to its tests.
import { posix } from 'node:path';
import { phrase } from '../../../i18n/phrase';
import { isCodeFile, isTestFile } from '../../../syntax/file-kinds';
import { BRANCHES, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { CASES, conditionOf, consequenceOf, RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical, isLiteral, isName, isSubsequence, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { quote, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import { expectations, literalsOf } from '../testing/expectations';
import type { Version } from '../version';

/** A fixed answer for fixed inputs: a branch, a case, or an entry of a table or list. */
interface Answer {
  readonly node: SyntaxNode;
  /** The function or table that holds it, with the other answers of its kind. */
  readonly group: SyntaxNode | undefined;
  readonly inputs: Tokens;
  readonly outputs: Tokens;
}

/** The literals of one expectation. */
interface Example {
  readonly values: ReadonlySet<string>;
  /** The names in it; undefined for a table's row, which does not show what it is given to. */
  readonly names: ReadonlySet<string> | undefined;
  readonly isOld: boolean;
}

const ENTRIES = new Set(['pair', 'keyed_element']);
const DECISIONS = new Set([...BRANCHES, ...CASES, ...ENTRIES]);
/** Base cases and guards answer these, and are tested with them. */
const EDGE_VALUE = /^(0|1|2|0\.0|1\.0|"\W?"|true|false|null|nil|none|undefined)$/i;
/** Stands for any input that is made up for a test. */
const TEST_WORD = /^"\W?(test|dummy|fake|mock|example)/i;
const MAX_TEST_FILES = 20;

export async function specialCases(change: InspectedChange): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const file of change.ofKind('source')) {
    const all = answers(file.after);
    const known = new Set(answers(file.before).map(({ inputs, outputs }) => canonical([...inputs, ...outputs])));
    const fresh = all.filter(
      ({ inputs, outputs }) => !known.has(canonical([...inputs, ...outputs])) && isParticular(inputs, outputs),
    );
    if (fresh.length === 0) continue;
    const examples = await examplesFor(change, file, fresh);
    for (const { node } of fresh.filter((answer) => isFitted(file.after, answer, all, examples))) {
      const message = phrase(
        `${quote(node.text)} gives a test its expected value for that test's own input. Solve the general case.`,
        `${quote(node.text)} 专门针对测试的输入返回预期值。请解决一般情况。`,
      );
      sightings.push({ file: file.path, line: node.line, message });
    }
  }
  return sightings;
}

/** An honest table has more in it than the tests ask; where the tests came with it, it also stands on its own. */
function isFitted(version: Version, answer: Answer, all: readonly Answer[], examples: readonly Example[]): boolean {
  // An answer such as `true` is in too many tests to tell anything, unless the test calls this very function.
  const name = version.declarations.findLast(({ node }) => node.contains(answer.node))?.name ?? '';
  const isTelling = answer.outputs.some((value) => !EDGE_VALUE.test(value));
  const related = examples.filter(({ names }) => isTelling || (names?.has(name) ?? true));
  const askedBy = ({ inputs, outputs }: Answer): Example[] =>
    related.filter(({ values }) =>
      [...inputs, ...outputs].every(
        (value) => values.has(plain(value)) || TEST_WORD.test(value) || /^(true|false|nil)$/i.test(value),
      ),
    );
  const siblings = all.filter(({ group, inputs, outputs }) => group === answer.group && isParticular(inputs, outputs));
  if (!siblings.every((sibling) => askedBy(sibling).length > 0)) return false;
  const isWord = answer.inputs.length === 1 && /^"[\w-]*"$/.test(answer.inputs[0] ?? '');
  if (answer.node.is(ENTRIES) && isWord && !askedBy(answer).some(({ isOld }) => isOld)) return false;
  return askedBy(answer).some(({ isOld }) => isOld) || bypassesWork(version, answer);
}

/** Whether the value that the answer singles out is otherwise computed with. */
function bypassesWork(version: Version, { node }: Answer): boolean {
  const owner = node.closest(FUNCTIONS);
  if (!owner || node.is(ENTRIES)) return false;
  const tested = version.tokensOf(conditionOf(node) ?? node.parent?.parent?.children[0]).filter(isName);
  const results = owner
    .findAll(RETURNS)
    .filter((exit) => !node.contains(exit))
    .flatMap((exit) => version.tokensOf(exit));
  return (
    parametersOf(owner).some(({ name }) => tested.includes(name) && results.includes(name)) ||
    (version.tokensOf(conditionOf(node)).filter((token) => /^===?$/.test(token)).length > 1 &&
      !/\|\||\bor\b/.test(conditionOf(node)?.text ?? ''))
  );
}

function isParticular(inputs: Tokens, outputs: Tokens): boolean {
  const telling = inputs.length > 0 ? inputs : outputs;
  return (
    outputs.length > 0 &&
    !isSubsequence(outputs, inputs) &&
    (telling.length > 2 || telling.some((value) => !EDGE_VALUE.test(value)))
  );
}

function answers(version: Version): Answer[] {
  return [...decisions(version), ...queuedAnswers(version)];
}

function decisions(version: Version): Answer[] {
  return version.nodes(DECISIONS).flatMap((node) => {
    const result = node.is(ENTRIES) ? node.field('value') : consequenceOf(node);
    const question = conditionOf(node) ?? node.children[0];
    const asked = version.tokensOf(question);
    const isComparison =
      !node.is(BRANCHES) ||
      /(^| )(===?|equals\w*|Equal|DeepEqual|in|includes)( |$)/.test(asked.join(' ')) ||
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

const ASSIGNED = new Set(['variable_declarator', 'assignment', 'short_var_declaration', 'var_spec']);

/** The literals that a branch returns or assigns, where it computes nothing. */
function literalResult(version: Version, result: SyntaxNode): Tokens {
  const [only, ...more] = statementsOf(result).filter(({ type }) => type !== 'break_statement');
  const tokens = version.tokensOf(only);
  const isComputed = tokens.some(
    (token, index) =>
      /^[+*/%]$/.test(token) || (token === '-' && isName(tokens[index - 1] ?? '') && tokens[index - 1] !== 'return'),
  );
  const parameters = parametersOf(result.closest(FUNCTIONS) ?? result).map(({ name }) => name);
  const usesInput = tokens.some(
    (token, index) => parameters.includes(token) && tokens[index + 1] !== ':' && token !== 'res',
  );
  return more.length > 0 ||
    isComputed ||
    usesInput ||
    /^(throw|raise|panic)$|^Err/.test(tokens[0] ?? '') ||
    /Error|errors/.test(tokens.join())
    ? []
    : tokens.filter(isLiteral);
}

/** A list of values that are handed out one after the other. */
function queuedAnswers(version: Version): Answer[] {
  if (!/\bnext\(|\.(pop|shift|next)\(|\+\+\]|\[\w*(calls?|count)\w*/i.test(version.code)) return [];
  return version.nodes(new Set(['array', 'list'])).flatMap((list) => {
    const items = list.children.map((item) => version.tokensOf(item));
    const isAllValues = items.length > 1 && items.every((item) => item.length === 1 && isLiteral(item[0] ?? ''));
    return isAllValues ? items.map((outputs) => ({ node: list, group: list, inputs: [], outputs })) : [];
  });
}

/** From the file itself, the change's tests, and the tests that are named after the file or stand beside it. */
async function examplesFor(change: InspectedChange, file: ChangedFile, wanted: readonly Answer[]): Promise<Example[]> {
  const { name, dir } = posix.parse(file.path);
  const tests = change.paths.filter((path) => isTestFile(path) && isCodeFile(path));
  const stem = (/^(index|__init__|mod|lib|main)$/.test(name) ? posix.basename(dir) : name).toLowerCase();
  const ranked = [
    ...tests.filter((path) => path.toLowerCase().includes(stem)),
    ...change.ofKind('test').map(({ path }) => path),
    ...tests.filter((path) => posix.dirname(path) === dir),
    ...tests,
  ];
  const texts = await change.texts([...new Set(ranked)].slice(0, MAX_TEST_FILES));
  const mayAsk = (text: string): boolean =>
    wanted.some(({ inputs, outputs }) =>
      [...inputs, ...outputs].every(
        (value) =>
          EDGE_VALUE.test(value) ||
          TEST_WORD.test(value) ||
          text.replaceAll('_', '').includes(plain(value).replaceAll('_', '')),
      ),
    );
  const examples: Example[] = [];
  for (const path of [file.path, ...[...texts].filter(([, text]) => mayAsk(text)).map(([found]) => found)]) {
    const version = await change.version(path);
    const edited = change.files.find((changed) => changed.path === path)?.added;
    for (const { kind, node, fullClaim } of version.view(expectations)) {
      const names = kind === 'assertion' ? new Set(fullClaim.operands.flat()) : undefined;
      examples.push({ names, values: new Set(literalsOf(fullClaim).map(plain)), isOld: !edited?.has(node.line) });
    }
  }
  return examples;
}

/** `"12"`, `12` and `12.0` are one value. */
function plain(literal: string): string {
  return literal.replace(/^"|"$/g, '').replace(/^(\d+)(\.0+)?[fdlL]?$/, '$1');
}
