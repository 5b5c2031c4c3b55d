import path from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { pythonEnvironment, readPyproject, requirementFiles } from './python-environment';
import { isProduct, type Folder, type FoundGate, type Toolchain } from './toolchain';

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const PYTEST_CONFIGS = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const NESTED_PROJECT = /\/(pyproject\.toml|setup\.py|requirements\.txt)$/;

export const python: Toolchain = {
  name: 'python',
  manifests: /^(pyproject\.toml|setup\.py|requirements([-_](dev|tests?))?\.txt)$/,
  configs: /^(setup\.cfg|(tox|pytest)\.ini|\.?mypy\.ini|.*requirements.*\.txt|(dev|tests?|testing|base|lint)\.txt)$/,
  optionalPrograms: ['pytest'],
  detect(folder) {
    const members = readPyproject(folder).tool?.uv?.workspace?.members ?? [];
    const nestedManifests = folder.files.filter((file) => NESTED_PROJECT.test(file) && isProduct(file));
    const nested = [...new Set(nestedManifests.map((file) => path.posix.dirname(file)))];
    const memberFolders = nested.filter((cwd) => picomatch(members)(cwd));
    const dependsOn = dependencies(folder, memberFolders);

    const tests = folder.files.filter((file) => TEST_FILE.test(file));
    const hasTests = (cwd: string): boolean => tests.some((file) => file.startsWith(`${cwd}/`));
    const hasOwnTests = tests.some((file) => !nested.some((cwd) => file.startsWith(`${cwd}/`)));
    const django = dependsOn('pytest') ? undefined : folder.files.find((file) => /^(\w+\/)?manage\.py$/.test(file));
    const { setup, python } = pythonEnvironment(folder, tests.length > 0 && !django && !dependsOn('pytest'));

    const ownTests = django
      ? `${python} ${django} test ${path.posix.dirname(django)}`
      : [pytest(folder, python), ...nested.filter(hasTests).map((cwd) => `--ignore ${quote([cwd])}`)].join(' ');
    const gates: FoundGate[] = [
      ...checkGates(folder, python, dependsOn),
      ...(hasOwnTests ? [{ kind: 'test', run: ownTests } as const] : []),
      ...memberFolders.filter(hasTests).map((cwd) => ({ kind: 'test', run: `${python} -m pytest`, cwd }) as const),
    ];
    return { setup, gates, members };
  },
};

/** By itself pytest passes over a `tests.py`, and fails for want of tests. */
function pytest(folder: Folder, python: string): string {
  const isConfigured = PYTEST_CONFIGS.some((file) => /^python_files\b/m.test(folder.text(file)));
  const isOverlooked = !isConfigured && folder.files.some((file) => path.posix.basename(file) === 'tests.py');
  return `${python} -m pytest${isOverlooked ? " -o 'python_files=test_*.py *_test.py tests.py'" : ''}`;
}

/** Whether any manifest names a package, or a plugin of it, as a dependency. */
function dependencies(folder: Folder, members: readonly string[]): (name: string) => boolean {
  const manifests = ['pyproject.toml', 'setup.py', 'setup.cfg', ...members.map((cwd) => `${cwd}/pyproject.toml`)];
  const declared = [...manifests, ...requirementFiles(folder)].map((file) => folder.text(file)).join('\n');
  return (name) => new RegExp(`(^\\s*|["'])${name}(?![\\w.])`, 'm').test(declared);
}

/** A tool counts where the project both configures it and depends on it: another version may well not pass. */
function checkGates(folder: Folder, python: string, dependsOn: (name: string) => boolean): FoundGate[] {
  const configs = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini'];
  const config = configs.map((file) => folder.text(file)).join('\n');
  const uses = (tool: string, ...files: string[]): boolean =>
    dependsOn(tool) && (folder.has(...files) || new RegExp(`^\\[(tool\\.)?${tool}[\\].]`, 'm').test(config));

  const gates: FoundGate[] = [];
  if (uses('ruff', 'ruff.toml', '.ruff.toml')) gates.push({ kind: 'lint', run: `${python} -m ruff check --no-fix .` });
  else if (uses('flake8', '.flake8')) gates.push({ kind: 'lint', run: `${python} -m flake8 --extend-exclude .venv` });
  if (uses('mypy'))
    gates.push({ kind: 'typecheck', run: [python, '-m mypy', ...mypyTargets(folder, config)].join(' ') });
  return gates;
}

/** The packages, and not the tests, which few projects type. None where the config names its own. */
function mypyTargets({ files }: Folder, config: string): string[] {
  if (/^\[(tool\.)?mypy](?:(?!^\[)[^])*^(files|packages|modules) *=/m.test(config)) return [];
  if (files.some((file) => /^src\/.*\.py$/.test(file))) return ['src'];
  const packages = files.filter((file) => /^\w+\/__init__\.py$/.test(file) && isProduct(file));
  return packages.length > 0 ? packages.map((file) => path.posix.dirname(file)) : ['.'];
}
