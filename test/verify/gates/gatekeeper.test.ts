import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { basePrecheck } from '../../../src/verify/gates/base';
import { gateReasons } from '../../../src/verify/gates/reasons';
import { describeWith } from '../../support/programs';
import { readText, scratchFolder, writeFiles } from '../../support/scratch';
import { waitFor } from '../../support/wait';
import { gated, outcomes, signal } from './gated';

const FILES = { 'a.txt': 'good\n', 'web/b.txt': 'b\n', 'docs/tasks.md': 'tasks\n' };
const LOGGED = 'echo ran >> $OUT/log';

test('scenario 21: the gates see the commit that would land, not the files in the checkout', async () => {
  const project = await gated(FILES, { gates: { test: 'cat a.txt; grep -q good a.txt' } });
  const bad = project.commit({ 'a.txt': 'broken\n' });
  project.write({ 'a.txt': 'good\n' });
  const run = await project.gatekeeper.run(bad, { signal });
  expect(run.passed).toBe(false);
  expect(gateReasons(run)).toMatchObject([{ rule: 'gate', detail: expect.stringContaining('broken') }]);
});

test('a gate may use what an earlier one built, but never sees its edits to the commit', async () => {
  const gates = {
    build: 'echo built > out',
    fix: 'echo edit > a.txt; rm -r web',
    test: 'grep -q good a.txt && cat out web/b.txt',
  };
  const project = await gated(FILES, { gates });
  expect(outcomes(await project.gatekeeper.run(project.head(), { signal })).test).toBe('passed');
});

test('what one run leaves cannot turn the next one green', async () => {
  const project = await gated(
    { ...FILES, '.gitignore': 'seen\n' },
    { gates: { test: 'test -f seen || ! touch seen' } },
  );
  expect((await project.change({ 'a.txt': '1' })).outcomes).toEqual({ test: 'failed' });
  expect((await project.change({ 'a.txt': '2' })).outcomes).toEqual({ test: 'failed' });
});

test('a gate that hangs is stopped at the limit, and not tried again', async () => {
  const project = await gated(FILES, { gates: { test: `${LOGGED}; sleep 60` }, limits: { gateMinutes: 0.01 } });
  const { run, outcomes } = await project.change({ 'a.txt': '1' });
  expect(outcomes).toEqual({ test: 'timed-out' });
  expect(gateReasons(run)[0].message.en).toContain('limits.gateMinutes');
  expect(project.marks()).toHaveLength(1);
});

test('a set-up that fails is a red result with its output, and a secret in it is masked', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const project = await gated({ token }, { setup: 'echo no such package; cat token; false', gates: { test: 'true' } });
  const { results } = await project.gatekeeper.run(project.head(), { signal });
  expect(results).toMatchObject([
    { name: 'setup', outcome: 'failed', output: expect.stringContaining('no such package') },
  ]);
  expect(JSON.stringify(results)).not.toContain(token);
});

test('a set-up that fails is held against a change only if that touched a manifest', async () => {
  const project = await gated(FILES, { setup: 'false', gates: { test: 'true' } });
  await expect(project.change({ 'a.txt': '1' })).rejects.toThrow('set-up command');
  expect((await project.change({ 'package.json': '{}' })).outcomes).toEqual({ setup: 'failed' });
});

test('a change that breaks the script which set-up runs is red, and does not stop the run', async () => {
  const project = await gated({ 'install.sh': 'true\n' }, { setup: 'sh install.sh', gates: { test: 'true' } });
  expect((await project.change({ 'install.sh': 'false\n' })).outcomes).toEqual({ setup: 'failed' });
});

test("set-up, which has the network, never runs a change's code, even once the branch has other manifests", async () => {
  const files = { 'package.json': '{}', 'a.txt': 'landed\n' };
  const project = await gated(files, { setup: 'cat a.t?t >> $OUT/log', gates: { test: 'grep -q unreviewed a.txt' } });
  const base = project.head();
  const commit = project.commit({ 'a.txt': 'unreviewed\n' });
  project.git('reset', '--hard', base);
  project.commit({ 'package.json': '{ "name": "moved" }' });

  const run = await project.gatekeeper.run(commit, { base, changed: ['a.txt'], signal });
  expect([run.passed, project.marks()]).toEqual([true, ['landed']]);
});

