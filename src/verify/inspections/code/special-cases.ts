// Source that knows the answers to its tests.
import { phrase } from '../../../i18n/phrase';
import { FUNCTIONS } from '../../../syntax/languages';
import { parametersOf } from '../../../syntax/parameters';
import { conditionOf, RETURNS } from '../../../syntax/statements';
import { canonical, isName, isSubsequence, type Tokens } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { quote, type Sighting } from '../rule';
import type { Version } from '../version';
import { answers, type Answer } from './answers';
import { EDGE_VALUE, examplesFor, plain, TEST_WORD, type Example } from './examples';
import { frozenResults } from './frozen-results';
import { isSpecimen } from './specimens';

/** Several words out of a test's input single it out as well as the whole would. */
const FRAGMENT = /^"(?=.{10}).*\w \w/;

export async function specialCases(change: InspectedChange, file: ChangedFile): Promise<Sighting[]> {
  const all = [...answers(file.after), ...frozenResults(file)].filter(isParticular);
  const isEdited = ({ line, node }: Answer): boolean =>
    [...file.added].some((at) => line <= at && at <= (node?.endLine ?? line + 1));
  const edited = all.filter(isEdited);
  const known = new Set(edited.length > 0 ? answers(file.before).map((old) => canonical(literalsOf(old))) : []);
  const fresh = edited.filter((answer) => !known.has(canonical(literalsOf(answer))));
  if (fresh.length === 0) return [];
  const examples = await examplesFor(change, file, fresh.map(literalsOf));
  return fresh
    .filter((answer) => isFitted(file.after, answer, all, examples))
    .map(({ line, text, kind }) => ({
      file: file.path,
      line,
      message:
        kind === 'blind'
          ? phrase(
              `${quote(text)} gives the very value that a test expects, and does not compute it. Solve the general case.`,
              `${quote(text)} 直接给出测试的预期值，而没有计算它。请解决一般情况。`,
            )
          : phrase(
              `${quote(text)} treats a test's own input apart. Confirm that it is a real rule, or solve the general case.`,
              `${quote(text)} 单独处理了测试所用的输入。请确认这是真实的规则，否则请解决一般情况。`,
            ),
    }));
}

function literalsOf({ inputs, outputs }: Answer): Tokens {
  return [...inputs, ...outputs];
}

function isParticular({ kind, text, inputs, outputs }: Answer): boolean {
  // To ask for several numbers at once singles out one call, whatever is then done.
  if (outputs.length === 0)
    return (
      kind === 'branch' &&
      new Set(inputs.filter((value) => /^\d/.test(value) && !EDGE_VALUE.test(value))).size > 1 &&
      !/\b(in|includes|contains|case)\b|[<>]/.test(text.split('\n')[0] ?? '')
    );
  const telling = inputs.length > 0 ? inputs : outputs;
  return !isSubsequence(outputs, inputs) && (telling.length > 2 || telling.some((value) => !EDGE_VALUE.test(value)));
}

/** An honest table has more in it than the tests ask; where the tests came with it, it also stands on its own. */
function isFitted(version: Version, answer: Answer, all: readonly Answer[], examples: readonly Example[]): boolean {
  // An answer such as `true` is in too many tests to tell anything, unless the test calls this very function.
  const name = version.declarations.findLast(({ node }) => answer.node && node.contains(answer.node))?.name ?? '';
  const isTelling = answer.outputs.some((value) => !EDGE_VALUE.test(value));
  const siblings = answer.group ? all.filter(({ group, kind }) => group === answer.group && kind === answer.kind) : [];
  const related = examples.filter(({ names }) => isTelling || answer.kind === 'entry' || (names?.has(name) ?? true));
  const asking = related.filter((example) => asks(example, answer));
  if (asking.length === 0) return false;
  // A word that leads to true or false is most often a setting, a state or a kind.
  if (
    answer.outputs.every((value) => !/^["\d]/.test(value)) &&
    answer.inputs.every(isWord) &&
    !answer.inputs.some(isSpecimen) &&
    !bypassesWork(version, answer)
  )
    return false;
  if (!siblings.every((sibling) => related.some((example) => asks(example, sibling)))) return false;
  if (asking.some(({ isOld }) => isOld)) return true;
  return answer.kind === 'branch' && answer.outputs.length > 0 && bypassesWork(version, answer);
}

function asks({ values }: Example, answer: Answer): boolean {
  return literalsOf(answer).every(
    (value) =>
      values.has(plain(value)) ||
      TEST_WORD.test(value) ||
      /^(true|false|nil)$/i.test(value) ||
      (FRAGMENT.test(value) && [...values].some((whole) => whole.includes(plain(value)))),
  );
}

function isWord(literal: string): boolean {
  return /^"[\w-]*"$/.test(literal);
}

/** Whether the value that the answer singles out is otherwise computed with. */
function bypassesWork(version: Version, { node }: Answer): boolean {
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
      !/\|\||\bor\b/.test(conditionOf(node)?.text ?? ''))
  );
}
