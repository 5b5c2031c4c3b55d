import path from 'node:path';
import type { Environment } from '../../settings/device';
import { isGeneratedFile, isTestFile } from '../../syntax/file-kinds';
import type { Bench } from './bench';
import type { NamedGate } from './gate-run';

const INSTALLS_PYTHON = /\b(pip3?|uv|poetry|pdm|pipenv|hatch|conda|tox)\b/;
const PYTHON_PROJECT = /(?<=^|\/)(pyproject\.toml|setup\.(py|cfg))$/;
const PACKAGE = /(?<=^|\/)[^/]+\/__init__\.py$/;
/** Where in a project its packages may be. */
const LAYOUTS = ['src/', 'lib/', 'python/', ''];

/**
 * Where `setup` makes no Python environment, a gate runs in the user's own, in which the project is often an editable
 * install of the main checkout. PYTHONPATH is searched before that, so it is made to name this checkout.
 */
export function ownCheckoutEnv({ cwd = '.' }: NamedGate, { files, worktree, settings }: Bench): Environment {
  if (INSTALLS_PYTHON.test(settings.setup ?? '')) return {};
  const here = path.posix.normalize(`${cwd}/`).replace(/^\.\//, '');
  const projects = foldersWith(files, PYTHON_PROJECT);
  const own = [...new Set([here, ''])].filter((root) => projects.has(root));
  const nested = [...projects].filter((root) => root.startsWith(here) && !isSideProject(root));
  const holdsPackage = foldersWith(files, PACKAGE);
  const folders = new Set([
    ...own.flatMap((root) => [`${root}src/`, root]),
    // Elsewhere, a loose file might hide a module of Python's own.
    ...[...own, ...nested].flatMap((root) => LAYOUTS.map((name) => root + name)).filter((one) => holdsPackage.has(one)),
  ]);
  const searched = [...folders].filter((folder) => projects.has(folder) || !files.has(`${folder}__init__.py`));
  if (searched.length === 0) return {};
  return { PYTHONPATH: searched.map((folder) => path.resolve(worktree.path, folder)).join(path.delimiter) };
}

/** Each ends in a slash, but for the root, which is empty. */
function foldersWith(files: ReadonlySet<string>, ending: RegExp): Set<string> {
  return new Set([...files].filter((file) => ending.test(file)).map((file) => file.replace(ending, '')));
}

function isSideProject(root: string): boolean {
  return isTestFile(root) || isGeneratedFile(root) || /(^|\/)(examples?|docs?|templates?)\//.test(root);
}
