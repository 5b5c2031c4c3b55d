import { phrase, type Phrase } from '../../../i18n/phrase';
import { isCodeFile, isTestFile } from '../../../syntax/file-kinds';
import { MAX_TEXT_BYTES } from '../../../workspace/blobs';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { listsDependencies } from '../config/dependencies';
import { docCommentLines } from '../doc-comments';
import { matcherOf } from '../globs';
import type { Rule, Sighting } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

interface Part {
  readonly paths: string[];
  lines: number;
}

/** Nobody would write one file in more steps than this. */
const MAX_TASKS_PER_FILE = 10;
const SETTINGS_FILE = /\.(env(\.\w+)?|jsonc?|ya?ml|toml|ini|cfg|conf(ig)?|properties)$/;

export const largeChange: Rule = {
  name: 'large-change',
  verdict: 'hold',
  find: (change) => [
    ...tooManyLines(change),
    ...hugeFiles(change),
    ...unreadableTexts(change),
    ...newlyUnparsed(change),
  ],
};

function tooManyLines(change: InspectedChange): Sighting[] {
  const { changedLines: limit, relax } = change.policy;
  const isRelaxed = matcherOf(relax[largeChange.name] ?? []);
  const counted = change
    .ofKind('source', 'other')
    .filter(({ path }) => !isRelaxed(path) && !isTestFile(path))
    .map((file) => ({ file, lines: changedLines(file) }));
  const total = counted.reduce((sum, { lines }) => sum + lines, 0);
  const [largest] = counted.toSorted((a, b) => b.lines - a.lines);
  if (total <= limit || !largest) return [];
  const advice = adviceFor(total, limit, largest.lines);
  const message = phrase(
    `The change has ${total} lines, not counting tests and docs, and the limit is ${limit}. ${advice.en}`,
    `不计测试和文档，改动共 ${total} 行，上限是 ${limit} 行。${advice.zh}`,
  );
  const parts = proposeSplit(counted, limit).map(
    ({ paths, lines }, index) => `${index + 1}. ${paths.join(', ')} (${lines})`,
  );
  return [{ file: largest.file.path, line: largest.file.firstChangedLine, message, detail: parts.join('\n') }];
}

function adviceFor(total: number, limit: number, inLargestFile: number): Phrase {
  if (inLargestFile > limit * MAX_TASKS_PER_FILE) {
    return phrase(
      `This file alone has ${inLargestFile}. If it is data or a tool's output, confirm it, or list it for large-change under relax in reins.md.`,
      `仅这个文件就有 ${inLargestFile} 行。如果它是数据或工具的输出，请确认，或在 reins.md 的 relax 下为 large-change 列出它。`,
    );
  }
  const tasks = Math.ceil(total / limit);
  return phrase(
    `Split it into ${tasks} or more tasks, or review it whole.`,
    `请拆成至少 ${tasks} 个任务，或整体审阅。`,
  );
}

/** Once landed, a file stays in the history for good. */
function hugeFiles({ unreadSizes }: InspectedChange): Sighting[] {
  return [...unreadSizes]
    .filter(([, bytes]) => bytes > MAX_TEXT_BYTES)
    .map(([file, bytes]) => {
      const size = `${(bytes / 2 ** 20).toFixed(1)} MiB`;
      const message = phrase(
        `This file has ${size}, too much to inspect. Remove it, or confirm that it belongs in the repository's history.`,
        `这个文件有 ${size}，大到无法检查。请删除它，或确认它应当进入仓库历史。`,
      );
      return { file, line: 1, message };
    });
}

/** Git and the rules take these for binary, though the tools that run them may not. */
function unreadableTexts(change: InspectedChange): Sighting[] {
  const message = phrase(
    'This file holds NUL characters, as UTF-16 text does, so it could not be inspected. Save it as UTF-8, or read it before it lands.',
    '这个文件含有 NUL 字符（UTF-16 文本就是这样），因此无法检查。请另存为 UTF-8，或在合入前审阅。',
  );
  return change
    .ofKind('source', 'test', 'other')
    .filter(({ path }) => (change.unreadSizes.get(path) ?? Infinity) <= MAX_TEXT_BYTES)
    .filter(({ path }) => isCodeFile(path) || listsDependencies(path) || SETTINGS_FILE.test(path))
    .map(({ path }) => ({ file: path, line: 1, message }));
}

/** Most rules need a syntax tree, so a file must not slip past them by growing out of the parser's limits. */
function newlyUnparsed(change: InspectedChange): Sighting[] {
  const isUnparsed = ({ language, text, tree }: Version): boolean => !!language && text !== '' && !tree;
  const message = phrase(
    'This file is too long or too deeply nested to inspect in full. Split it, or read it before it lands.',
    '这个文件太长或嵌套太深，无法完整检查。请拆分它，或在合入前审阅。',
  );
  return change
    .ofKind('source', 'test')
    .filter(({ before, after, linkTarget }) => isUnparsed(after) && !isUnparsed(before) && linkTarget === undefined)
    .map(({ path }) => ({ file: path, line: 1, message }));
}

function changedLines({ added, removed, before, after }: ChangedFile): number {
  return countIn(after, added) + countIn(before, removed);
}

function countIn(version: Version, lines: ReadonlySet<number>): number {
  return [...lines].filter((line) => !isTestCode(version, line) && !version.view(docCommentLines).has(line)).length;
}

/** Files come in the order of their paths, so neighbours stay together. */
function proposeSplit(counted: readonly { file: ChangedFile; lines: number }[], limit: number): Part[] {
  const parts: Part[] = [];
  for (const { file, lines } of counted.filter((entry) => entry.lines > 0)) {
    const last = parts.at(-1);
    if (last && last.lines + lines <= limit) {
      last.paths.push(file.path);
      last.lines += lines;
    } else {
      parts.push({ paths: [file.path], lines });
    }
  }
  return parts;
}
