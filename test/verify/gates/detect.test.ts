import { chmodSync } from 'node:fs';
import path from 'node:path';
import { detectGates } from '../../../src/verify/gates/detect/detect';
import { findRepository } from '../../../src/workspace/repository';
import { treeAt } from '../../../src/workspace/tree';
import { makeRepository } from '../../support/repository';
import { scratchFolder, writeFiles } from '../../support/scratch';

/** Detects on a device that has just these of the optional programs. */
async function detect(files, programs = []) {
  const texts = Object.entries(files).map(([name, text]) => [
    name,
    typeof text === 'string' ? text : JSON.stringify(text),
  ]);
  const { root, env } = makeRepository(Object.fromEntries(texts));
  const bin = scratchFolder();
  for (const program of programs) {
    writeFiles(bin, { [program]: '' });
    chmodSync(path.join(bin, program), 0o755);
  }
  const { setup, gates } = await detectGates(treeAt(await findRepository(root, env), 'HEAD'), { PATH: bin });
  return { setup, gates, runs: Object.fromEntries(Object.entries(gates).map(([name, { run }]) => [name, run])) };
}

describe('Node', () => {
  const scripts = { lint: 'eslint .', typecheck: 'tsc --noEmit', test: 'jest', build: 'vite build' };

  test.each([
    ['npm', { 'package-lock.json': {} }, 'npm ci || npm install'],
    ['npm', {}, 'npm install --no-package-lock'],
    ['pnpm', { 'pnpm-lock.yaml': '' }, 'pnpm install --no-frozen-lockfile'],
    ['yarn', { 'yarn.lock': '' }, 'YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install'],
  ])('the lock file picks %s, and the cheap gates come first', async (manager, files, setup) => {
    const found = await detect({ 'package.json': { scripts }, ...files });
    expect(found.setup).toBe(setup);
    expect(Object.entries(found.runs)).toEqual([
      ['lint', `${manager} run lint`],
      ['typecheck', `${manager} run typecheck`],
      ['test', `${manager} test`],
    ]);
  });

  test('packageManager outranks a leftover lock file, and a BOM does no harm', async () => {
    const manifest = `\uFEFF${JSON.stringify({ packageManager: 'pnpm@9.0.0', scripts: { test: 'jest' } })}`;
    expect((await detect({ 'package.json': manifest, 'package-lock.json': {} })).runs).toEqual({ test: 'pnpm test' });
  });

  test.each([
    [{ test: 'echo "Error: no test specified" && exit 1' }, {}],
    [{ test: 'echo ok' }, {}],
    [{ test: 'jest --watch', 'test:ci': 'jest' }, { test: 'npm run test:ci' }],
    [{ test: 'jest --watchAll=false' }, { test: 'npm test' }],
    [{ 'test:lint': 'eslint .', test: 'run-s "test:*"' }, { test: 'npm test' }],
    [{ lint: 'eslint --fix .', test: 'jest' }, { test: 'npm test' }],
    [{ lint: 'eslint .', test: 'npm run lint && jest' }, { test: 'npm test' }],
    [
      { build: 'tsc', test: 'node --test dist/' },
      { build: 'npm run build', test: 'npm test' },
    ],
  ])('a script that checks nothing, never ends or runs twice is no gate: %j', async (scripts, runs) => {
    expect((await detect({ 'package.json': { scripts } })).runs).toEqual(runs);
  });

  test('a workspace is installed once, and tested in its members where the root has no script', async () => {
    const found = await detect({
      'package.json': {},
      'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
      'packages/a/package.json': { main: './dist/index.js', scripts: { build: 'tsup', test: 'vitest' } },
      'packages/b/package.json': { scripts: { test: 'vitest' } },
    });
    expect(found.setup).toBe('pnpm install --no-frozen-lockfile');
    expect(found.runs).toEqual({ build: 'pnpm --recursive run build', test: 'pnpm --recursive run test' });
  });

  test("one member's placeholder script does not turn a workspace red, and members have no paths", async () => {
    const { gates } = await detect({
      'package.json': { workspaces: ['packages/*'] },
      'packages/a/package.json': { scripts: { test: 'jest' } },
      'packages/b/package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } },
    });
    expect(gates).toEqual({ 'a-test': { run: 'npm test', cwd: 'packages/a' } });
  });
});

