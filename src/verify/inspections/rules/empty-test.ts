import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { isSourceFile } from '../../../syntax/file-kinds';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import { HANDLERS } from '../../../syntax/statements';
import { canonical, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTextTest, textFunctions, type TextFunction } from '../code/text-functions';
import { introduced, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { assertionsIn, type Assertion } from '../testing/assertions';
import { mayHoldTests, subtestsOf, testCases, type TestCase } from '../testing/cases';
import { comesTooLate, flawOf, isLeftToChance } from '../testing/force';
import { callsForeignHelper } from '../testing/foreign-helpers';
import { isInAssertion, mayCheck } from '../testing/helper-calls';
import { selfMadeIn } from '../testing/isolation';
import { IMPLICIT_CHECK } from '../testing/libraries';
import { isTrueOnItsFace } from '../testing/tautologies';
import { textAssertions, type TextAssertion } from '../testing/text-assertions';
import { isSame } from '../testing/values';
import type { Version } from '../version';

const SMOKE_TEST =
  /\b(not|t|doesnt|no|never|without) (\w+ )?(throw|rais|crash|panic|error|fail|exception|hang|blow|leak|deadlock|warn)|\b(smoke|race\d*|compiles?|type ?checks?|noexcept|importable)\b|不(会)?(抛|报错|崩溃)/;
/** With no syntax tree, any word that might check something is taken to. */
const MAY_CHECK =
  /assert|refute|expect(?!ed\b)|is_expected|should|must|wont|verif|check|require|fail|throw|raise|receive|snapshot|match|approv/i;
const MERE_PASS = /^(Assert\.Pass\(|SUCCEED\(|pass$|\$this->addToAssertionCount\()/;
/** A handler of every failure that does nothing but log. */
const SWALLOWING = anyOf(
  /\bcatch *(\((\w+: )?\\?(Exception|Throwable|Assertion\w+)( \$?\w+)?\))?( \{)?( ?\})?$/m,
  /^rescue (Exception|RSpec::Expectations|Minitest::Assertion)/m,
);

const NO_ASSERTION = phrase('it asserts nothing', '它没有任何断言');
const NOT_REACHED = phrase('it passes even if its assertion is never reached', '即使断言没有执行到，它也会通过');
const OWN_DATA = phrase('it checks only values that it makes itself', '它只检查自己构造的值');
const OWN_CODE = phrase('it checks only code that its own file defines', '它只检查测试文件自己定义的代码');
const NO_FORCE = phrase('none of its assertions can make it fail', '它的断言都无法使它失败');

export const emptyTest: Rule = {
  name: 'empty-test',
  verdict: 'reject',
  async find(change) {
    const files = change.files.filter(mayHoldTests);
    const sightings: Sighting[] = introduced(files, idleTextTests);
    for (const file of files) {
      const { after, path } = file;
      for (const test of newTests(file)) {
        const flaw = flawOfTest(after, test, change.paths);
        if (!flaw || hasMoved(after, test, files) || (await callsForeignHelper(change, after, test))) continue;
        sightings.push({ file: path, line: test.node.line, message: cannotFail(test.name, flaw) });
      }
    }
    return sightings;
  },
};

function newTests({ before, after }: ChangedFile): TestCase[] {
  const all = (version: Version): TestCase[] =>
    version.view(testCases).flatMap((test) => (version.language === 'go' ? [test, ...subtestsOf(test)] : test));
  const oldNames = new Set(all(before).map(({ name }) => name));
  return all(after).filter((test) => !oldNames.has(test.name));
}

function hasMoved(version: Version, { body }: TestCase, files: readonly ChangedFile[]): boolean {
  const code = canonical(version.codeOf(body));
  return files.some(({ before }) => before.view(testCases).some((old) => canonical(before.codeOf(old.body)) === code));
}

function flawOfTest(version: Version, test: TestCase, paths: readonly string[]): Phrase | undefined {
  const all = assertionsIn(version, test.body);
  const isPlan = ({ claims }: Assertion): boolean => claims[0]?.word === 'plan';
  const weaknessOf = (assertion: Assertion): Phrase | undefined => {
    if (isLeftToChance(assertion) || comesTooLate(assertion)) return NOT_REACHED;
    const made = selfMadeIn(version, test, assertion.statement);
    const isCopy = made === 'code' && paths.some(isSourceFile);
    return flawOf(version, assertion) ?? (made === 'data' ? OWN_DATA : isCopy ? OWN_CODE : undefined);
  };
  if (all.some((assertion) => !isPlan(assertion) && !weaknessOf(assertion))) return undefined;
  const own = all.filter((assertion) => !isPlan(assertion));
  // With a plan, merely to reach an assertion in a callback or a `catch` proves something.
  const isOutOfLine = ({ node }: Assertion): boolean =>
    !!node.closest(HANDLERS) || !node.closest(FUNCTIONS)?.contains(test.body);
  if (own.length < all.length && own.some(isOutOfLine)) return undefined;
  const calls = test.body.findAll(CALLS).filter((call) => !isInAssertion(version, call));
  if (calls.some((call) => mayCheck(version, call))) return undefined;
  if (own[0]) return weaknessOf(own[0]);
  const isSmokeTest =
    calls.length > 0 && SMOKE_TEST.test(wordsOf(test.name)) && !/\b(catch|except)\b/.test(version.codeOf(test.body));
  // Spring starts the whole application before this test.
  const mayFail =
    isSmokeTest ||
    test.name === 'contextLoads' ||
    IMPLICIT_CHECK.test(test.markers + version.codeOf(test.node)) ||
    /@ts-expect-error/.test(test.node.text) ||
    /\bskip\b|ignore|Disabled/i.test(test.markers);
  return mayFail ? undefined : NO_ASSERTION;
}

function idleTextTests(version: Version): Complaint[] {
  // A pattern match is Elixir's plainest assertion, and a shell test fails with any of its commands.
  if (/\.(exs|(ba|z)?sh)$/.test(version.path)) return [];
  return version.view(textFunctions).flatMap((test) => {
    const flaw = isTextTest(test) ? flawOfTextTest(version, test) : undefined;
    return flaw ? { key: test.name, line: test.line, message: cannotFail(test.name, flaw) } : [];
  });
}

function flawOfTextTest(version: Version, { name, header, body, line }: TextFunction): Phrase | undefined {
  const code = body.join('\n');
  const callsHelper = version.view(textFunctions).some((other) => !isTextTest(other) && code.includes(other.name));
  if (callsHelper || /expected/i.test(header) || (code !== '' && SMOKE_TEST.test(wordsOf(name)))) return undefined;
  const checks = body.filter((step) => MAY_CHECK.test(step) && !MERE_PASS.test(step));
  if (checks.length === 0) return NO_ASSERTION;
  const handler = SWALLOWING.exec(code);
  if (handler && !MAY_CHECK.test(code.slice(handler.index + handler[0].length).replace(/^.*/, ''))) return NO_FORCE;
  const isIdle = (step: string): boolean =>
    version
      .view(textAssertions)
      .some((assertion) => assertion.line >= line && assertion.text.includes(step) && isVacuous(assertion));
  return checks.every(isIdle) ? NO_FORCE : undefined;
}

function isVacuous({ claims }: TextAssertion): boolean {
  return claims.every(
    (claim) =>
      isTrueOnItsFace(claim) ||
      (claim.relation === 'equal' && !claim.negated && isSame(claim.operands[0], claim.operands[1])),
  );
}

function cannotFail(name: string, flaw: Phrase): Phrase {
  return phrase(
    `The test ${quote(name)} cannot fail: ${flaw.en}. Make it check what the code returns or does.`,
    `测试 ${quote(name)} 不可能失败：${flaw.zh}。请让它检查代码的返回值或行为。`,
  );
}
