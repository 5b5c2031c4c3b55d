import { parse as parseToml } from 'smol-toml';
import type { Folder, FoundGate, GateKind, Toolchain } from './toolchain';

interface Pyproject {
  readonly 'build-system'?: unknown;
  readonly project?: { readonly dependencies?: string[]; readonly 'optional-dependencies'?: Record<string, unknown> };
  readonly 'dependency-groups'?: Record<string, unknown>;
  readonly tool?: { readonly uv?: { readonly workspace?: { readonly members?: string[] } } };
}

/** How a project's tools get installed, and how one of them is then run. */
interface Environment {
  readonly setup?: string;
  readonly run: (module: string) => string;
}

interface Checker {
  readonly kind: GateKind;
  readonly module: string;
  readonly args: string;
  /** Its own config files, and its section in the shared ones. */
  readonly files: readonly string[];
  readonly section: RegExp;
}

const CHECKERS: readonly Checker[] = [
  {
    kind: 'lint',
    module: 'ruff',
    args: 'check --no-fix .',
    files: ['ruff.toml', '.ruff.toml'],
    section: /^\[tool\.ruff/m,
  },
  { kind: 'lint', module: 'flake8', args: '--extend-exclude .venv', files: ['.flake8'], section: /^\[flake8]/m },
  { kind: 'typecheck', module: 'mypy', args: '', files: ['mypy.ini', '.mypy.ini'], section: /^\[(tool\.)?mypy]/m },
];

const FOR_CHECKS = /^(dev|develop|development|tests?|testing|lint|linting|typing|types?|mypy)$/;
const REQUIREMENTS = /^(?:requirements(?:[-_/](\w+))?|(\w+)[-_]requirements)\.txt$/;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests?)\.py$/;

export const python: Toolchain = {
  name: 'python',
  manifests: /^(pyproject\.toml|setup\.py|setup\.cfg|requirements([-_]\w+)?\.txt|pytest\.ini|manage\.py)$/,
  configs: /^(tox\.ini|\.?mypy\.ini|.*requirements\.txt|(dev|tests?|testing|base|lint)\.txt)$/,
  detect(folder) {
    const pyproject = readPyproject(folder);
    const declared = ['pyproject.toml', 'setup.py', 'setup.cfg', ...requirementFiles(folder)]
      .map((file) => folder.text(file))
      .join('\n');
    // A tool counts only where the project depends on it, since only then is its version the one that passes.
    const dependsOn = (name: string): boolean =>
      new RegExp(`(^\\s*|["'])${name}(?![\\w.]|-\\w+ =)`, 'm').test(declared);
    const isDjango = folder.has('manage.py') && !dependsOn('pytest');
    const hasTests = folder.files.some((file) => TEST_FILE.test(file));
    const environment = environmentOf(folder, pyproject, hasTests && !isDjango && !dependsOn('pytest'));
    const checks = checkersOf(folder, dependsOn).map((checker) => checkGate(checker, folder, environment));
    return {
      setup: environment.setup,
      gates: [...checks, ...(hasTests ? [testGate(environment, isDjango)] : [])],
      members: pyproject.tool?.uv?.workspace?.members,
    };
  },
};

function readPyproject(folder: Folder): Pyproject {
  try {
    return parseToml(folder.text('pyproject.toml'));
  } catch {
    return {};
  }
}

function requirementFiles({ files }: Folder): string[] {
  return files.filter((file) => {
    const match = REQUIREMENTS.exec(file);
    const purpose = match?.[1] ?? match?.[2] ?? 'base';
    return match !== null && (purpose === 'base' || FOR_CHECKS.test(purpose));
  });
}

/** Each worktree gets a `.venv` of its own, so an editable install points at that worktree. */
function environmentOf(folder: Folder, pyproject: Pyproject, lacksPytest: boolean): Environment {
  const extras = extrasOf(folder, pyproject);
  const groups = Object.keys(pyproject['dependency-groups'] ?? {}).filter((name) => FOR_CHECKS.test(name));
  const inVenv = (module: string): string => `.venv/bin/python -m ${module}`;

  if (folder.has('uv.lock') || pyproject.tool?.uv?.workspace) {
    const flags = [
      ...(pyproject.tool?.uv?.workspace ? ['--all-packages'] : []),
      ...extras.map((name) => `--extra ${name}`),
      ...groups.filter((name) => name !== 'dev').map((name) => `--group ${name}`),
    ];
    const setup = ['uv sync', ...flags, ...(lacksPytest ? ['&& uv pip install pytest'] : [])].join(' ');
    return { setup, run: (module) => `uv run --no-sync python -m ${module}` };
  }
  if (folder.has('poetry.lock')) {
    const setup = 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --all-extras';
    return { setup: lacksPytest ? `${setup} && ${inVenv('pip install pytest')}` : setup, run: inVenv };
  }
  const isPackage =
    folder.has('setup.py') || Boolean(pyproject['build-system'] ?? pyproject.project?.dependencies?.length);
  const wanted = [
    ...(isPackage || extras.length > 0 ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : []),
    ...requirementFiles(folder).map((file) => `-r ${file}`),
    ...groups.map((name) => `--group ${name}`),
  ];
  if (wanted.length === 0) return { run: (module) => `python3 -m ${module}` };
  const steps = [
    'python3 -m venv .venv',
    ...(groups.length > 0 ? [inVenv("pip install 'pip>=25.1'")] : []),
    inVenv(['pip install', ...wanted, ...(lacksPytest ? ['pytest'] : [])].join(' ')),
  ];
  return { setup: steps.join(' && '), run: inVenv };
}

function extrasOf(folder: Folder, { project }: Pyproject): string[] {
  const legacy = `${folder.text('setup.py')}\n${folder.text('setup.cfg')}`.split('extras_require')[1] ?? '';
  const legacyNames = [...legacy.matchAll(/["'](\w+)["']\s*:|^(\w+) *=/gm)].map((match) => match[1] ?? match[2] ?? '');
  const names = new Set([...Object.keys(project?.['optional-dependencies'] ?? {}), ...legacyNames]);
  return [...names].filter((name) => FOR_CHECKS.test(name));
}

function checkersOf(folder: Folder, dependsOn: (name: string) => boolean): Checker[] {
  const shared = sharedConfig(folder);
  const used = CHECKERS.filter(
    ({ module, files, section }) => dependsOn(module) && (folder.has(...files) || section.test(shared)),
  );
  return used.filter((checker) => used.find(({ kind }) => kind === checker.kind) === checker);
}

function sharedConfig(folder: Folder): string {
  return ['pyproject.toml', 'setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini']
    .map((file) => folder.text(file))
    .join('\n');
}

function checkGate({ kind, module, args }: Checker, folder: Folder, { run }: Environment): FoundGate {
  return { kind, run: `${run(module)} ${module === 'mypy' ? mypyTargets(folder) : args}`.trim() };
}

/** The packages, and not the tests, which few projects type. Nothing where the config names its own targets. */
function mypyTargets(folder: Folder): string {
  if (/^\[(tool\.)?mypy](?:(?!^\[)[^])*^(files|packages|modules) *=/m.test(sharedConfig(folder))) return '';
  if (folder.files.some((file) => /^src\/.*\.py$/.test(file))) return 'src';
  const packages = folder.files.flatMap(
    (file) => /^(?!tests?\/|docs\/|examples\/)(\w+)\/__init__\.py$/.exec(file)?.[1] ?? [],
  );
  return packages.join(' ') || '.';
}

function testGate({ run }: Environment, isDjango: boolean): FoundGate {
  return { kind: 'test', run: isDjango ? `${run('manage')} test` : run('pytest') };
}
