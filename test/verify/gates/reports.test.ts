import fc from 'fast-check';
import { coverageByFile, measureCoverage } from '../../../src/verify/gates/coverage';
import { parseCoverage } from '../../../src/verify/gates/coverage-report';
import { fullName, parseJunit } from '../../../src/verify/gates/junit';
import { namesTest, sortByKnownFailures } from '../../../src/verify/gates/known-failures';

describe('JUnit', () => {
  test('nested suites, errors and skips are read, and what a test printed is not', async () => {
    const tests = await parseJunit(`\uFEFF<?xml version="1.0"?>
      <testsuites tests="99">
        <testcase name="top" classname="test"/>
        <testsuite><testsuite>
          <testcase classname="Cart" name="adds &quot;&#x4E66;&quot;"><failure message="no">a &lt; b</failure></testcase>
          <testcase classname="Cart" name="Cart empties"><error/></testcase>
          <testcase name="later"><skipped type="todo"/><failure/></testcase>
          <testcase name="1.0"><system-out><![CDATA[<failure/><testcase name="printed"/>]]></system-out></testcase>
        </testsuite></testsuite>
      </testsuites>`);
    expect(tests.map((one) => `${one.state} ${fullName(one)}`)).toEqual([
      'passed test.top',
      'failed Cart.adds "书"',
      'failed Cart empties',
      'skipped later',
      'passed 1.0',
    ]);
  });

  test.each(['<testsuite><testcase name="a"/>', '<testsuite><testcase name="a', '', 'All passed.'])(
    'a report that was cut short, or is none, is refused: %s',
    (xml) => expect(parseJunit(xml)).rejects.toThrow('not whole XML'),
  );

  test('a failure counts, however raw or long its message', async () => {
    const message = `\x1b[31m &#x1B; a & b ${'x'.repeat(300_000)}`;
    const failure = `<failure message="${message}">1 < 2 ${message}</failure>`;
    const xml = `<testsuite><testcase name="a">${failure}</testcase><testcase name="b"><error/></testcase></testsuite>`;
    expect((await parseJunit(xml)).map(({ name, state }) => `${name} ${state}`)).toEqual(['a failed', 'b failed']);
  });

  test('other work goes on while a large report is read', async () => {
    await parseJunit('<testsuite/>');
    let hasRun = false;
    setImmediate(() => (hasRun = true));
    const tests = await parseJunit(
      `<testsuite>${'<testcase classname="Cart" name="adds"/>'.repeat(50_000)}</testsuite>`,
    );
    expect([tests.length, hasRun]).toEqual([50_000, true]);
  });

  test('any name reads back, in a suite of any size', async () => {
    const escape = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const read = async (names) => {
      const xml = `<testsuite>${names.map((name) => `<testcase name="${escape(name)}"/>`).join('')}</testsuite>`;
      expect((await parseJunit(xml)).map(({ name }) => name)).toEqual(names.map((name) => name.trim()));
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.string()), read), { seed: 1 });
    await read(Array.from({ length: 5000 }, (_, index) => `a < "b" & ${index}`));
  });
});

describe('known failures', () => {
  const failed = { group: 'tests.test_cart', name: 'test_refund', state: 'failed' };

  test.each(['test_refund', 'tests.test_cart.test_refund', 'tests/test_cart.py::test_refund'])(
    '%s names the test',
    async (entry) => {
      expect(await sortByKnownFailures([failed], [entry])).toEqual({ failing: [entry], passing: [], unaccepted: [] });
    },
  );

  test('a part of a name accepts nothing', async () => {
    expect((await sortByKnownFailures([failed], ['refund', 'tests.test_cart'])).unaccepted).toEqual([failed]);
  });

  test.each([
    ['Make `test_refund` pass.', 'tests.test_cart.test_refund', true],
    ['让test_refund通过', 'tests/test_cart.py::test_refund', true],
    ['让“退款 到账”通过', '退款 到账', true],
    ['Make test_refund_twice pass', 'test_refund', false],
    ['It adds a cart', 'Cart.adds', false],
  ])('whether "%s" names %s', (text, name, named) => {
    expect(namesTest(text, name)).toBe(named);
  });
});

describe('coverage of changed lines', () => {
  const place = { root: '/tree', cwd: 'web', files: new Set(['web/src/a.js', 'web/src/new.js', 'web/lib/b.py']) };
  const measure = async (report, changed) =>
    measureCoverage(await coverageByFile(await parseCoverage(report), place), changed, place.cwd);

  test.each(['src/a.js', '/tree/web/src/a.js', 'web/src/a.js'])('lcov may call a file %s', async (file) => {
    const report = `TN:\r\nSF:${file}\r\nDA:1,3\r\nDA:2,0\r\nDA:9,0\r\nend_of_record\r\n`;
    expect(await measure(report, { 'web/src/a.js': [1, 2, 3] })).toEqual({
      covered: 1,
      total: 2,
      missed: { 'web/src/a.js': [2] },
      unmeasured: [],
    });
  });

  test("Cobertura's names start at its sources", async () => {
    const report = `<coverage><sources><source>/tree/web/lib</source></sources><packages><package><classes>
      <class filename="b.py"><lines><line number="4" hits="0"/><line number="5" hits="0"/></lines></class>
      <class filename="b.py"><lines><line number="4" hits="2"/></lines></class>
    </classes></package></packages></coverage>`;
    expect(await measure(report, { 'web/lib/b.py': [4, 5] })).toMatchObject({ covered: 1, total: 2 });
  });

  test("a new file that no test loads is uncovered, but another gate's file is not counted", async () => {
    const changed = { 'web/src/new.js': [1, 2], 'api/src/c.js': [1], 'web/vite.config.js': [1] };
    expect(await measure('SF:src/a.js\nDA:1,1\n', changed)).toEqual({
      covered: 0,
      total: 2,
      missed: { 'web/src/new.js': [1, 2] },
      unmeasured: ['api/src/c.js', 'web/vite.config.js'],
    });
  });

  test('a report in another format is refused', async () => {
    await expect(parseCoverage('mode: set\na.go:1.1,2.2 1 1\n')).rejects.toThrow('lcov or Cobertura');
  });
});

test('a known failure may be named with its suites, or without its parameters', async () => {
  const failing = (name, group = 'test') => `<testcase classname="${group}" name="${name}"><failure/></testcase>`;
  const tests = await parseJunit(`<testsuites>
    <testsuite name="shop"><testsuite name="cart">${failing('works')}</testsuite>${failing('opens')}</testsuite>
    <testsuite name="user">${failing('works')}</testsuite>
    <testsuite name="pytest">${failing('test_half[4-2]', 'tests.test_a')}</testsuite>
  </testsuites>`);
  const entries = ['shop > cart > works', 'shop opens', 'tests/test_a.py::test_half'];

  expect(await sortByKnownFailures(tests, entries)).toMatchObject({
    failing: entries,
    unaccepted: [{ name: 'works', suites: ['user'] }],
  });
});
