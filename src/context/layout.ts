import { groupBy } from '../common/group-by';
import { phrase } from '../i18n/phrase';
import { clipped, pieceOf, type Piece } from './piece';

const LISTED_FILES = 40;
const LAYOUT_TOKENS = 400;

/** A map of the repository, for a task that leads to no code: its files if they are few, else its folders. */
export function layoutPiece(paths: readonly string[]): Piece {
  const folders = groupBy(paths, (path) => /^(?:[^/]+\/){1,2}/.exec(path)?.[0] ?? './');
  const largest = [...folders].sort(([, a], [, b]) => b.length - a.length);
  const lines = paths.length <= LISTED_FILES ? paths : largest.map(([folder, files]) => `${folder} ${files.length}`);
  const why = phrase('no source file matches the task', '没有源文件与任务匹配');
  const remark = paths.length <= LISTED_FILES ? 'all files' : 'folders, with their numbers of files';
  return pieceOf({ path: '.', kind: 'layout', why }, remark, clipped(lines.join('\n'), LAYOUT_TOKENS));
}
