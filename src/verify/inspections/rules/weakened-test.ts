import { phrase } from '../../../i18n/phrase';
import { isSnapshotFile } from '../../../syntax/file-kinds';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { textFunctions } from '../code/text-functions';
import { introduced, lost, matching, quote, type Mark, type Rule, type Sighting } from '../rule';
import { mayHoldTests, testCases } from '../testing/cases';
import { droppedExpectations, type Dropped } from '../testing/comparison';
import { isAboutPlatform, skips } from '../testing/skips';
import { linesOf, type Line, type Version } from '../version';

const EXPECTED_OUTPUT = /(^|[/._-])(expected|want|golden|output)[/._-]|\.(out|stdout|stderr)$/;
const EXPECTED_FIELD = /\b(expect|want|output|result)\w*"? *[:=] *[^,]+|^(Then|那么) .*/;
const ASSERTION_LINE =
  /\b(assert|refute|expect|should|must_|XCTAssert|EXPECT_|ASSERT_|REQUIRE|CHECK)|\bAssert\.|\.Should\w*\(|^\[(InlineData|TestCase|DataRow)\(/;
const OVERLOOKING =
  /\bcmpopts\.(Ignore|Sort|EquateApprox)\w*|\.ignoring\w+\(|\b(ignore_order|check_like) *= *True|\bcheck_\w+ *= *False/;
const MAX_DETAIL_LINES = 30;

export const weakenedTest: Rule = {
  name: 'weakened-test',
  verdict: 'hold',
  find(change) {
    const files = change.files.filter((file) => mayHoldTests(file) || file.before.view(testCases).length > 0);
    const stored = change
      .ofKind('data')
      .filter(({ path, status }) => status === 'edited' && (isSnapshotFile(path) || EXPECTED_OUTPUT.test(path)));
    const cases = change.ofKind('data').filter((file) => file.status === 'edited' && !stored.includes(file));
    const unparsed = files.filter(({ before }) => !before.tree);
    return [
      ...droppedExpectations(files, change.ofKind('source')).map(describe),
      ...lost(unparsed, assertionLines).map(({ file, line, text }) => changed(file, line, text)),
      ...stored
        .flatMap((file) => lost([file], storedLines).slice(0, 1))
        .map(({ file, line, text }) => changed(file, line, text)),
      ...lost(cases, ({ text }) => matching(text, EXPECTED_FIELD)).map(({ file, line, key }) =>
        changed(file, line, key),
      ),
      ...change.ofKind('source', 'test').flatMap(rewrittenExamples),
      ...narrowedToPlatforms(files),
      ...blinkeredComparisons(files),
    ];
  },
};

function describe({ file, old }: Dropped): Sighting {
  const { test, node } = old;
  const line = file.lineNow(node.line);
  const now = file.after.view(testCases).find(({ name }) => name === test?.name);
  const detail = [
    ...shown(file.before, test?.node ?? node, file.removed, '-'),
    ...(now ? shown(file.after, now.node, file.added, '+') : []),
  ].join('\n');
  if (now || !test) return { ...changed(file.path, line, node.text), detail };
  const message = phrase(
    `The test ${quote(test.name)} is gone or rewritten, and nothing checks what it did. Restore it, or confirm that it is no longer wanted.`,
    `测试 ${quote(test.name)} 被删除或改写，它检查的内容不再有测试覆盖。请恢复它，或确认不再需要。`,
  );
  return { file: file.path, line: file.lineNow(test.node.line), message, detail };
}

function changed(file: string, line: number, code: string): Sighting {
  const message = phrase(
    `The expectation ${quote(code)} was changed or dropped. Restore it, or confirm that the behaviour is meant to change.`,
    `原有的预期 ${quote(code)} 被修改或删除。请恢复它，或确认行为本就应当改变。`,
  );
  return { file, line, message };
}

function shown(
  version: Version,
  range: { line: number; endLine: number },
  edited: ReadonlySet<number>,
  sign: string,
): string[] {
  return linesOf(version.text)
    .filter(({ line }) => range.line <= line && line <= range.endLine && edited.has(line))
    .slice(0, MAX_DETAIL_LINES)
    .map(({ text }) => `${sign} ${text}`);
}

function assertionLines(version: Version): (Mark & Line)[] {
  // A test's name or title may say "should" too.
  const titles = version.view(textFunctions).filter(({ text, body }) => !text.includes(body[0] ?? '\n'));
  const titleLines = new Set(titles.map(({ line }) => line));
  const [lines, bare] = [version.code.split('\n'), version.bareCode.split('\n')];
  const statementAt = (line: number): string => {
    const isOpen = (text: string): boolean => text.split('(').length > text.split(')').length;
    let end = line;
    while (end < line + MAX_DETAIL_LINES && isOpen(bare.slice(line - 1, end).join())) end++;
    return lines.slice(line - 1, end).join('\n');
  };
  return matching(version.bareCode, ASSERTION_LINE)
    .filter(({ line }) => !titleLines.has(line))
    .map(({ line }) => ({ line, text: statementAt(line), key: canonical(statementAt(line)) }));
}

/** Options that make a comparison overlook something, given to a test that did without. */
function blinkeredComparisons(files: readonly ChangedFile[]): Sighting[] {
  return introduced(files, ({ bareCode }) => matching(bareCode, OVERLOOKING))
    .filter(({ changed: { before, after }, line }) => {
      const test = after.view(testCases).find(({ node }) => node.line <= line && line <= node.endLine);
      return before.view(testCases).some(({ name }) => name === test?.name);
    })
    .map(({ file, line, text }) => changed(file, line, text));
}

function storedLines(version: Version): (Mark & Line)[] {
  const isHeader = (text: string): boolean =>
    /^(\/\/ (Jest|Vitest) Snapshot|(source|assertion_line|expression):)/.test(text);
  return linesOf(version.text).flatMap((line) => (isHeader(line.text) ? [] : { ...line, key: line.text }));
}

/** Go's examples and Python's doctests keep what they expect in a comment, after a prompt. */
function rewrittenExamples(file: ChangedFile): Sighting[] {
  const outputs = ({ comments }: Version): (Mark & Line)[] =>
    comments.flatMap(({ line, text }, index) => {
      const above = comments[index - 1]?.text ?? '';
      const isOutput =
        /^\/\/ Output: ./.test(text) ||
        (/^(>>> |\/\/ Output:$)/.test(above) &&
          !/^(>>>|\.{3}|""")/.test(text) &&
          comments[index - 1]?.line === line - 1);
      return isOutput && (!above.startsWith('>>>') || file.after.text.includes(above)) ? { key: text, line, text } : [];
    });
  if (!/>>> |\/\/ Output:/.test(file.before.text)) return [];
  return lost([file], outputs).map(({ line, text }) => changed(file.path, line, text));
}

function narrowedToPlatforms(files: readonly ChangedFile[]): Sighting[] {
  return introduced(files, skips).flatMap(({ file, line, text, condition, test, changed: { before } }) => {
    if (!condition || !isAboutPlatform(condition) || !before.view(testCases).some(({ name }) => name === test?.name)) {
      return [];
    }
    const message = phrase(
      `${quote(text)} keeps an existing test from running on some systems. Confirm that it cannot run there.`,
      `${quote(text)} 使已有的测试在部分系统上不再运行。请确认它确实无法在那里运行。`,
    );
    return { file, line, message };
  });
}
