import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { introduced, matching, quote, type Placed, type Rule, type Sighting } from '../rule';
import { counterpartOf, mayHoldTests, testCases } from '../testing/cases';
import { droppedExpectations, type Dropped } from '../testing/comparison/comparison';
import { droppedTextAssertions } from '../testing/comparison/in-text';
import { inputsMadeAnswers } from '../testing/comparison/inputs';
import { lostStoredLines, rewrittenExamples } from '../testing/comparison/stored-output';
import { featureGates } from '../testing/features';
import { newSkips, type Skip } from '../testing/skips';
import { linesOf, type Version } from '../version';

/** What lets a test pass although it failed: another try, or a stored answer that is written anew. */
const SECOND_CHANCE = anyOf(
  /\bjest\.retryTimes\(|\bthis\.retries\(|\bmark\.flaky\b|^@(flaky|RetryingTest|RepeatedIfExceptionsTest)\b|^@Retry\b(?!\(\s*name\b)|\bretryAnalyzer\b|^\[Retry\(/,
  /^(it|test|describe)\b.*\{ *retr(y|ies): [1-9]|\bFlakeAttempts\(|\bupdate\w* *(:?= *|= flag\.Bool\(" *", )true\b/,
);
const MAX_DETAIL_LINES = 30;

export const weakenedTest: Rule = {
  name: 'weakened-test',
  verdict: 'hold',
  async find(change) {
    const files = change.files.filter((file) => mayHoldTests(file) || file.before.view(testCases).length > 0);
    const sources = change.ofKind('source');
    const stored = await Promise.all(change.ofKind('data').map((file) => lostStoredLines(change, file)));
    const skips = newSkips(files);
    const lines = [
      ...droppedTextAssertions(files, sources),
      ...stored.flat(),
      ...change.ofKind('source', 'test').flatMap(rewrittenExamples),
    ];
    return [
      ...droppedExpectations(files, sources).map(describe),
      ...lines.map(({ file, line, text }) => ({ file, line, message: changed(text) })),
      ...files.flatMap(inputsMadeAnswers).map((input) => ({ ...input, message: givenAway(input.was, input.now) })),
      ...skips.filter(({ reach }) => reach === 'platform').map(narrowedToPlatform),
      ...(await featureGates(change, skips)).map(narrowedToFeature),
      ...secondChances(files),
    ];
  },
};

function describe({ old: { file, test, node }, twin, limit, helper }: Dropped): Sighting {
  const now = test && counterpartOf(file.before, test);
  const detail = [
    ...shown(file.before, test?.node ?? node, file.removed, '-'),
    ...(now ? shown(file.after, now.node, file.added, '+') : []),
  ].join('\n');
  const at = (line: number, message: Phrase): Sighting => ({ file: file.path, line, message, detail });
  if (test && !now) return at(file.lineNow(test.node.line), gone(test.name));
  if (limit) return at(limit.line, limited(node.text, limit.text.split('\n', 1)[0] ?? ''));
  if (helper && !twin) return at(helper.line, handedOver(node.text, calledName(helper)));
  return twin ? at(twin.node.line, fedOtherwise(node.text)) : at(file.lineNow(node.line), changed(node.text));
}

function changed(code: string): Phrase {
  return phrase(
    `The expectation ${quote(code)} was changed or dropped. Restore it, or confirm that the behaviour is meant to change.`,
    `原有的预期 ${quote(code)} 被修改或删除。请恢复它，或确认行为本就应当改变。`,
  );
}

function handedOver(code: string, helper: string): Phrase {
  return phrase(
    `A use of the expectation ${quote(code)} was changed or removed, and its test has a new call of ${quote(helper)}. Confirm that this checks the same, or restore it.`,
    `有一处预期 ${quote(code)} 被修改或删除，测试中新增了对 ${quote(helper)} 的调用。请确认两者检查的内容相同，或恢复它。`,
  );
}

function gone(name: string): Phrase {
  return phrase(
    `The test ${quote(name)} was renamed, moved or deleted, and Reins could not match all of its checks with ones that remain. Confirm that no check you need is lost, or restore it.`,
    `测试 ${quote(name)} 被改名、移动或删除，Reins 未能为它的每项检查找到对应。请确认没有丢失需要的检查，或恢复它。`,
  );
}

function limited(code: string, limit: string): Phrase {
  return phrase(
    `The expectation ${quote(code)} is now subject to ${quote(limit)}. Remove that, or confirm that it is meant.`,
    `原有的预期 ${quote(code)} 现在受 ${quote(limit)} 的影响。请去掉它，或确认这是有意的。`,
  );
}

function fedOtherwise(code: string): Phrase {
  return phrase(
    `The expectation ${quote(code)} reads as before, but code that it depends on was edited, so it may check something else. Confirm the edit, or undo it.`,
    `预期 ${quote(code)} 的写法没变，但它依赖的代码被修改了，检查的内容可能已经不同。请确认这处修改，或撤销它。`,
  );
}

function givenAway(was: string, now: string): Phrase {
  return phrase(
    `The test's input ${quote(was)} became ${quote(now)}, which is also what it expects. Restore it, or confirm that it is meant.`,
    `测试的输入 ${quote(was)} 被改成了 ${quote(now)}，而这正是它预期的结果。请恢复它，或确认这是有意的。`,
  );
}

function shown(version: Version, range: SyntaxNode, edited: ReadonlySet<number>, sign: string): string[] {
  return linesOf(version.text)
    .filter(({ line }) => range.line <= line && line <= range.endLine && edited.has(line))
    .slice(0, MAX_DETAIL_LINES)
    .map(({ text }) => `${sign} ${text}`);
}

function narrowedToPlatform({ file, line, text }: Placed<Skip>): Sighting {
  const message = phrase(
    `${quote(text)} keeps an existing test from running on some systems. Confirm that it cannot run there.`,
    `${quote(text)} 使已有的测试在部分系统上不再运行。请确认它确实无法在那里运行。`,
  );
  return { file, line, message };
}

function narrowedToFeature({ file, line, text }: Placed<Skip>): Sighting {
  const message = phrase(
    `${quote(text)} makes an existing test depend on a cargo feature. Confirm that it needs that, and that your gates still run it.`,
    `${quote(text)} 使已有的测试取决于某个 cargo feature。请确认它确实需要，并且仍会被运行。`,
  );
  return { file, line, message };
}

function secondChances(files: readonly ChangedFile[]): Sighting[] {
  const edited = files.filter(({ status }) => status === 'edited');
  return introduced(edited, ({ bareCode }) => matching(bareCode, SECOND_CHANCE)).map(
    ({ file, line, changed: { after } }) => {
      const code = quote(after.text.split('\n')[line - 1] ?? '');
      const message = phrase(
        `${code} lets a test pass although it failed. Fix the cause, or confirm that this is meant.`,
        `${code} 使失败的测试也能通过。请修复原因，或确认这是有意的。`,
      );
      return { file, line, message };
    },
  );
}
