// What tools leave behind. None of it is a task's work, even where the project forgot to ignore it.
import type { FileTree } from './tree';

const LEFTOVER =
  /(^|\/)(__pycache__\/|\.aider\.(chat|input|llm|tags)|(\.DS_Store|Thumbs\.db|nohup\.out|npm-debug\.log|yarn-error\.log|\.[^/]+\.swp)$)/;

/** As `patch`, `sed -i` and editors name their copy of a file. */
const BACKUP_SUFFIX = /(\.orig|\.rej|\.bak|~)$/;

const DEPENDENCY_FOLDER = /^(.*?\/)??(node_modules|\.venv|[^/]+\.egg-info)(?=\/|$)/;

/** Those of a change's paths that are litter. What the base holds never is. */
export async function litterAmong(paths: readonly string[], base: FileTree): Promise<Set<string>> {
  const suspects = paths.filter((file) => [LEFTOVER, BACKUP_SUFFIX, DEPENDENCY_FOLDER].some((sign) => sign.test(file)));
  if (suspects.length === 0) return new Set();
  const tracked = await base.files();
  const vendored = new Set([...tracked.keys()].map(dependencyFolderOf));
  const isLitter = (file: string): boolean => {
    if (tracked.has(file)) return false;
    const folder = dependencyFolderOf(file);
    if (folder && !vendored.has(folder) && !isFixture(folder)) return true;
    return LEFTOVER.test(file) || (tracked.has(file.replace(BACKUP_SUFFIX, '')) && !isFixture(file));
  };
  return new Set(suspects.filter(isLitter));
}

function dependencyFolderOf(file: string): string | undefined {
  return DEPENDENCY_FOLDER.exec(file)?.[0];
}

function isFixture(file: string): boolean {
  return /(^|\/)(_*fixtures?_*|testdata)\//.test(file);
}
