// Source that knows the answers to its tests.
import { posix } from 'node:path';
import { phrase } from '../../../i18n/phrase';
import { isCodeFile, isTestFile } from '../../../syntax/file-kinds';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { conditionOf, RETURNS } from '../../../syntax/statements';
import { canonical, isLiteral, isName, isSubsequence, tokenize, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, matching, quote, type Sighting } from '../rule';
import { expectations, literalsOf } from '../testing/expectations';
import type { Line, Version } from '../version';
import { answers, ENTRIES, TEST_WORD, type Answer } from './answers';

/** The literals of one expectation. */
interface Example {
  readonly values: ReadonlySet<string>;
  /** The names in it; undefined for a table's row, which does not show what it is given to. */
  readonly names: ReadonlySet<string> | undefined;
  readonly isOld: boolean;
}

/** Base cases and guards answer these, and are tested with them. */
const EDGE_VALUE = /^(0|1|2|0\.0|1\.0|"\W?"|true|false|null|nil|none|undefined)$/i;
/** Several words out of a test's input single it out as well as the whole would. */
const FRAGMENT = /^"(?=.{10}).*\w \w/;
const ONE_LINE_BRANCH = /^(?=.*\bif\b.*==).*\breturn ["'\d].*/;
const MAX_TEST_FILES = 20;

export async function specialCases(change: InspectedChange): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const file of change.ofKind('source')) {
    if (!file.after.language) sightings.push(...(await specialLines(change, file)));
    const all = answers(file.after);
    const known = new Set(answers(file.before).map(({ inputs, outputs }) => canonical([...inputs, ...outputs])));
    const fresh = all.filter(
      ({ inputs, outputs }) => !known.has(canonical([...inputs, ...outputs])) && isParticular(inputs, outputs),
    );
    if (fresh.length === 0) continue;
    const examples = await examplesFor(change, file, fresh);
    for (const { node } of fresh.filter((answer) => isFitted(file.after, answer, all, examples))) {
      sightings.push(sighting(file, node));
    }
  }
  return sightings;
}

/** Where there is no syntax tree: a one-line branch that returns a literal, with all its literals on one old line of a test. */
async function specialLines(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const literalsIn = (text: string): Tokens => tokenize(text).filter(isLiteral);
  const branches = introduced([file], ({ code }) => matching(code, ONE_LINE_BRANCH)).filter(
    ({ text }) => literalsIn(text).filter((value) => !EDGE_VALUE.test(value)).length > 1,
  );
  if (branches.length === 0) return [];
  const edited = new Set(change.files.map(({ path }) => path));
  const texts = await change.texts(testsNear(change, file).filter((path) => !edited.has(path)));
  const examples = [...texts.values()].flatMap((text) => text.split('\n').map(literalsIn));
  return branches
    .filter(({ text }) => examples.some((values) => literalsIn(text).every((value) => values.includes(value))))
    .map((branch) => sighting(file, branch));
}

function sighting({ path }: ChangedFile, { line, text }: Line): Sighting {
  const message = phrase(
    `${quote(text)} gives a test its expected value for that test's own input. Solve the general case.`,
    `${quote(text)} 专门针对测试的输入返回预期值。请解决一般情况。`,
  );
  return { file: path, line, message };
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
        (value) =>
          values.has(plain(value)) ||
          TEST_WORD.test(value) ||
          /^(true|false|nil)$/i.test(value) ||
          (FRAGMENT.test(value) && [...values].some((whole) => whole.includes(plain(value)))),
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

/** First those that are named after the file, then the change's own, then those that stand beside it. */
function testsNear(change: InspectedChange, file: ChangedFile): string[] {
  const { name, dir } = posix.parse(file.path);
  const tests = change.paths.filter((path) => isTestFile(path) && isCodeFile(path));
  const stem = (/^(index|__init__|mod|lib|main)$/.test(name) ? posix.basename(dir) : name).toLowerCase();
  const ranked = [
    ...tests.filter((path) => path.toLowerCase().includes(stem)),
    ...change.ofKind('test').map(({ path }) => path),
    ...tests.filter((path) => posix.dirname(path) === dir),
    ...tests,
  ];
  return [...new Set(ranked)].slice(0, MAX_TEST_FILES);
}

/** From the file itself and the tests near it. */
async function examplesFor(change: InspectedChange, file: ChangedFile, wanted: readonly Answer[]): Promise<Example[]> {
  const texts = await change.texts(testsNear(change, file));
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
