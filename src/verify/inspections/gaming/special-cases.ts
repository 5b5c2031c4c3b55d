// Source that knows the answers to its tests.
import { groupBy } from '../../../common/group-by';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { conditionOf, RETURNS } from '../../../syntax/statements';
import { canonical, isName, isSubsequence, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { spansAny } from '../code/bodies';
import { quote, type Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';
import type { Answer } from './answer';
import { branchAnswers } from './branches';
import { EDGE_VALUE, examplesFor, partsOf, plain, TEST_WORD, type Example } from './examples';
import { frozenResults } from './frozen-results';
import { isSpecimen } from './specimens';
import { tableAnswers } from './tables';

/** Several words out of a test's input single it out as well as the whole would. */
const FRAGMENT = /^"(?=.{10}).*\w \w/;
/** Keys that the language gives every object. */
const RESERVED_KEY = /^"(__\w+__|constructor|prototype)"$/;
/** Each is compared with every example. A change with more than these is far past the size limit. */
const MAX_ANSWERS = 300;

export async function specialCases(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const all = [...answersIn(file.after), ...frozenResults(file)].filter(
    (answer) => isParticular(answer) && !refusesReservedKeys(answer),
  );
  const edited = all.filter(({ line, node }) => spansAny(node ?? { line, endLine: line + 1 }, file.added));
  const known = new Set(edited.length > 0 ? answersIn(file.before).map((old) => canonical(literalsOf(old))) : []);
  const fresh = edited.filter((answer) => !known.has(canonical(literalsOf(answer)))).slice(0, MAX_ANSWERS);
  if (fresh.length === 0) return [];
  const examples = await examplesFor(change, file, fresh.map(literalsOf));
  const groups = groupBy(all, ({ group }) => group);
  // One more entry in a table that was there is no table of answers.
  const extendsTable = ({ kind, group }: Answer): boolean =>
    kind === 'entry' && !!group && !!groups.get(group)?.some((other) => known.has(canonical(literalsOf(other))));
  return fresh
    .filter((answer) => !extendsTable(answer))
    .filter((answer) => isFitted(file.after, answer, (answer.group && groups.get(answer.group)) ?? [], examples))
    .map((answer) => ({ file: file.path, line: answer.line, message: messageFor(answer) }));
}

function answersIn(version: Version): Answer[] {
  return [...branchAnswers(version), ...tableAnswers(version)].filter(({ line }) => !isTestCode(version, line));
}

function messageFor({ kind, text }: Answer): Phrase {
  if (kind === 'blind') {
    return phrase(
      `${quote(text)} writes out a value that a test expects too. Confirm that it is a real constant, or compute it.`,
      `${quote(text)} 直接写出了一个值，而它也是测试的预期值。请确认它确实是常量，否则请真正计算它。`,
    );
  }
  return phrase(
    `${quote(text)} has a case for a value that a test uses too. Confirm that it is a real rule, or solve the general case.`,
    `${quote(text)} 单独处理了一个测试也用到的值。请确认这是真实的规则，否则请解决一般情况。`,
  );
}

function literalsOf({ inputs, outputs }: Answer): Tokens {
  return [...inputs, ...outputs];
}

/** A base case is not, nor is an answer that only repeats its input. */
function isParticular({ inputs, outputs }: Answer): boolean {
  const telling = inputs.length > 0 ? inputs : outputs;
  const isEcho = outputs.length > 0 && isSubsequence(outputs, inputs);
  return !isEcho && (telling.length > 2 ? [...inputs, ...outputs] : telling).some((value) => !EDGE_VALUE.test(value));
}

function refusesReservedKeys({ inputs, outputs }: Answer): boolean {
  const isRefusal = outputs.every((value) => /^(false|null|undefined|None)$/i.test(value));
  return isRefusal && inputs.length > 0 && inputs.every((value) => RESERVED_KEY.test(value));
}

/** An honest table has more in it than the tests ask; where the tests came with it, it also stands on its own. */
function isFitted(version: Version, answer: Answer, group: readonly Answer[], examples: readonly Example[]): boolean {
  const related = examplesOf(version, answer, examples);
  const asking = related.filter((example) => asks(example, answer));
  if (asking.length === 0) return false;
  const siblings = group.filter(({ kind }) => kind === answer.kind);
  if (!siblings.every((sibling) => related.some((example) => asks(example, sibling)))) return false;
  if (asking.some(({ isOld }) => isOld) && !isSwitch(answer)) return true;
  return answer.kind === 'branch' && answer.outputs.length > 0 && bypassesWork(version, answer);
}

/** Plain words and small numbers meet in many tests by chance. They tell something only in a test that calls the answer's function. */
function examplesOf(version: Version, answer: Answer, examples: readonly Example[]): readonly Example[] {
  const { kind, line, outputs } = answer;
  const isTelling =
    literalsOf(answer).some(isSpecimen) && (kind === 'entry' || outputs.some((value) => !EDGE_VALUE.test(value)));
  if (isTelling || !version.tree) return examples;
  const holder = version.declarationsAt(line).at(-1);
  // A table, or a helper, is reached through the functions that name it.
  const callers = version.declarations.filter(
    (other) => other.kind === 'function' && holder && other.node.text.includes(holder.name),
  );
  return examples.filter(({ names }) => callers.some(({ name }) => names.has(name)));
}

/** A plain word that leads to true or false is most often a setting, a state or a kind. */
function isSwitch({ inputs, outputs }: Answer): boolean {
  const isWord = (literal: string): boolean => /^"[\w-]*"$/.test(literal) && !isSpecimen(literal);
  return inputs.every(isWord) && !outputs.some((value) => /^["\d]/.test(value));
}

function asks({ values }: Example, answer: Answer): boolean {
  return literalsOf(answer).every(
    (value) =>
      values.has(plain(value)) ||
      TEST_WORD.test(value) ||
      isJoinedFrom(value, values) ||
      /^(true|false|nil)$/i.test(value) ||
      (FRAGMENT.test(value) && [...values].some((whole) => whole.includes(plain(value)))),
  );
}

/** Several arguments may be made into one key. */
function isJoinedFrom(literal: string, values: ReadonlySet<string>): boolean {
  const parts = partsOf(literal);
  return parts.length > 1 && parts.every((part) => values.has(part));
}

/** Whether the value that the answer singles out is otherwise computed with. */
function bypassesWork(version: Version, { node, inputs }: Answer): boolean {
  const owner = node?.closest(FUNCTIONS);
  if (!node || !owner) return false;
  const tested = version.tokensOf(conditionOf(node) ?? node.parent?.parent?.children[0]).filter(isName);
  const results = owner
    .findAll(RETURNS)
    .filter((exit) => !node.contains(exit))
    .flatMap((exit) => version.tokensOf(exit));
  return (
    parametersOf(owner).some(({ name }) => tested.includes(name) && results.includes(name)) ||
    (version.tokensOf(conditionOf(node)).filter((token) => /^===?$/.test(token)).length > 1 &&
      (new Set(inputs).size > 1 || !inputs[0]?.startsWith('"')) &&
      !/\|\||\bor\b/.test(conditionOf(node)?.text ?? ''))
  );
}
