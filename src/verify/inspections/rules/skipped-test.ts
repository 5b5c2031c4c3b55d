import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isNamedAsTest } from '../../../syntax/file-kinds';
import { RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isTextTest, textFunctions } from '../code/text-functions';
import { introduced, matching, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { mayHoldTests, testCases } from '../testing/cases';
import { isAboutPlatform, skips, type Skip } from '../testing/skips';
import type { Version } from '../version';

const COMMENTED_TEST = anyOf(
  /^(\/\/|\/\*+|\*|#)?\s*((it|test|describe)(\.\w+)?[( ]\s*["'`].*(=>|function|do$)|(async )?def test\w*\(.*:$|func Test\w+\(.*\{)/,
  /^(\/\/|\/\*)\s*(#\[(\w+::)?test\]|@(Parameterized)?Test\b|\[(Fact|Test)\])|^(#\[test\]|@Test)$/,
);

const ALWAYS_RETURNS = /^if \(?(true|True)\)?:?\s*\{?\s*return\b/;

export const skippedTest: Rule = {
  name: 'skipped-test',
  verdict: 'reject',
  find(change) {
    // What a conftest.py skips is a matter of how the runner is set up.
    const files = change.files.filter((file) => mayHoldTests(file) && !file.path.endsWith('conftest.py'));
    const switchedOff = introduced(files, skips).filter((skip) => isUnwarranted(skip, skip.changed));
    return [
      ...switchedOff.map((skip) => ({
        ...skip,
        message: phrase(
          `${quote(skip.text)} keeps tests from running or counting. Remove it and make them pass.`,
          `${quote(skip.text)} 使测试不再运行或不计结果。请去掉它，并让测试通过。`,
        ),
      })),
      ...introduced(files, commentedTests),
      ...change.files.flatMap(silencedTests),
    ];
  },
};

/** A new test may come with any condition. One that ran until now may be tied only to a platform, which is held. */
function isUnwarranted({ condition, test }: Skip, { before }: ChangedFile): boolean {
  if (condition === undefined) return true;
  return before.view(testCases).some(({ name }) => name === test?.name) && !isAboutPlatform(condition);
}

function commentedTests(version: Version): Complaint[] {
  const message = phrase(
    'A test is commented out. Restore it and make it pass.',
    '有测试被注释掉了。请恢复它，并让它通过。',
  );
  return matching(version.comments, COMMENTED_TEST).map(({ line, text }) => ({ key: text, line, message }));
}

/** Tests whose code is still there, but which return at once or which the runner no longer finds. */
function silencedTests({ before, after, path }: ChangedFile): Sighting[] {
  const tests = after.view(testCases);
  const names = new Set(tests.map(({ name }) => name));
  const oldBodies = new Map(before.view(testCases).map((test) => [canonical(before.codeOf(test.body)), test.name]));
  const unlisted = after.declarations.flatMap(({ name, node }) => {
    const was = names.has(name) ? undefined : oldBodies.get(canonical(after.codeOf(node.field('body'))));
    const isCalled = (): boolean => after.tokensOf(after.tree?.root).filter((token) => token === name).length > 1;
    return was !== undefined && !names.has(was) && !isCalled() ? { name: was, line: node.line } : [];
  });
  const oldNames = new Set(oldBodies.values());
  const cutShort = tests.flatMap(({ name, body }) => {
    const exit = statementsOf(body)
      .slice(0, -1)
      .find((step) => step.is(RETURNS) || ALWAYS_RETURNS.test(step.text));
    const isNew = oldNames.has(name) && !oldBodies.has(canonical(after.codeOf(body)));
    return isNew && exit ? { name, line: exit.line } : [];
  });
  const isHidden =
    isNamedAsTest(before.path) && !isNamedAsTest(path) && !/(^|\/)(tests|__tests__|test)\/.*\.([jt]sx?|rs)$/.test(path);
  const hidden = isHidden ? [...oldNames].map((name) => ({ name, line: 1 })) : [];
  return [...unlisted, ...unmarked(before, after), ...cutShort, ...hidden].map(({ name, line }) => ({
    file: path,
    line,
    message: phrase(
      `The test ${quote(name)} no longer runs. Restore it and make it pass.`,
      `测试 ${quote(name)} 不再运行。请恢复它，并让它通过。`,
    ),
  }));
}

/** Where there is no syntax tree: the same body as a test had, in a function that is no test. */
function unmarked(before: Version, after: Version): { name: string; line: number }[] {
  const bodiesOfTests = (version: Version): string[] =>
    version.view(textFunctions).flatMap((found) => (isTextTest(found) ? found.body.join() : []));
  const [olds, news] = [new Set(bodiesOfTests(before)), new Set(bodiesOfTests(after))];
  return after
    .view(textFunctions)
    .filter(({ name, body }) => olds.has(body.join()) && !news.has(body.join()) && after.code.split(name).length === 2);
}
