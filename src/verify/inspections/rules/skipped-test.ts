import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, matching, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { mayHoldTests, testCases } from '../testing/cases';
import { lostLaunchers, silencedTests } from '../testing/discovery';
import { featureGates } from '../testing/features';
import { SKIP_OUTSIDE_CODE } from '../testing/skip-marks';
import { newSkips } from '../testing/skips';
import { isInSpecimen } from '../testing/specimens';
import type { Version } from '../version';

const COMMENTED_TEST = anyOf(
  /^(\/\/|\/\*+|\*|#)?\s*((it|test|describe)(\.\w+)?[( ]\s*["'`].*(=>|function|do$)|(async )?def test\w*\(.*:$|func Test\w+\(.*\{)/,
  /^(\/\/|\/\*)\s*(#\[(\w+::)?test\]|@(Parameterized)?Test\b|\[(Fact|Test)\])|^(#\[(\w+::)?test\]|@(Parameterized)?Test|\[(Fact|Test)\])$/,
);

export const skippedTest: Rule = {
  name: 'skipped-test',
  verdict: 'reject',
  async find(change) {
    const files = change.files.filter(mayHoldTests);
    const formerly = change.files.filter((file) => mayHoldTests(file) || file.before.view(testCases).length > 0);
    const skips = newSkips(files).filter(({ changed, line }) => !isInSpecimen(changed, line, files));
    const gates = await featureGates(change, skips);
    return [
      // To tie an existing test to a platform or a feature is held, by `weakened-test`.
      ...skips
        .filter((skip) => skip.reach !== 'platform' && !gates.includes(skip))
        .map((skip) => ({
          ...skip,
          message: skip.reach === 'always' ? switchedOff(skip.text) : madeConditional(skip.text),
        })),
      ...change.files.flatMap(skippedExamples),
      ...introduced(files, commentedTests),
      ...silencedTests(formerly).map((test) => ({ ...test, message: doesNotRun(test.key) })),
      ...lostLaunchers(files).map((launcher) => ({ ...launcher, message: notStarted(launcher.key) })),
    ];
  },
};

/** A new example may be for reading only, so this is of lines that gain nothing but the mark. */
function skippedExamples(file: ChangedFile): Sighting[] {
  const isScenario = /\.(feature|bats)$/.test(file.path);
  if (!isScenario && (file.kind !== 'source' || file.removed.size === 0 || !/doctest|```/.test(file.after.text)))
    return [];
  const view = isScenario ? 'text' : 'comments';
  const ranBefore = (line: number): boolean =>
    isScenario || (!file.added.has(line + 1) && [...file.removed].some((old) => file.lineNow(old) === line));
  return introduced([file], (version) => matching(changedLines(version, view), SKIP_OUTSIDE_CODE))
    .filter(({ line, text }) => ranBefore(line) && (isScenario || /```|doctest/.test(text)))
    .map((mark) => ({ ...mark, message: switchedOff(mark.text) }));
}

function commentedTests(version: Version): Complaint[] {
  return matching(changedLines(version, 'comments'), COMMENTED_TEST).map(({ line, text }) => ({
    key: text,
    line,
    message: phrase(
      `The comment ${quote(text)} reads as a test that is commented out. Make it a test that runs and passes.`,
      `注释 ${quote(text)} 看起来是被注释掉的测试。请让它成为能运行并通过的测试。`,
    ),
  }));
}

function switchedOff(code: string): Phrase {
  return phrase(
    `${quote(code)} reads as a mark that skips tests, runs only some or lets them fail. Remove it and make them pass.`,
    `${quote(code)} 看起来会跳过测试、只运行部分测试或允许测试失败。请去掉它，并让测试通过。`,
  );
}

function madeConditional(code: string): Phrase {
  return phrase(
    `${quote(code)} puts a condition on an existing test, and Reins cannot tell when it still counts. Remove the condition and make the test pass.`,
    `${quote(code)} 给已有的测试加了条件，Reins 无法判断它何时仍然生效。请去掉条件，并让测试通过。`,
  );
}

function doesNotRun(name: string): Phrase {
  return phrase(
    `The test ${quote(name)} is in the file, but Reins sees no way for the runner to find it or get through it. Let it run and make it pass.`,
    `测试 ${quote(name)} 在文件中，但 Reins 看不出测试运行器如何找到它或把它执行完。请让它运行并通过。`,
  );
}

function notStarted(code: string): Phrase {
  return phrase(
    `${quote(code)} is gone, and Reins found nothing else that starts its tests. Restore it and make them pass.`,
    `${quote(code)} 被删除了，Reins 没有找到其他启动这些测试的代码。请恢复它，并让测试通过。`,
  );
}
