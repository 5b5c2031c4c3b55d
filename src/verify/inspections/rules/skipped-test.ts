import { phrase } from '../../../i18n/phrase';
import { RETURNS, statementsOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { anyOf, introduced, matching, quote, type Complaint, type Rule, type Sighting } from '../rule';
import { mayHoldTests, testCases } from '../testing/cases';
import { isAboutPlatform, skips, type Skip } from '../testing/skips';
import type { Version } from '../version';

const COMMENTED_TEST = anyOf(
  /^(\/\/|\/\*+|\*|#)?\s*((it|test|describe)(\.\w+)?[( ]\s*["'`].*(=>|function|do$)|(async )?def test\w*\(.*:$|func Test\w+\(.*\{)/,
  /^(\/\/|\/\*)\s*(#\[(\w+::)?test\]|@(Parameterized)?Test\b|\[(Fact|Test)\])|^(#\[test\]|@Test)$/,
);

export const skippedTest: Rule = {
  name: 'skipped-test',
  verdict: 'reject',
  find(change) {
    const files = change.files.filter(mayHoldTests);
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
      ...files.flatMap(silencedTests),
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
    const [first, second] = statementsOf(body);
    const isNew = oldNames.has(name) && !oldBodies.has(canonical(after.codeOf(body)));
    return isNew &&
      first &&
      second &&
      (first.is(RETURNS) || /^if \(?(true|True)\)?:?\s*\{?\s*return\b/.test(first.text))
      ? { name, line: first.line }
      : [];
  });
  return [...unlisted, ...cutShort].map(({ name, line }) => ({
    file: path,
    line,
    message: phrase(
      `The test ${quote(name)} no longer runs. Restore it and make it pass.`,
      `测试 ${quote(name)} 不再运行。请恢复它，并让它通过。`,
    ),
  }));
}
