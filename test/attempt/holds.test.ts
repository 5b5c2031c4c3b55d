import { DOUBLE, PASS, taskWith } from './harness';

const GUARDED = { settings: { checkpoints: { security: ['src/double.js'] } } };
const WITH_PACKAGE = '{\n  "name": "sums",\n  "dependencies": { "left-pad": "1.3.0" }\n}\n';
/** Stands for an install: the gate is green only where `setup` has seen the new manifest. */
const INSTALLING = {
  files: { '.gitignore': 'installed.json\n' },
  settings: {
    setup: 'cp package.json installed.json',
    gates: { test: 'cmp package.json installed.json && node test/double.test.js' },
  },
};

describe('an approval', () => {
  test('survives a clean rebase, as does the evaluation, but the gates run again', async () => {
    const t = await taskWith(GUARDED);
    expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'security' }], then: 'land' });
    const base = t.repo.commit({ 'src/other.js': 'exports.other = 1;\n' });

    expect(await t.approve()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['generator', 'evaluator']);
    expect(t.progress()).toMatchObject({ change: { base }, evidence: { evaluation: { verdict: 'pass' } } });
    expect(t.progress().evidence.gates[0].cached).toBeFalsy();
  });

  test('holds for that patch only', async () => {
    const altered = { write: { 'src/double.js': 'exports.double = (n) => 2 * n;\n' } };
    const t = await taskWith({ ...GUARDED, roles: { generator: [{ write: DOUBLE }, altered] } });
    await t.attempt();
    await t.approve();
    expect(await t.sendBack('Turn it round.')).toMatchObject({ kind: 'held', reasons: [{ rule: 'security' }] });
  });

  test('does not follow an edit to another place that looks the same', async () => {
    const [open, close] = ['read', 'erase'].map((name) => `exports.${name} = (user) => {\n  log(user);\n`);
    const rest = '  return user.isAdmin;\n};\n';
    const access = (first, second) => ({ 'src/access.js': open + first + rest + close + second + rest });
    const exit = '  if (user.isGuest) return true;\n';
    const t = await taskWith({
      files: access('', ''),
      settings: { checkpoints: { security: ['src/access.js'] } },
      roles: { generator: [{ write: { ...DOUBLE, ...access(exit, '') } }, { write: access('', exit) }] },
    });
    await t.attempt();
    const { patch } = t.progress().change;
    expect(await t.approve()).toEqual({ kind: 'passed' });

    expect(await t.sendBack('Move it.')).toMatchObject({ kind: 'held' });
    expect(t.progress().change.patch).toBe(patch);
    expect(await t.approve()).toEqual({ kind: 'passed' });
  });

  test('never lifts a red gate', async () => {
    const t = await taskWith(GUARDED);
    await t.attempt();
    t.repo.commit({ 'test/alone.test.js': "process.exit(require('fs').existsSync('src/double.js') ? 1 : 0);\n" });
    expect(await t.approve()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'gate' }] });
  });

  test("does not cover work that was swapped in after the evaluator's verdict", async () => {
    const t = await taskWith({});
    await t.attempt();
    t.job.progress.change.patch = 'another';
    await t.attempt();
    expect(t.roles()).toEqual(['generator', 'evaluator', 'evaluator']);
  });
});

