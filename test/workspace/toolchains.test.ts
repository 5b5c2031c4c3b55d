// Real test runs inside the sandbox. Only this machine's toolchains are used; the home folder is an empty one.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';
import { waitFor } from '../support/wait';
import { makeWorkspace, ordinaryUser, outputOf, run, signal } from './support';

const RUSTUP = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(homedir(), '.rustup') };

const PROJECTS = {
  npm: {
    setup: 'npm install --offline --no-audit',
    command: 'npm test',
    source: ['sum.js', 'module.exports = (a, b) => a + b;'],
    files: {
      'package.json': JSON.stringify({ scripts: { test: 'node --test' }, dependencies: { two: 'file:two' } }),
      'two/package.json': '{"name": "two", "version": "1.0.0"}',
      'two/index.js': 'module.exports = 2;',
      'sum.test.js': "require('node:assert').equal(require('./sum')(1, require('two')), 3);",
    },
  },
  pytest: {
    command: 'pytest -q',
    source: ['calc.py', 'def total(a, b):\n    return a + b\n'],
    files: {
      'test_calc.py':
        'from calc import total\ndef test_total(tmp_path):\n    (tmp_path / "x").touch()\n    assert total(1, 2) == 3\n',
    },
  },
  go: {
    command: 'go test -vet=off ./...',
    source: ['sum.go', 'package sum\nfunc Sum(a, b int) int { return a + b }\n'],
    files: {
      'go.mod': 'module example.com/sum\ngo 1.19\n',
      'sum_test.go':
        'package sum\nimport "testing"\nfunc TestSum(t *testing.T) { if Sum(1, 2) != 3 { t.Fatal("assert") } }\n',
    },
  },
  cargo: {
    command: 'cargo test --lib',
    source: [
      'src/lib.rs',
      'pub fn sum(a: i32, b: i32) -> i32 { a + b }\n#[test] fn adds() { assert_eq!(sum(1, 2), 3); }\n',
    ],
    files: { 'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n' },
  },
};

for (const [program, { setup, command, source, files }] of Object.entries(PROJECTS)) {
  describeWith('bwrap', program)(`${program} in the sandbox`, () => {
    test('passes good code, and fails bad code in the same worktree whatever its caches hold', async () => {
      const [file, text] = source;
      const { workspace, repo, base } = await makeWorkspace({
        files: { ...files, [file]: text },
        settings: { setup },
        env: RUSTUP,
      });
      const worktree = await workspace.forGates(base, { signal });
      await outputOf(worktree, command);
      await worktree.reset(repo.commit({ [file]: text.replace('a + b', 'a - b') }));
      const { exitCode, output, blocked } = await run(worktree, command);
      expect([exitCode > 0, blocked]).toEqual([true, undefined]);
      expect(output).toMatch(/assert/i);
    });
  });
}

describeWith(
  'bwrap',
  'socat',
  'initdb',
  'postgres',
  'psql',
)('a real Postgres', () => {
  let server;
  let port;

  beforeAll(async () => {
    const free = net.createServer().listen(0, '127.0.0.1');
    await once(free, 'listening');
    ({ port } = free.address());
    await once(free.close(), 'close');

    const folder = scratchFolder();
    const options = { cwd: folder, env: { PATH: process.env.PATH }, ...ordinaryUser([folder]) };
    execFileSync('initdb', ['--no-sync', '--auth=trust', '--username=app', 'data'], options);
    server = spawn('postgres', ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', folder], options);
    let log = '';
    server.stderr.on('data', (text) => (log += text));
    await waitFor('Postgres', () => log.includes('ready to accept'));
  });

  afterAll(async () => {
    server.kill('SIGINT');
    await once(server, 'exit');
  });

  test('is reached once it is named in services, by URL or by its usual variables', async () => {
    const env = {
      DATABASE_URL: `postgres://app:pw@localhost:${port}/postgres`,
      PGPORT: `${port}`,
      PGUSER: 'app',
      PGDATABASE: 'postgres',
    };
    const { workspace, base } = await makeWorkspace({ env, settings: { services: [`localhost:${port}`] } });
    expect((await workspace.precheck()).at(-1)).toMatchObject({ name: 'service', state: 'ok' });
    const queries = `psql $DATABASE_URL -qc "create table t$REINS_SLOT as select 42"; psql -Atc "select * from t$REINS_SLOT"`;
    expect(await outputOf(await workspace.forGates(base, { signal }), queries)).toBe('42');
  });

  test('is out of reach otherwise, and the failure says how to allow it', async () => {
    const { workspace, base } = await makeWorkspace();
    const { blocked } = await run(
      await workspace.forGates(base, { signal }),
      `psql -h localhost -p ${port} -U app -c "select 1"`,
    );
    expect(blocked.en).toContain(`add "localhost:${port}" to "services"`);
  });
});
