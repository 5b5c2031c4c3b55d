import type { Change } from '../../journal/records';
import { isSourceFile } from '../../syntax/file-kinds';
import { diffOf } from '../../workspace/changes';
import type { Repository } from '../../workspace/repository';
import type { ChangedLines } from './coverage';

/** Blank lines, comments and lone brackets, which only some coverage tools count. */
const NO_CODE = /^\s*([()[\]{};,]*\s*$|\/\/|\/\*|\*(\s|\/|$)|#(\s|$))/;

export async function changedLines(
  repository: Repository,
  change: Pick<Change, 'base' | 'commit'>,
): Promise<ChangedLines> {
  const { parsePatch } = await import('diff');
  const changed: Record<string, number[]> = {};
  for (const { newFileName, hunks } of parsePatch(await diffOf(repository, change))) {
    const file = newFileName?.replace(/^b\//, '') ?? '';
    if (!isSourceFile(file) || /\.(d\.[cm]?ts|pyi)$/.test(file)) continue;
    changed[file] = hunks.flatMap(({ newStart, lines }) =>
      lines
        .filter((line) => /^[ +]/.test(line))
        .flatMap((line, index) => (line.startsWith('+') && !NO_CODE.test(line.slice(1)) ? [newStart + index] : [])),
    );
  }
  return changed;
}
