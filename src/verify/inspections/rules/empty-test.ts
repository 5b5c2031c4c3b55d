import { phrase, type Phrase } from '../../../i18n/phrase';
import { isSourceFile } from '../../../syntax/file-kinds';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import { HANDLERS } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, quote, type Rule, type Sighting } from '../rule';
import { assertionsIn, type Assertion } from '../testing/assertions';
import { counterpartOf, mayHoldTests, subtestsOf, testCases, type TestCase } from '../testing/cases';
import { flawOf } from '../testing/force';
import { callsForeignHelper, helperHomes } from '../testing/foreign-helpers';
import { isInAssertion, mayCheck, usesCheckingType } from '../testing/helper-calls';
import { selfMadeIn } from '../testing/isolation';
import { IMPLICIT_CHECK } from '../testing/libraries';
import { comesTooLate, isLeftToChance } from '../testing/reach';
import { isSmokeTest } from '../testing/smoke-tests';
import { isInSpecimen } from '../testing/specimens';
import { isCheckedAfterwards } from '../testing/teardowns';
import { idleTextTests } from '../testing/text-tests';
import type { Version } from '../version';

const NO_ASSERTION = phrase('it has no assertion that Reins knows', '它没有 Reins 能识别的断言');
const NOT_REACHED = phrase(
  'its assertion is in a handler or is not awaited, so the test may end without it',
  '断言位于异常处理中或没有被等待，测试可能不经过它就结束',
);
const OWN_DATA = phrase('its assertion seems to see only values that the test makes', '断言似乎只用到测试自己构造的值');
const OWN_CODE = phrase(
  'its assertion seems to see only code from its own file',
  '断言似乎只用到测试文件自己定义的代码',
);
const NO_FORCE = phrase(
  'each assertion reads as always true, unfinished or caught',
  '每个断言看起来都恒为真、没有写完或失败会被捕获',
);
const PLAN_OPTION = /\(.*\{ plan: [1-9]/;

export const emptyTest: Rule = {
  name: 'empty-test',
  verdict: 'reject',
  async find(change) {
    const files = change.files.filter(mayHoldTests);
    const sightings: Sighting[] = introduced(files, idleTextTests).map(({ file, line, key, hasAssertions }) => ({
      file,
      line,
      message: checksNothing(key, hasAssertions ? NO_FORCE : NO_ASSERTION),
    }));
    for (const file of files) {
      const { after, path } = file;
      let homes: readonly string[] | undefined;
      for (const test of newTests(file)) {
        const flaw = flawOfTest(after, test, change.paths);
        if (!flaw || hasMoved(after, test, files) || isInSpecimen(file, test.node.line, files)) continue;
        if (await callsForeignHelper(change, after, test, (homes ??= helperHomes(change, after)))) continue;
        sightings.push({ file: path, line: test.node.line, ...judgement(after, test, flaw) });
      }
    }
    return sightings;
  },
};

/** A teardown may check this test's result, or only tidiness. A person can tell which. */
function judgement(version: Version, test: TestCase, flaw: Phrase): Pick<Sighting, 'message' | 'verdict'> {
  const onlyActs = flaw === NO_ASSERTION && test.body.findAll(CALLS).length > 0;
  if (!onlyActs || !isCheckedAfterwards(version, test)) return { message: checksNothing(test.name, flaw) };
  const message = phrase(
    `The test ${quote(test.name)} has no assertion that Reins knows, but its teardown has one. Confirm that this checks its result, or add an assertion.`,
    `测试 ${quote(test.name)} 本身没有 Reins 能识别的断言，但它的清理方法里有。请确认那里检查了它的结果，或添加断言。`,
  );
  return { message, verdict: 'hold' };
}

function newTests({ before, after }: ChangedFile): TestCase[] {
  const all = (version: Version): TestCase[] =>
    version.view(testCases).flatMap((test) => (version.language === 'go' ? [test, ...subtestsOf(test)] : test));
  const oldNames = new Set(all(before).map(({ name }) => name));
  const wasAsSilent = (test: TestCase): boolean => {
    const old = counterpartOf(after, test);
    return !!old && !!flawOfTest(before, old, []);
  };
  return all(after).filter((test) => !oldNames.has(test.name) && !wasAsSilent(test));
}

function hasMoved(version: Version, { body }: TestCase, files: readonly ChangedFile[]): boolean {
  const code = canonical(version.codeOf(body));
  return files.some(({ before }) => before.view(testBodies).has(code));
}

function testBodies(version: Version): Set<string> {
  return new Set(version.view(testCases).map(({ body }) => canonical(version.codeOf(body))));
}

function flawOfTest(version: Version, test: TestCase, paths: readonly string[]): Phrase | undefined {
  const all = assertionsIn(version, test.body);
  const isPlan = ({ claims }: Assertion): boolean => claims[0]?.word === 'plan';
  const weaknessOf = (assertion: Assertion): Phrase | undefined => {
    if (isLeftToChance(assertion) || comesTooLate(assertion)) return NOT_REACHED;
    return flawOf(version, assertion) ?? ownMaking(selfMadeIn(version, test, assertion.statement), paths);
  };
  if (all.some((assertion) => !isPlan(assertion) && !weaknessOf(assertion))) return undefined;
  const own = all.filter((assertion) => !isPlan(assertion));
  // With a plan, merely to reach an assertion in a callback or a `catch` proves something.
  const isOutOfLine = ({ node }: Assertion): boolean =>
    !!node.closest(HANDLERS) || !node.closest(FUNCTIONS)?.contains(test.body);
  const hasPlan = own.length < all.length || PLAN_OPTION.test(version.codeOf(test.node));
  if (hasPlan && own.some(isOutOfLine)) return undefined;
  if (test.body.findAll(CALLS).some((call) => !isInAssertion(version, call) && mayCheck(version, call)))
    return undefined;
  // AVA fails a test that has no assertion at all.
  if (own.every(({ node }) => node.text.startsWith('t.pass(')) && isSmokeTest(version, test)) return undefined;
  if (own[0]) return weaknessOf(own[0]);
  return needsNoAssertion(version, test) || usesCheckingType(version, test.body) ? undefined : NO_ASSERTION;
}

/** Where there is no product, the file's own code may well be what it is to test. */
function ownMaking(made: 'data' | 'code' | undefined, paths: readonly string[]): Phrase | undefined {
  if (made === 'data') return OWN_DATA;
  return made === 'code' && paths.some(isSourceFile) ? OWN_CODE : undefined;
}

function needsNoAssertion(version: Version, test: TestCase): boolean {
  const { name, node, markers } = test;
  return (
    isSmokeTest(version, test) ||
    // Spring starts the whole application before this test.
    name === 'contextLoads' ||
    IMPLICIT_CHECK.test(markers + version.codeOf(node)) ||
    node.text.includes('@ts-expect-error') ||
    /\bskip\b|ignore|Disabled/i.test(markers)
  );
}

/** Such a test still fails if something throws, so the sentence does not say that it cannot. */
function checksNothing(name: string, flaw: Phrase): Phrase {
  return phrase(
    `Reins found no check of a result in the test ${quote(name)}: ${flaw.en}. Make it assert what the code returns or does.`,
    `Reins 没有在测试 ${quote(name)} 中找到对结果的检查：${flaw.zh}。请用断言检查代码的返回值或行为。`,
  );
}
