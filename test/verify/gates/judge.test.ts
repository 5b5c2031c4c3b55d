import { gateReasons } from '../../../src/verify/gates/reasons';
import { describeWith } from '../../support/programs';
import { gated, NODE_TESTS, sumTests } from './gated';

const SUM = 'module.exports = (a, b) => a + b;\n';
const TESTS = { 'adds two': 'sum(1, 2) === 3', 'adds zero': 'sum(1, 0) === 1' };
const verdicts = ({ findings }) => findings.map(({ rule, verdict }) => `${verdict} ${rule}`);

test.each([[{}], [{ web: { run: 'true', paths: ['web/**'] } }]])(
  'scenario 21: a change that no gate checked is held',
  async (gates) => {
    expect(verdicts(await (await gated({ a: '' }, { gates })).change({ a: '1' }))).toEqual(['hold no-gate']);
  },
);

test('scenario 20: a drop in the number of tests run is held, though the gate is green', async () => {
  const project = await gated({ 'sum.js': SUM, 'test/sum.js': sumTests(TESTS) }, { gates: { test: NODE_TESTS } });
  expect(verdicts(await project.change({ 'test/sum.js': sumTests({ ...TESTS, more: true }) }))).toEqual([]);
  const skipped = sumTests(TESTS) + "test.skip('more', () => {});\n";
  const { findings } = await project.change({ 'test/sum.js': skipped });
  expect(findings).toMatchObject([{ verdict: 'hold', message: { en: expect.stringContaining('2 of the 3 tests') } }]);
});

test('a failing test is red even where the command hides its exit code', async () => {
  const gates = { test: { ...NODE_TESTS, run: `${NODE_TESTS.run} || true` } };
  const project = await gated({ 'sum.js': SUM, 'test/sum.js': sumTests(TESTS) }, { gates });
  const { run } = await project.change({ 'sum.js': 'module.exports = (a) => a;\n' });
  expect(gateReasons(run)[0].message.en).toContain('adds two');
});

test('why a test failed is taken from the report where the runner prints nothing', async () => {
  const project = await gated({ 'sum.js': SUM, 'test/sum.js': sumTests(TESTS) }, { gates: { test: NODE_TESTS } });
  const { run } = await project.change({ 'sum.js': "module.exports = () => { throw new Error('No abacus'); };\n" });
  expect(gateReasons(run)[0].detail).toContain('adds two: No abacus');
});

describe('with known failures', () => {
  const tests = sumTests({ ...TESTS, 'adds three': 'sum(1, 2, 3) === 6', 'adds none': 'sum() === 0' });
  const settings = { gates: { test: NODE_TESTS }, knownFailures: ['adds three', 'adds none'] };
  const open = () => gated({ 'sum.js': SUM, 'test/sum.js': tests }, settings);
  const THREE = { 'sum.js': 'module.exports = (a, b, c = 0) => a + b + c;\n' };

  test('a change that fixes one passes, and that one may not fail again', async () => {
    const project = await open();
    const fix = await project.change(THREE, { title: 'Make "adds three" pass' });
    expect([fix.run.passed, verdicts(fix)]).toEqual([true, []]);
    const { run } = await project.change({ 'sum.js': SUM });
    expect(gateReasons(run)[0].message.en).toContain('"adds three" passed before');
  });

  test('no other test may fail', async () => {
    expect((await (await open()).change({ 'sum.js': 'module.exports = () => 0;\n' })).run.passed).toBe(false);
  });

  test('one that the task names must pass', async () => {
    const result = await (await open()).change(THREE, { title: 'Sum any count', acceptance: '`adds none` passes' });
    expect(verdicts(result)).toEqual(['reject known-failure']);
  });

  test('deleting the named one does not make it pass', async () => {
    const result = await (await open()).change({ 'test/sum.js': sumTests(TESTS) }, { title: 'Fix adds none' });
    expect(verdicts(result)).toContain('reject known-failure');
  });

  test('a change that fixes none is held', async () => {
    expect(verdicts(await (await open()).change({ 'other.js': '' }))).toEqual(['hold known-failure']);
  });
});

describeWith('pytest')('with pytest', () => {
  test('a known failure may be named as pytest prints it', async () => {
    const files = { 'shop.py': 'TAX = 0\n', 'tests/test_shop.py': 'import shop\ndef test_tax():\n  assert shop.TAX\n' };
    const gates = { test: { run: 'PYTHONPATH=. pytest --junitxml=junit.xml', junit: 'junit.xml' } };
    const project = await gated(files, { gates, knownFailures: ['tests/test_shop.py::test_tax'] });
    expect(verdicts(await project.change({ 'other.py': '' }, { title: 'Fix test_tax' }))).toEqual([
      'reject known-failure',
    ]);
    expect(verdicts(await project.change({ 'shop.py': 'TAX = 1\n' }, { title: 'Fix test_tax' }))).toEqual([]);
  });
});

describe('coverage of the changed lines', () => {
  const run = 'node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info';
  const files = { 'sum.js': SUM, 'test/sum.js': sumTests(TESTS) };
  const UNTESTED = `${SUM}\n// Not called.\nfunction half(n) {\n  const result = n / 2;\n  return result;\n}\nsum = half;\n`;

  test.each([
    [80, 'hold'],
    [undefined, 'note'],
  ])('under a floor of %s is a %s, with the lines', async (coverageFloor, verdict) => {
    const project = await gated(files, { gates: { test: { run, coverage: 'lcov.info' } }, coverageFloor });
    const result = await project.change({ 'sum.js': UNTESTED });
    expect(result.run.results[0].coverage).toEqual({ covered: 1, total: 4 });
    expect(result.findings).toMatchObject([{ verdict, file: 'sum.js', line: 4, detail: 'sum.js: 4, 5, 6' }]);
  });

  test('a floor that could not be applied to a file is remarked on', async () => {
    const project = await gated(files, { gates: { test: { run, coverage: 'lcov.info' } }, coverageFloor: 80 });
    expect((await project.change({ 'lib/half.js': UNTESTED })).findings).toMatchObject([
      { rule: 'unmeasured', verdict: 'note', message: { en: expect.stringContaining('"lib/half.js"') } },
    ]);
  });
});

test("a known failure that the task names must pass, even if the change leaves that gate's paths alone", async () => {
  const files = {
    'sum.js': 'module.exports = () => 0;',
    'test/sum.test.js': sumTests({ 'adds two': 'sum(1, 1) === 2' }),
  };
  const gates = { lint: 'true', test: { ...NODE_TESTS, paths: ['sum.js'] } };
  const project = await gated(files, { gates, knownFailures: ['adds two'] });

  expect((await project.change({ 'a.txt': 'a' })).findings).toEqual([]);
  const { findings } = await project.change({ 'a.txt': 'b' }, { title: 'Make "adds two" pass' });
  expect(findings).toMatchObject([{ rule: 'known-failure', verdict: 'reject' }]);
});
