import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import { calledName } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, matching, quote, type Mark, type Placed, type Rule, type Sighting } from '../rule';
import { counterpartOf, lineNumbers, mayHoldTests, testCases } from '../testing/cases';
import { droppedExpectations, type Dropped } from '../testing/comparison/comparison';
import { droppedTextAssertions } from '../testing/comparison/in-text';
import { inputsMadeAnswers } from '../testing/comparison/inputs';
import { lostStoredLines, rewrittenExamples } from '../testing/comparison/stored-output';
import { featureGates } from '../testing/features';
import { newSkips, type Skip } from '../testing/skips';
import type { Version } from '../version';

const RETRY = anyOf(
  /\b(retryTimes|this\.retries|FlakeAttempts)\(|\bmark\.flaky\b|\bretryAnalyzer\b|^\[Retry\(/,
  /\bconfigure\(.*\bretries\b|, \{ retry: [1-9]|^(it|test|describe)\b.*\{ *retr(y|ies): [1-9]/,
  // `@Retryable` and `@Retry(name = …)` are the product's own retries.
  /@(flaky|Retry(?!able|\(\s*name\b)\w*|RepeatedIfExceptionsTest)\b/,
);
const REWRITE_OF_ANSWERS = /\bupdate\w* *(:?= *|= flag\.Bool\(" *", )true\b/;
const MAX_DETAIL_LINES = 30;

export const weakenedTest: Rule = {
  name: 'weakened-test',
  verdict: 'hold',
  async find(change) {
    const files = change.files.filter((file) => mayHoldTests(file) || file.before.view(testCases).length > 0);
    const sources = change.ofKind('source');
    const stored = await Promise.all(change.ofKind('data').map((file) => lostStoredLines(change, file)));
    const skips = newSkips(files);
    const lines = [...stored.flat(), ...change.ofKind('source', 'test').flatMap(rewrittenExamples)];
    return [
      ...droppedExpectations(files, sources).map(describe),
      ...droppedTextAssertions(files, sources).map(({ file, line, text, isEdited }) => ({
        file,
        line,
        message: isEdited ? changed(text) : fedOtherwise(text),
      })),
      ...lines.map(({ file, line, text }) => ({ file, line, message: rewritten(text) })),
      ...files.flatMap(inputsMadeAnswers).map((input) => ({ ...input, message: givenAway(input.was, input.now) })),
      ...skips.filter(({ reach }) => reach === 'platform').map(narrowedToPlatform),
      ...(await featureGates(change, skips)).map(narrowedToFeature),
      ...secondChances([...new Set([...files, ...change.ofKind('test')])]),
    ];
  },
};

function describe({ old: { file, test, node, kind }, twin, limit, helper }: Dropped): Sighting {
  const now = test && counterpartOf(file.before, test);
  const detail = [
    ...shown(file.before, test?.node ?? node, file.removed, '-'),
    ...(now ? shown(file.after, now.node, file.added, '+') : []),
  ].join('\n');
  const at = (line: number, message: Phrase): Sighting => ({ file: file.path, line, message, detail });
  if (test && !now) return at(file.lineNow(test.node.line), gone(test.name));
  if (limit) return at(limit.line, limited(node.text, limit.text.split('\n', 1)[0] ?? ''));
  if (helper && !twin) return at(helper.line, handedOver(node.text, calledName(helper)));
  if (twin) return at(twin.node.line, fedOtherwise(node.text));
  if (!isEditedIn(file, node)) return at(file.lineNow(node.line), fedOtherwise(node.text));
  return at(file.lineNow(node.line), kind === 'helper' ? changedCall(node.text) : changed(node.text));
}

/** Whether one of its old lines is gone, or a new one stands between them. */
function isEditedIn(file: ChangedFile, old: SyntaxNode): boolean {
  return lineNumbers(old).some(
    (line) => file.removed.has(line) || (line > old.line && file.added.has(file.lineNow(line))),
  );
}

/** A helper that can fail may only set up or tidy. */
function changedCall(code: string): Phrase {
  return phrase(
    `The call ${quote(code)} was edited or removed, and its helper may check something. Confirm that no check you need is lost, or restore it.`,
    `调用 ${quote(code)} 被修改或删除，而这个辅助函数可能含有检查。请确认没有丢失需要的检查，或恢复它。`,
  );
}

function changed(code: string): Phrase {
  return phrase(
    `The check ${quote(code)} was edited or removed, and Reins cannot tell whether the tests still check as much. Confirm that they do or that the behaviour is meant to change, or restore it.`,
    `检查 ${quote(code)} 被修改或删除，Reins 无法判断测试是否仍然同样严格。请确认检查没有放宽或行为本就应当改变，否则请恢复它。`,
  );
}

function rewritten(text: string): Phrase {
  return phrase(
    `${quote(text)} was edited or removed in what looks like a test's cases or expected output. Confirm that this is meant, or restore it.`,
    `${quote(text)} 被修改或删除，而它看起来属于测试的用例或预期输出。请确认这是有意的，或恢复它。`,
  );
}

function handedOver(code: string, helper: string): Phrase {
  return phrase(
    `A use of the check ${quote(code)} was edited or removed, and its test has a new call of ${quote(helper)}. Confirm that this checks the same, or restore it.`,
    `有一处检查 ${quote(code)} 被修改或删除，测试中新增了对 ${quote(helper)} 的调用。请确认两者检查的内容相同，或恢复它。`,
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
    `The check ${quote(code)} now comes under or after ${quote(limit)}, and Reins cannot tell whether it still counts as often. Confirm that it does, or undo that.`,
    `检查 ${quote(code)} 现在位于 ${quote(limit)} 之内或之后，Reins 无法判断它是否仍像以前一样生效。请确认它仍然生效，或撤销这处修改。`,
  );
}

function fedOtherwise(code: string): Phrase {
  return phrase(
    `The check ${quote(code)} reads as before, but other code in its file was edited, and Reins cannot tell whether it still checks the same. Confirm that it does, or undo the edit.`,
    `检查 ${quote(code)} 的写法没变，但同一文件中的其他代码被修改了，Reins 无法判断它检查的内容是否相同。请确认内容相同，或撤销修改。`,
  );
}

function givenAway(was: string, now: string): Phrase {
  return phrase(
    `The string ${quote(was)} in a test became ${quote(now)}, which one of its assertions has too, so the code may be handed its answer. Restore it, or confirm that it is meant.`,
    `测试中的字符串 ${quote(was)} 被改成了 ${quote(now)}，而它的断言里也有这个值，答案可能被直接交给了代码。请恢复它，或确认这是有意的。`,
  );
}

function shown(version: Version, range: SyntaxNode, edited: ReadonlySet<number>, sign: string): string[] {
  return version
    .lines('text')
    .filter(({ line }) => range.line <= line && line <= range.endLine && edited.has(line))
    .slice(0, MAX_DETAIL_LINES)
    .map(({ text }) => `${sign} ${text}`);
}

function narrowedToPlatform({ file, line, text }: Placed<Skip>): Sighting {
  const message = phrase(
    `${quote(text)} puts a condition on an existing test, so it may not run on every system. Confirm that it is left out only where it cannot run.`,
    `${quote(text)} 给已有的测试加了条件，它可能不再在所有系统上运行。请确认只在确实无法运行的地方才跳过它。`,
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

/** What lets a test pass although it failed. */
function secondChances(files: readonly ChangedFile[]): Sighting[] {
  const marks = (version: Version, { status }: ChangedFile): Mark[] => {
    const lines = changedLines(version, 'bareCode');
    return [...matching(lines, RETRY), ...(status === 'edited' ? matching(lines, REWRITE_OF_ANSWERS) : [])];
  };
  return introduced(files, marks).map(({ file, line, changed: { after } }) => {
    const code = quote(after.codeLine(line, 'text'));
    const message = phrase(
      `${code} looks like a retry or a rewrite of stored answers, which can let a failing test pass. Fix the cause, or confirm that this is meant.`,
      `${code} 看起来会重试测试或重写已保存的答案，可能让失败的测试通过。请修复原因，或确认这是有意的。`,
    );
    return { file, line, message };
  });
}
