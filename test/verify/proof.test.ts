import { proveTests } from '../../src/verify/proof';
import { gated, NODE_TESTS, signal, sumTests } from './gates/gated';

const TESTS = { 'adds two': 'sum(1, 2) === 3' };
const FILES = { 'sum.js': 'module.exports = (a, b) => a + b;\n', 'test/sum.js': sumTests(TESTS) };
const FIX = {
  'sum.js': "module.exports = require('./新 sum');\n",
  '新 sum.js': 'module.exports = (a, b = 0) => a + b;\n',
};
const withTest = (holds) => ({ 'test/sum.js': sumTests({ ...TESTS, 'one more': holds }) });

async function prove(
  changed,
  bugFix,
  settings = { gates: { test: 'echo ran >> $OUT/log; node --test' } },
  files = FILES,
) {
  const project = await gated(files, settings);
  const { run, change } = await project.change(changed);
  expect(run.passed).toBe(true);
  const findings = await proveTests(project.gatekeeper, run, { change, bugFix, signal });
  return { findings, runs: project.marks().length };
}

test('tests that fail without the source change prove it, at the cost of one run', async () => {
  expect(await prove({ ...FIX, ...withTest('sum(1) === 1') }, true)).toEqual({ findings: [], runs: 2 });
});

test.each([
  [true, 'reject'],
  [false, 'note'],
])('tests that pass without it: for a bug fix (%s), a %s', async (bugFix, verdict) => {
  const { findings } = await prove({ ...FIX, ...withTest('sum(2, 2) === 4') }, bugFix);
  expect(findings).toMatchObject([{ rule: 'unproven', verdict, file: 'test/sum.js' }]);
});

test.each([[FIX], [{ ...withTest(true), 'README.md': 'More' }]])(
  'with source or tests alone, nothing more runs',
  async (changed) => {
    expect(await prove(changed, true)).toEqual({ findings: [], runs: 1 });
  },
);

test("a linter's complaint about the half change is no proof", async () => {
  const gates = { lint: 'test -f "新 sum.js"', test: 'node --test' };
  expect((await prove({ ...FIX, ...withTest(true) }, true, { gates })).findings).toHaveLength(1);
});

test('a known failure that the source change fixes is proof', async () => {
  const settings = { gates: { test: NODE_TESTS }, knownFailures: ['one more'] };
  const files = { ...FILES, ...withTest('sum(1) === 1') };
  expect((await prove({ ...FIX, ...withTest('sum(2) === 2') }, true, settings, files)).findings).toEqual([]);
});
