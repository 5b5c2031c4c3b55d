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
        .map((skip) => ({ ...skip, message: switchedOff(skip.text) })),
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
  const message = phrase(
    'A test is commented out. Restore it and make it pass.',
    '有测试被注释掉了。请恢复它，并让它通过。',
  );
  return matching(changedLines(version, 'comments'), COMMENTED_TEST).map(({ line, text }) => ({
    key: text,
    line,
    message,
  }));
}

function switchedOff(code: string): Phrase {
  return phrase(
    `${quote(code)} keeps tests from running or counting. Remove it and make them pass.`,
    `${quote(code)} 使测试不再运行或不计结果。请去掉它，并让测试通过。`,
  );
}

function doesNotRun(name: string): Phrase {
  return phrase(
    `The test ${quote(name)} is in the file, but does not run. Let it run and make it pass.`,
    `测试 ${quote(name)} 仍在文件中，却不会运行。请让它运行并通过。`,
  );
}

function notStarted(code: string): Phrase {
  return phrase(
    `${quote(code)} is gone, and the tests that it started no longer run. Restore it and make them pass.`,
    `${quote(code)} 被删除了，由它启动的测试不再运行。请恢复它，并让测试通过。`,
  );
}
