import { ledgerOf, makeProject, writes } from '../support/project';
import { waitFor } from '../support/wait';
import { NODE_TESTS, sumTests } from '../verify/gates/gated';

const ledger = ledgerOf(['T1', 'Done']);
const scan = async (project) => (await project.json('scan', '--trust')).added.map(({ title }) => title.split('\n')[0]);

test('TODO comments become rows that wait for a person, and strings, docs and empty ones do not', async () => {
  const files = {
    'src/a.js': 'const TODO = "TODO: not a comment";\nrun(); // TODO(ann): retry on a | timeout\r\n/* TODO: fix */\n',
    '源码/b.py': '# FIXME 处理空的订单\n',
    'vendor/c.js': '// TODO: not our code\n',
    'README.md': '# TODO write more docs\n',
  };
  const project = await makeProject({ ledger, files });
  project.git('config', 'color.grep', 'always');
  expect(await scan(project)).toEqual(['处理空的订单', 'retry on a | timeout']);
  expect(project.read('docs/ledger.md')).toContain('源码/b.py:1');
  expect((await project.json('next')).tasks).toEqual([]);
  expect(project.model.requests).toEqual([]);
});

test('nothing is proposed twice: not after it moves, nor after its row is deleted, nor by another clone', async () => {
  const files = { 'src/a.js': '// TODO: cache the prices\n' };
  const project = await makeProject({ ledger, files });
  await scan(project);
  const clone = await makeProject({ ledger: project.read('docs/ledger.md'), files });
  project.commit({ 'src/a.js': null, 'src/b.js': `\n${files['src/a.js']}`, 'docs/ledger.md': ledger });
  expect([await scan(project), await scan(clone)]).toEqual([[], []]);
});

test('at most ten proposed rows are open at once', async () => {
  const todos = Array.from({ length: 12 }, (_, index) => `// TODO: do step ${index}\n`).join('');
  const project = await makeProject({ ledger, files: { 'src/a.js': todos } });
  expect(await project.json('scan', '--trust')).toMatchObject({ added: { length: 10 }, left: 2 });
  await project.reins('set', 'T2', 'cancelled');
  expect(await scan(project)).toEqual(['do step 10']);
});

test('the row for a red branch, once accepted, starts before all others and mends it', async () => {
  const generator = ({ task, turn }) =>
    writes(turn, task === 'T2' ? { 'src/a.txt': 'mended\n' } : { 'src/b.txt': 'b\n' });
  const project = await makeProject({ files: { 'src/a.txt': 'BROKEN\n' }, generator });
  expect(await project.reins('run', '--trust')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('src/a.txt:BROKEN'),
  });
  expect(project.model.requests).toEqual([]);

  expect(await scan(project)).toEqual([expect.stringContaining('Fix the failing gate: test')]);
  project.commit({ 'src/c.txt': 'still red\n' });
  expect(await scan(project)).toEqual([]);
  await project.reins('set', 'T2', 'todo');
  expect((await project.run()).landed).toEqual(['T2', 'T1']);

  project.commit({ 'src/a.txt': 'BROKEN again\n' });
  expect(await scan(project)).toHaveLength(1);
});

test('known failures, files that tests hardly run and stale notes each get a row', async () => {
  const untested = `function unused() {\n${'  void 0;\n'.repeat(20)}}\n`;
  const files = {
    'sum.js': `module.exports = () => 0;\n${untested}`,
    'test/sum.js': sumTests({ 'adds two': 'sum(1, 2)' }),
  };
  const run = `${NODE_TESTS.run} --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info`;
  const settings = { gates: { test: { ...NODE_TESTS, run, coverage: 'lcov.info' } }, knownFailures: ['adds two'] };
  const project = await makeProject({ ledger, files, settings });
  const note = `---\ncommit: ${project.git('rev-parse', 'HEAD')}\nfiles: [src/start.txt]\n---\n# Start\n`;
  project.commit({ 'docs/pitfalls/start.md': note, 'src/start.txt': 'changed\n' });
  expect(await scan(project)).toEqual([
    'Make the test "adds two" pass',
    'Add tests for sum.js',
    'Check the note pitfalls/start.md',
  ]);
});

test('with "scan: dispatch", a watching run feeds itself', async () => {
  const generator = ({ turn }) => writes(turn, { 'src/a.js': 'exports.prices = new Map();\n' });
  const files = { 'src/a.js': '// TODO: cache the prices\n' };
  const project = await makeProject({ ledger, files, generator, settings: { scan: 'dispatch' } });
  const { ended } = project.start(['run', '--trust', '--watch']);
  await waitFor('the row to land', () => project.landed().includes('T2'));
  await project.reins('stop');
  await ended;
  expect((await project.json('list')).tasks).toHaveLength(2);
});

test('a scan whose set-up fails says so, rather than that all is well', async () => {
  const project = await makeProject({ ledger, settings: { setup: 'false' } });
  expect(await project.reins('scan', '--trust')).toMatchObject({ code: 1, stderr: expect.stringContaining('set-up') });
});