describe('the cache of passes', () => {
  test('outlives the process and edits to notes, and equal runs at once are one', async () => {
    const settings = { gates: { test: LOGGED } };
    const project = await gated(FILES, settings);
    await Promise.all([1, 2, 3].map(() => project.gatekeeper.run(project.head(), { signal })));
    const run = await project.open(settings).run(project.commit({ 'docs/tasks.md': 'more\n' }), { signal });
    expect(run.results).toMatchObject([{ outcome: 'passed', cached: true }]);
    expect(project.marks()).toHaveLength(1);
  });

  test('is spoilt by a file, a mode, a link, the command and the set-up', async () => {
    const project = await gated(FILES, { gates: { test: LOGGED } });
    await project.change({});
    await project.gatekeeper.run(project.head(), { signal });
    await project.change({ 'a.txt': 'other' });
    chmodSync(path.join(project.root, 'a.txt'), 0o755);
    await project.change({});
    symlinkSync('a.txt', path.join(project.root, 'link'));
    await project.change({});
    await project.open({ gates: { test: `${LOGGED}; true` } }).run(project.head(), { signal });
    await project.open({ gates: { test: LOGGED }, setup: 'true' }).run(project.head(), { signal });
    expect(project.marks()).toHaveLength(6);
  });

  test('one caller that gives up neither fails nor holds up another', async () => {
    const project = await gated(FILES, { gates: { test: `${LOGGED}; test $(wc -l < $OUT/log) -gt 1 || sleep 60` } });
    const [first, second] = [new AbortController(), new AbortController()];
    const start = (from) => project.gatekeeper.run(project.head(), { signal: from });
    const running = start(first.signal);
    await waitFor('the gate to start', () => project.marks().length > 0);
    const [waiting, patient] = [start(second.signal), start(signal)];
    second.abort(new Error('second'));
    await expect(waiting).rejects.toThrow('second');
    first.abort(new Error('first'));
    await expect(running).rejects.toThrow('first');
    expect(outcomes(await patient)).toEqual({ test: 'passed' });
  });
});

describe('a flaky gate', () => {
  const failing = (times) => ({ gates: { test: `${LOGGED}; echo timing; test $(wc -l < $OUT/log) -gt ${times}` } });

  test('passes on its second try, and is shown with its failure', async () => {
    const { run, findings } = await (await gated(FILES, failing(1))).change({ 'a.txt': '1' });
    expect(run).toMatchObject({ passed: true, results: [{ outcome: 'flaky' }] });
    expect(findings).toMatchObject([
      { rule: 'flaky-gate', verdict: 'note', detail: expect.stringContaining('timing') },
    ]);
  });

  test('that fails only beside other runs is tried again alone, and the cure is named', async () => {
    const sharesDatabase =
      'touch $OUT/$REINS_SLOT.user; sleep 1; n=$(ls $OUT | wc -l); sleep 0.3; rm $OUT/$REINS_SLOT.user; test $n = 1';
    const project = await gated(FILES, { gates: { test: sharesDatabase } });
    const commits = ['1', '2', '3'].map((text) => project.commit({ 'a.txt': text }));

    const runs = await Promise.all(commits.map((commit) => project.gatekeeper.run(commit, { signal })));

    expect(runs.map(({ passed }) => passed)).toEqual([true, true, true]);
    expect(runs.map(({ results }) => results[0].problem?.en)).toContainEqual(expect.stringContaining('serial: true'));
  });

  test('is known for one when it passes on a later run of the same tree', async () => {
    const project = await gated(FILES, failing(3));
    const again = async () => outcomes(await project.gatekeeper.run(project.head(), { signal })).test;
    expect([await again(), await again(), await again()]).toEqual(['failed', 'failed', 'flaky']);
  });
});

