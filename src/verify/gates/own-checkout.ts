import path from 'node:path';
import type { Environment } from '../../settings/device';
import type { Bench } from './bench';
import type { NamedGate } from './gate-run';

const INSTALLS_PYTHON = /\b(pip3?|uv|poetry|pdm|pipenv|hatch|conda|tox)\b/;

/**
 * Where `setup` makes no Python environment, a gate runs in the user's own, in which the project is often an editable
 * install of the main checkout. PYTHONPATH is searched before that, so it is made to name this checkout.
 */
export function ownCheckoutEnv({ cwd = '.' }: NamedGate, { files, worktree, settings }: Bench): Environment {
  if (INSTALLS_PYTHON.test(settings.setup ?? '')) return {};
  const roots = [...new Set([cwd, '.'].map((folder) => path.posix.normalize(`${folder}/`).replace(/^\.\//, '')))];
  const projects = roots.filter((root) =>
    ['pyproject.toml', 'setup.py', 'setup.cfg'].some((name) => files.has(root + name)),
  );
  if (projects.length === 0) return {};
  const folders = projects.flatMap((root) => (files.has(`${root}src/__init__.py`) ? [root] : [`${root}src`, root]));
  return { PYTHONPATH: folders.map((folder) => path.join(worktree.path, folder)).join(path.delimiter) };
}
