// File tools run outside the sandbox, so every path that a model names passes through here.
import { lstat, realpath } from 'node:fs/promises';
import path from 'node:path';
import picomatch from 'picomatch';
import { unlessMissing } from '../../common/missing';
import { isWithin } from '../../workspace/folders';
import { ToolError } from './tool';

/** Also the spellings that macOS and Windows take for `.git`. */
const GIT_FOLDER = /^(\.git|git~\d)[. ]*(:.*)?$/i;
const INVISIBLE = /\p{Cf}/gu;

/** Where a path really leads, links followed. It need not exist, but must lie in the worktree and outside `.git`. */
export async function resolveInside(worktree: string, given: string): Promise<{ file: string; name: string }> {
  const root = await realpath(worktree);
  const file = await realLocation(path.resolve(root, given));
  const parts = path.relative(root, file).split(path.sep);
  if (!isWithin(root, file)) throw new ToolError(`${given} is outside the worktree.`);
  if (parts.some((part) => GIT_FOLDER.test(part.replace(INVISIBLE, '')))) {
    throw new ToolError(`${given} is git's own, and off limits.`);
  }
  return { file, name: parts.join('/') };
}

export async function resolveWritable(worktree: string, given: string, globs?: readonly string[]): Promise<string> {
  const { file, name } = await resolveInside(worktree, given);
  if (globs && !picomatch([...globs], { dot: true })(name)) {
    throw new ToolError(`${name} is not yours to write. You may write: ${globs.join(', ') || 'nothing'}.`);
  }
  return file;
}

async function realLocation(file: string): Promise<string> {
  const real = await unlessMissing(realpath(file));
  if (real !== undefined) return real;
  if (await unlessMissing(lstat(file))) throw new ToolError(`${path.basename(file)} is a link that leads nowhere.`);
  const folder = path.dirname(file);
  return folder === file ? file : path.join(await realLocation(folder), path.basename(file));
}
