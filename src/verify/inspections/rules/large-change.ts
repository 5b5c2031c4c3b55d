import { phrase } from '../../../i18n/phrase';
import { isTestFile } from '../../../syntax/file-kinds';
import type { ChangedFile } from '../changed-file';
import { matcherOf } from '../globs';
import type { Rule } from '../rule';
import { isTestCode } from '../testing/cases';

interface Part {
  readonly paths: string[];
  lines: number;
}

export const largeChange: Rule = {
  name: 'large-change',
  verdict: 'hold',
  find(change) {
    const { changedLines: limit, relax } = change.policy;
    const isRelaxed = matcherOf(relax[this.name] ?? []);
    const counted = change
      .ofKind('source', 'other')
      .filter(({ path }) => !isRelaxed(path) && !isTestFile(path))
      .map((file) => ({ file, lines: changedLines(file) }));
    const total = counted.reduce((sum, { lines }) => sum + lines, 0);
    const largest = counted.toSorted((a, b) => b.lines - a.lines)[0]?.file;
    if (total <= limit || !largest) return [];
    const tasks = Math.ceil(total / limit);
    const message = phrase(
      `The change has ${total} lines, not counting tests and docs, and the limit is ${limit}. Split it into ${tasks} or more tasks, or review it whole.`,
      `不计测试和文档，改动共 ${total} 行，上限是 ${limit} 行。请拆成至少 ${tasks} 个任务，或整体审阅。`,
    );
    const parts = proposeSplit(counted, limit).map(
      ({ paths, lines }, index) => `${index + 1}. ${paths.join(', ')} (${lines})`,
    );
    return [{ file: largest.path, line: largest.firstChangedLine, message, detail: parts.join('\n') }];
  },
};

function changedLines({ added, removed, before, after }: ChangedFile): number {
  return (
    [...added].filter((line) => !isTestCode(after, line)).length +
    [...removed].filter((line) => !isTestCode(before, line)).length
  );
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
