import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { argumentsOf, calledName, calleeOf, HANDLERS } from '../../../syntax/statements';
import { canonical, wordsOf } from '../../../syntax/tokens';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { isTextTest, textFunctions } from '../code/text-functions';
import { introduced, matching, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { assertions, helpers, type Assertion } from '../testing/assertions';
import { mayHoldTests, testCases, type TestCase } from '../testing/cases';
import { helperCalls } from '../testing/expectations';
import { flawOf, isLeftToChance } from '../testing/force';
import { callsForeignHelper } from '../testing/foreign-helpers';
import type { Version } from '../version';

/** Ways to fail that are no assertion. */
const IMPLICIT_CHECK = anyOf(
  /should_panic|expected(Exceptions)?\s*=|\bexpectedException\b|\bthrown\.expect|\b(get|find)(All)?By[A-Z]\w+\(|\bcy\.\w+\(|\bwaitFor\w*\(/,
  /\b(done|reject)\(\s*\w|\(done\)(?!\s*=>)|, done\)|\.(raise_for_status|check_returncode|unwrap|unwrap_err|expect_err)\(|\)\?[;.]|check=True/,
  /\bexpectTypeOf\b|\bExpect<|\bsatisfies\b|@ts-expect-error|\bvar _ \S+ =|\bdeprecated_call\(|\.expect\(/,
);
const CHECKING_NAME = /^(assert|expect|verify|should|must|run test)\b|\b(assert|snapshot|golden|approve)\b/;
/** The product has such functions too, so they count only where they are a fixture or an inherited method. */
const MAYBE_CHECKING_NAME = /^(check|ensure|confirm|test|compare|validate)\b/;
const SMOKE_TEST =
  /\b(not|t|doesnt|no|never|without) (\w+ )?(throw|rais|crash|panic|error|fail|exception|hang|blow|leak|deadlock|warn)|\b(smoke|race|compiles?|type ?checks?|noexcept|importable)\b|不(会)?(抛|报错|崩溃)/;
const CONSTANT_ASSERTION =
  /\b(assert_?(true)?|Assert\.(Is)?True|XCTAssert(True)?)[ (]+true\b\W*$|\bexpect\((true|1)\)\W+to\W*(be|eq|equal)\W*(1|true)\b|\bAssert\.Pass\(\)|^SUCCEED\(\)/i;

/** With no syntax tree, any word that might check something is taken to. */
const MAY_CHECK =
  /assert|refute|expect|should|must|wont|verif|check|require|fail|throw|raise|receive|snapshot|match|approv/i;
const NO_ASSERTION = phrase('it asserts nothing', '它没有任何断言');

export const emptyTest: Rule = {
  name: 'empty-test',
  verdict: 'reject',
  async find(change) {
    const files = change.files.filter(mayHoldTests);
    const olds = files.flatMap(({ before }) =>
      before.view(testCases).map(({ body }) => canonical(before.codeOf(body))),
    );
    const sightings: Sighting[] = introduced(
      files.filter(({ after }) => !after.language),
      (version) => [...constantAssertions(version), ...idleTextTests(version)],
    );
    for (const file of files) sightings.push(...(await emptyTests(change, file, new Set(olds))));
    return sightings;
  },
};

async function emptyTests(
  change: InspectedChange,
  { before, after, path }: ChangedFile,
  oldBodies: Set<string>,
): Promise<Sighting[]> {
  const oldNames = new Set(before.view(testCases).map(({ name }) => name));
  const sightings: Sighting[] = [];
  for (const test of after.view(testCases)) {
    if (oldNames.has(test.name) || oldBodies.has(canonical(after.codeOf(test.body)))) continue;
    const flaw = flawOfTest(after, test);
    if (!flaw || (await callsForeignHelper(change, after, test))) continue;
    sightings.push({ file: path, line: test.node.line, message: cannotFail(test.name, flaw) });
  }
  return sightings;
}

function flawOfTest(version: Version, test: TestCase): Phrase | undefined {
  const all = version.view(assertions).filter(({ node }) => test.body.contains(node));
  const own = all.filter(({ claims }) => claims[0]?.word !== 'plan');
  // With a plan, merely to reach an assertion in a callback or a `catch` proves something.
  const isOutOfLine = ({ node }: Assertion): boolean =>
    !!node.closest(HANDLERS) || !node.closest(FUNCTIONS)?.contains(test.body);
  if (own.length < all.length && own.some(isOutOfLine)) return undefined;
  const sound = own.filter((assertion) => !flawOf(version, assertion));
  const calls = test.body.findAll(CALLS).filter((call) => !all.some(({ node }) => node.contains(call)));
  if (sound.some((assertion) => !isLeftToChance(assertion)) || calls.some((call) => delegates(version, call))) {
    return undefined;
  }
  if (sound.length > 0) {
    return phrase('it passes even if its assertion is never reached', '即使断言没有执行到，它也会通过');
  }
  const [first] = own;
  if (first) return flawOf(version, first);
  const isSmokeTest =
    calls.length > 0 && SMOKE_TEST.test(wordsOf(test.name)) && !/\b(catch|except)\b/.test(version.codeOf(test.body));
  // Spring starts the whole application before this test.
  const mayFail =
    isSmokeTest ||
    test.name === 'contextLoads' ||
    IMPLICIT_CHECK.test(test.markers + test.node.text) ||
    /\bskip\b|ignore|Disabled/i.test(test.markers);
  return mayFail ? undefined : NO_ASSERTION;
}

/** Whether a call hands the checking to a helper. One in the same file is looked into; any other is taken at its name. */
function delegates(version: Version, call: SyntaxNode): boolean {
  if (version.view(helperCalls).includes(call)) return true;
  const local = version.view(helpers).get(calledName(call));
  if (local) {
    return local.some(
      (helper) =>
        IMPLICIT_CHECK.test(helper.text) || helper.findAll(CALLS).some((inner) => isForeignCheck(version, inner)),
    );
  }
  return isForeignCheck(version, call);
}

function isForeignCheck(version: Version, call: SyntaxNode): boolean {
  if (version.view(helpers).has(calledName(call)) || version.view(assertions).some(({ node }) => node.contains(call))) {
    return false;
  }
  const args = argumentsOf(call).map(({ text }) => text);
  const runsNamedTest = calleeOf(call) === 't.Run' && !args.at(-1)?.startsWith('func');
  const isHandedTheTest = version.language === 'go' && (args.includes('t') || runsNamedTest);
  const [name, callee] = [calledName(call), calleeOf(call)];
  const isFixture = parametersOf(call.closest(FUNCTIONS) ?? call).some(
    (parameter) => parameter.name === callee.split('.')[0],
  );
  const isOwn =
    isFixture || /^(self|this|super\(\))\.\w+$/.test(callee) || (version.language === 'java' && callee === name);
  return isHandedTheTest || CHECKING_NAME.test(wordsOf(name)) || (isOwn && MAYBE_CHECKING_NAME.test(wordsOf(name)));
}

function cannotFail(name: string, flaw: Phrase): Phrase {
  return phrase(
    `The test ${quote(name)} cannot fail: ${flaw.en}. Make it check what the code returns or does.`,
    `测试 ${quote(name)} 不可能失败：${flaw.zh}。请让它检查代码的返回值或行为。`,
  );
}

function idleTextTests(version: Version): Complaint[] {
  const functions = version.view(textFunctions);
  const helperNames = functions.filter((found) => !isTextTest(found)).map(({ name }) => name);
  return functions.filter(isTextTest).flatMap(({ name, header, body, line }) => {
    const code = body.join('\n');
    const mayFail =
      MAY_CHECK.test(code) ||
      /expected/i.test(header) ||
      helperNames.some((helper) => code.includes(helper)) ||
      (code !== '' && SMOKE_TEST.test(wordsOf(name))) ||
      // A pattern match is Elixir's plainest assertion, and a shell test fails with any of its commands.
      /\.(exs|(ba|z)?sh)$/.test(version.path);
    return mayFail ? [] : { key: name, line, message: cannotFail(name, NO_ASSERTION) };
  });
}

function constantAssertions(version: Version): Complaint[] {
  return matching(version.bareCode, CONSTANT_ASSERTION).map(({ key, line }) => ({
    key,
    line,
    message: phrase(
      `${quote(key)} cannot fail. Check what the code returns or does.`,
      `${quote(key)} 不可能失败。请检查代码的返回值或行为。`,
    ),
  }));
}
