import { parse as parseToml } from 'smol-toml';
import type { Folder } from './toolchain';

export interface Pyproject {
  readonly 'build-system'?: unknown;
  readonly project?: { readonly dependencies?: string[]; readonly 'optional-dependencies'?: Record<string, unknown> };
  readonly 'dependency-groups'?: Record<string, unknown>;
  readonly tool?: { readonly poetry?: unknown; readonly uv?: { readonly workspace?: { readonly members?: string[] } } };
}

/** How a project's tools get installed, and the interpreter that then has them. */
export interface PythonEnvironment {
  readonly setup?: string;
  readonly python: string;
}

const FOR_CHECKS = /^(dev|develop|development|tests?|testing|lint|linting|typing|types?|mypy)$/;
const REQUIREMENTS = /^(?:requirements(?:[-_/](\w+))?|(\w+)[-_]requirements)\.txt$/;
const VENV_PYTHON = '.venv/bin/python';
/** Poetry installs into any environment that is active, and refuses a lock file that is behind the manifest. */
const POETRY_STEPS = [
  'unset VIRTUAL_ENV CONDA_PREFIX',
  'export POETRY_VIRTUALENVS_IN_PROJECT=true',
  '(poetry check --lock || poetry lock)',
  'poetry install --all-extras',
];

/** Empty where the file is missing or broken; `setup` then reports the latter in the installer's own words. */
export function readPyproject(folder: Folder): Pyproject {
  try {
    return parseToml(folder.text('pyproject.toml'));
  } catch {
    return {};
  }
}

/** The requirements of the project and of its checks, but not those of its docs or its deployment. */
export function requirementFiles({ files }: Folder): string[] {
  return files.filter((file) => {
    const match = REQUIREMENTS.exec(file);
    const purpose = match?.[1] ?? match?.[2] ?? 'base';
    return match !== null && (purpose === 'base' || FOR_CHECKS.test(purpose));
  });
}

/** Each worktree gets a `.venv` of its own, so that an editable install points at that worktree. */
export function pythonEnvironment(folder: Folder, lacksPytest: boolean): PythonEnvironment {
  const pyproject = readPyproject(folder);
  if (folder.has('uv.lock') || pyproject.tool?.uv) return withUv(folder, pyproject, lacksPytest);
  if (!folder.has('poetry.lock') && !pyproject.tool?.poetry) return withPip(folder, pyproject, lacksPytest);
  return { setup: [...POETRY_STEPS, ...(lacksPytest ? [pip('pytest')] : [])].join(' && '), python: VENV_PYTHON };
}

function withUv(folder: Folder, pyproject: Pyproject, lacksPytest: boolean): PythonEnvironment {
  const words = [
    'uv sync',
    ...(pyproject.tool?.uv?.workspace ? ['--all-packages'] : []),
    ...extrasOf(folder, pyproject).map((name) => `--extra ${name}`),
    ...groupsOf(pyproject).flatMap((name) => (name === 'dev' ? [] : [`--group ${name}`])),
    ...(lacksPytest ? ['&& uv pip install --python .venv pytest'] : []),
  ];
  return { setup: words.join(' '), python: 'uv run --no-sync python' };
}

function withPip(folder: Folder, pyproject: Pyproject, lacksPytest: boolean): PythonEnvironment {
  const [extras, groups] = [extrasOf(folder, pyproject), groupsOf(pyproject)];
  const isPackage = folder.has('setup.py') || pyproject['build-system'] || pyproject.project?.dependencies?.length;
  const wanted = [
    ...(extras.length > 0 ? [`-e '.[${extras.join(',')}]'`] : []),
    ...(extras.length === 0 && isPackage ? ['-e .'] : []),
    ...requirementFiles(folder).map((file) => `-r ${file}`),
    ...groups.map((name) => `--group ${name}`),
  ];
  if (wanted.length === 0 && (!lacksPytest || folder.installed('pytest'))) return { python: 'python3' };
  const steps = [
    'python3 -m venv .venv',
    ...(groups.length > 0 ? [pip("'pip>=25.1'")] : []),
    pip(...wanted, ...(lacksPytest ? ['pytest'] : [])),
  ];
  return { setup: steps.join(' && '), python: VENV_PYTHON };
}

function pip(...args: string[]): string {
  return `${VENV_PYTHON} -m pip install ${args.join(' ')}`;
}

function groupsOf(pyproject: Pyproject): string[] {
  return Object.keys(pyproject['dependency-groups'] ?? {}).filter((name) => FOR_CHECKS.test(name));
}

function extrasOf(folder: Folder, { project }: Pyproject): string[] {
  const setuptools = `${folder.text('setup.py')}\n${folder.text('setup.cfg')}`.split('extras_require')[1] ?? '';
  const older = [...setuptools.matchAll(/["'](\w+)["']\s*:|^(\w+) *=/gm)].map((match) => match[1] ?? match[2] ?? '');
  const names = new Set([...Object.keys(project?.['optional-dependencies'] ?? {}), ...older]);
  return [...names].filter((name) => FOR_CHECKS.test(name));
}