describe('Python', () => {
  const pyproject = `[build-system]
[project]
name = "shop"
[project.optional-dependencies]
test = ["pytest", "ruff==0.6", "mypy"]
docs = ["sphinx"]
[tool.ruff]
[tool.mypy]
`;
  const project = { 'pyproject.toml': pyproject, 'src/shop/__init__.py': '', 'tests/test_shop.py': '' };

  test('pip installs into a virtual environment of the checkout itself', async () => {
    const found = await detect(project);
    expect(found.setup).toBe("python3 -m venv .venv && .venv/bin/python -m pip install -e '.[test]'");
    expect(found.runs).toEqual({
      lint: '.venv/bin/python -m ruff check --no-fix .',
      typecheck: '.venv/bin/python -m mypy src',
      test: '.venv/bin/python -m pytest',
    });
  });

  test('uv installs in set-up, and never in a gate, which has no network', async () => {
    const found = await detect({ ...project, 'uv.lock': '' });
    expect(found.setup).toBe('uv sync --extra test');
    expect(found.runs.test).toBe('uv run --no-sync python -m pytest');
  });

  test("Poetry, with or without a lock file, never installs into the user's active environment", async () => {
    const { setup, runs } = await detect({ 'pyproject.toml': '[tool.poetry]\npytest = "*"\n', 'test_a.py': '' });
    expect(setup).toMatch(/^unset VIRTUAL_ENV CONDA_PREFIX && .*\|\| poetry lock\) && poetry install --all-extras$/);
    expect(runs.test).toBe('.venv/bin/python -m pytest');
  });

  test('requirements for the docs are left out, and pytest is added where it is not declared', async () => {
    const files = { 'requirements.txt': 'flask', 'requirements-dev.txt': 'faker', 'requirements-docs.txt': 'sphinx' };
    const { setup } = await detect({ ...files, 'test_app.py': '' });
    expect(setup).toMatch(/pip install -r requirements-dev.txt -r requirements.txt pytest$/);
  });

  test('a tool that is configured but not depended on is no gate', async () => {
    expect((await detect({ 'pyproject.toml': '[tool.ruff]\n', 'test_a.py': '' }, ['pytest'])).runs).toEqual({
      test: 'python3 -m pytest',
    });
  });

  test('tests with no manifest need no set-up where pytest is installed', async () => {
    expect(await detect({ 'test_a.py': '' }, ['pytest'])).toMatchObject({
      setup: undefined,
      runs: { test: 'python3 -m pytest' },
    });
  });

  test('pytest is told of a tests.py, unless the project has named its test files', async () => {
    const runOf = async (files) => (await detect({ 'tests.py': '', ...files }, ['pytest'])).runs.test;
    expect(await runOf({})).toBe("python3 -m pytest -o 'python_files=test_*.py *_test.py tests.py'");
    expect(await runOf({ 'pytest.ini': '[pytest]\npython_files = *.py\n' })).toBe('python3 -m pytest');
  });

  test('Django runs its own tests', async () => {
    const { runs } = await detect({ 'requirements.txt': 'Django', 'site/manage.py': '', 'site/shop/tests.py': '' });
    expect(runs).toEqual({ test: '.venv/bin/python site/manage.py test site' });
  });
});

test.each([
  ['Go', { 'go.mod': 'module a' }, [], { lint: 'go vet ./...', test: 'go test ./...' }],
  [
    'Go with its linter',
    { 'go.mod': '', '.golangci.yml': '' },
    ['golangci-lint'],
    { lint: 'golangci-lint run', test: 'go test ./...' },
  ],
  [
    'Cargo',
    { 'Cargo.toml': '[package]' },
    ['cargo-clippy'],
    { lint: 'cargo clippy --offline', test: 'cargo test --offline' },
  ],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '[workspace]', 'a/Cargo.toml': '' },
    [],
    { test: 'cargo test --workspace --offline' },
  ],
  ['Maven', { 'pom.xml': '<modules>', mvnw: '', 'a/pom.xml': '' }, [], { test: './mvnw -B --offline test' }],
  [
    'Gradle',
    { 'settings.gradle.kts': '', gradlew: '', 'a/build.gradle.kts': '' },
    [],
    { test: './gradlew --no-daemon --offline test' },
  ],
  ['Maven beside Gradle', { 'pom.xml': '', 'build.gradle': '' }, [], { test: 'mvn -B --offline test' }],
  ['a Makefile', { Makefile: 'all:\n\tcc a.c\ncheck: all\n\t./a.out\n' }, [], { test: 'make check' }],
  ['nothing known', { 'README.md': '' }, [], {}],
  ['broken manifests', { 'package.json': '{"scripts": ', 'pyproject.toml': '[[' }, [], {}],
])('%s gives its usual gates', async (_name, files, programs, runs) => {
  expect((await detect(files, programs)).runs).toEqual(runs);
});

test('each package of a monorepo gets its own gates, and examples and fixtures get none', async () => {
  const { setup, gates } = await detect({
    'web app/package.json': { scripts: { test: 'vitest' } },
    'web app/package-lock.json': {},
    'services/api/go.mod': 'module api\nreplace shared => ../shared',
    'examples/demo/package.json': { scripts: { test: 'jest' } },
    'services/api/testdata/go.mod': '',
  });
  expect(setup).toBe("(cd 'web app' && (npm ci || npm install)) && (cd services/api && go mod download)");
  expect(gates).toEqual({
    'api-lint': { run: 'go vet ./...', cwd: 'services/api' },
    'web app-test': { run: 'npm test', cwd: 'web app', paths: ['web app/**'] },
    'api-test': { run: 'go test ./...', cwd: 'services/api' },
  });
});