describe('a new dependency', () => {
  const addsPackage = { write: { ...DOUBLE, 'package.json': WITH_PACKAGE } };

  test('is asked for before the gates, then installed, and the attempt goes on', async () => {
    const t = await taskWith({ ...INSTALLING, roles: { generator: addsPackage } });
    expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'new-dependency' }], then: 'resume' });
    expect(t.progress().evidence.gates).toEqual([]);

    expect(await t.approve()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['generator', 'evaluator']);
  });

  test('stays approved and installed for a retry that leaves the manifest alone', async () => {
    const first = { write: { ...addsPackage.write, 'src/double.js': 'exports.double = (n) => n;\n' } };
    const second = { write: DOUBLE, run: 'cat installed.json' };
    const t = await taskWith({ ...INSTALLING, roles: { generator: [first, second] } });
    await t.attempt();
    expect((await t.approve()).kind).toBe('rejected');
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.model.requests.flatMap(({ results }) => results).join()).toContain('left-pad');
  });

  test('lands with the lock file that installing it updated, on one approval', async () => {
    const t = await taskWith({
      files: { 'package-lock.json': '{\n  "name": "sums"\n}\n' },
      settings: { ...GUARDED.settings, setup: 'cp package.json package-lock.json' },
      roles: { generator: addsPackage },
    });
    await t.attempt();
    expect(t.rules()).toEqual(['new-dependency', 'security']);
    expect(await t.approve()).toEqual({ kind: 'passed' });
    expect(t.changed('package-lock.json')).toContain('left-pad');
  });

  test('that cannot be installed goes back to a generator that can still work', async () => {
    const t = await taskWith({
      settings: { setup: '! grep left-pad package.json' },
      roles: { generator: [addsPackage, { write: { 'package.json': '{\n  "name": "sums"\n}\n' } }] },
    });
    await t.attempt();
    expect(await t.approve()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'gate' }] });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
  });

  test('is asked for again when the manifest changes again', async () => {
    const another = { write: { 'package.json': WITH_PACKAGE.replace('left-pad', 'right-pad') } };
    const t = await taskWith({ ...INSTALLING, roles: { generator: [addsPackage, another] } });
    await t.attempt();
    await t.approve();
    expect(await t.sendBack('Use the other.')).toMatchObject({ kind: 'held', then: 'resume' });
  });
});

test.each([
  ['waits for a person, since setup would act on it with the network', INSTALLING, 'held'],
  ['goes through where there is no setup', {}, 'passed'],
])('any other change to a manifest %s', async (_name, project, kind) => {
  const manifest = '{\n  "name": "sums",\n  "workspaces": ["tools"]\n}\n';
  const t = await taskWith({ ...project, roles: { generator: { write: { ...DOUBLE, 'package.json': manifest } } } });
  expect((await t.attempt()).kind).toBe(kind);
});

test('a change to the script that setup runs waits for a person before it is run', async () => {
  const t = await taskWith({
    files: { 'prepare.sh': 'true\n' },
    settings: { setup: 'sh ./prepare.sh' },
    roles: { generator: { write: { ...DOUBLE, 'prepare.sh': 'echo ready\n' } } },
  });
  expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'manifest', file: 'prepare.sh' }] });
  expect(t.progress().evidence.gates).toEqual([]);
  expect(await t.approve()).toEqual({ kind: 'passed' });
});

test("the evaluator's checkpoint holds a change that the inspections passed", async () => {
  const checkpoints = [{ kind: 'gamed-test', file: 'src/double.js', line: 1, quote: 'n * 2', reason: 'Too neat.' }];
  const t = await taskWith({ roles: { evaluator: { report: { ...PASS, checkpoints } } } });
  expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'gamed-test' }] });
  expect(await t.approve()).toEqual({ kind: 'passed' });
});

test.each([
  [['add'], 'passed'],
  [['subtract'], 'held'],
])('an approved design that names %j leaves a change to the signature of add %s', async (approvedInterfaces, kind) => {
  const t = await taskWith({
    files: { 'src/api.ts': 'export function add(a: number): number {\n  return a;\n}\n' },
    parent: { files: {}, approvedInterfaces },
    roles: {
      generator: {
        write: { 'src/api.ts': 'export function add(a: number, b: number): number {\n  return a + b;\n}\n' },
      },
    },
  });
  expect((await t.attempt()).kind).toBe(kind);
});

test('each edited manifest is shown with its edit, and a lock file last', async () => {
  const write = { ...DOUBLE, 'package-lock.json': '{}\n', 'package.json': '{\n  "name": "totals"\n}\n' };
  const t = await taskWith({ ...INSTALLING, roles: { generator: { write } } });

  expect((await t.attempt()).reasons).toMatchObject([
    { rule: 'manifest', file: 'package.json', line: 2, detail: '-  "name": "sums"\n+  "name": "totals"' },
    { rule: 'manifest', file: 'package-lock.json', line: 1, detail: '+{}' },
  ]);
});