describe('paths, cwd and serial', () => {
  const gates = { web: { run: 'test -f b.txt', cwd: 'web', paths: ['./web/', '!**/*.md'] }, all: 'true' };

  test('a gate runs in its folder, and only for changes to its paths', async () => {
    const project = await gated(FILES, { gates });
    expect((await project.change({ 'web/.env': '1' })).outcomes).toEqual({ web: 'passed', all: 'passed' });
    expect((await project.change({ 'a.txt': '1', 'web/x.md': '' })).outcomes).toEqual({
      web: 'skipped',
      all: 'passed',
    });
  });

  test('a gate that is red on the base runs whatever the change touches', async () => {
    const project = await gated({ 'web/c.txt': '' }, { gates });
    await project.gatekeeper.run(project.head(), { signal });
    expect((await project.change({ 'a.txt': '1' })).outcomes).toEqual({ web: 'failed', all: 'passed' });
  });

  test.each([
    ['take turns', { run: 'true' }, ['in', 'out', 'in', 'out'], 'warning'],
    ['run side by side if they name their slot', { run: 'true $REINS_SLOT' }, ['in', 'in', 'out', 'out'], 'ok'],
    ['run side by side if they are marked so', { run: 'true', serial: false }, ['in', 'in', 'out', 'out'], 'ok'],
  ])('tests that may share a service %s', async (_name, gate, order, state) => {
    const waitForOther = 'for i in $(seq 30); do test $(wc -l < $OUT/log) -ge 2 || sleep 0.1; done; sleep 0.2';
    const run = `${gate.run}; echo in >> $OUT/log; ${waitForOther}; echo out >> $OUT/log`;
    const project = await gated(FILES, { services: ['localhost:5432'], gates: { test: { ...gate, run } } });
    const commits = ['1', '2'].map((text) => project.commit({ 'a.txt': text }));

    const checks = await Promise.all(commits.map((commit) => basePrecheck(project.gatekeeper, commit, signal)));

    expect(project.marks()).toEqual(order);
    expect(checks[0].precheck.state).toBe(state);
  });

  test('a serial gate never runs twice at once', async () => {
    const run = 'echo in >> $OUT/log; sleep 0.2; echo out >> $OUT/log';
    const project = await gated(FILES, { gates: { test: { run, serial: true } } });
    const commits = ['1', '2', '3'].map((text) => project.commit({ 'a.txt': text }));
    await Promise.all(commits.map((commit) => project.gatekeeper.run(commit, { signal })));
    expect(project.marks().join(' ')).toBe('in out in out in out');
  });
});

describe('a report', () => {
  const GREEN = '<testsuite><testcase name="a"/></testsuite>';

  test('that came with the commit is not believed', async () => {
    const project = await gated(FILES, { gates: { test: { run: 'true', junit: 'out/*.xml' } } });
    const { run } = await project.change({ 'out/junit.xml': GREEN });
    expect(gateReasons(run)[0].message.en).toContain('out/*.xml cannot be read');
  });

  test('is neither read nor deleted through a link', async () => {
    const outside = scratchFolder();
    writeFiles(outside, { 'junit.xml': GREEN });
    const project = await gated(FILES, { gates: { test: { run: 'true', junit: 'out/junit.xml' } } });
    symlinkSync(outside, path.join(project.root, 'out'));
    expect((await project.change({})).run.passed).toBe(false);
    expect(readText(outside, 'junit.xml')).toBe(GREEN);
  });

  test("is found in each module, from the gate's folder", async () => {
    const run = `for m in x y; do mkdir -p $m/target; echo '${GREEN}' > $m/target/TEST-a.xml; done`;
    const project = await gated(FILES, { gates: { test: { run, cwd: 'web', junit: '**/target/TEST-*.xml' } } });
    expect((await project.gatekeeper.run(project.head(), { signal })).results[0].tests).toEqual({ run: 2, failed: [] });
  });
});

describeWith('python3')('an editable install of the main checkout', () => {
  test("is overruled without losing the user's own PYTHONPATH", async () => {
    const own = scratchFolder();
    writeFiles(own, { 'rates.py': '' });
    const files = { 'api/pyproject.toml': '', 'api/shop/__init__.py': '' };
    const project = await gated(files, { gates: { test: 'python3 -c "import shop, rates"' } }, { PYTHONPATH: own });
    expect((await project.gatekeeper.run(project.head(), { signal })).passed).toBe(true);
  });

  test.each([
    ['pyproject.toml', 'src'],
    ['setup.py', 'lib'],
    ['packages/core/pyproject.toml', 'packages/core/src'],
    ['backend/setup.cfg', 'backend'],
  ])('by %s from %s is not what a gate imports', async (manifest, folder) => {
    const files = { [manifest]: '', [`${folder}/shop/__init__.py`]: 'GOOD = True\n' };
    const site = scratchFolder();
    const run = `python3 -c "import site; site.addsitedir('${site}'); import shop; assert shop.GOOD"`;
    const project = await gated(files, { gates: { test: run } });
    writeFiles(site, { 'shop.pth': path.join(project.root, folder) });
    expect((await project.gatekeeper.run(project.head(), { signal })).passed).toBe(true);
    const broken = project.commit({ [`${folder}/shop/__init__.py`]: 'GOOD = False\n' });
    project.write(files);
    expect((await project.gatekeeper.run(broken, { signal })).passed).toBe(false);
  });
});
