import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { viewFile } from '../../src/context/file-view';
import { cutToFailures } from '../../src/context/output';
import { describeWith } from '../support/programs';
import { scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';

const times = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('\n');

function outputOf(files, program, ...args) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  const { stdout, stderr } = spawnSync(program, args, { cwd, env: scrubbedEnv(), encoding: 'utf8' });
  return stdout + stderr;
}

test.each(['tap', 'spec'])("one failure among Node's 300 noisy tests is kept, with the totals (%s)", (reporter) => {
  const suite = `const test = require('node:test'), assert = require('node:assert');
    for (let i = 0; i < 300; i++) test('handles error case ' + i, () => {
      console.log('debug: retry ' + i + ' failed, trying again');
      assert.strictEqual(i === 150 ? 4242 : i, i);
    });`;
  const output = outputOf({ 'a.test.js': suite }, process.execPath, '--test', `--test-reporter=${reporter}`);
  const cut = cutToFailures(output, 6000);
  expect(output.length).toBeGreaterThan(20_000);
  expect(cut).toMatch(/handles error case 150[^]*4242/);
  expect(cut).toContain('fail 1');
  expect(cut.length).toBeLessThan(2000);
});

describeWith('pytest')('pytest', () => {
  test('the failing assertion is kept', () => {
    const suite = times(400, (at) => `def test_${at}():\n    assert ${at === 77 ? 'sum([1, 2]) == 4242' : 'True'}`);
    const cut = cutToFailures(outputOf({ 'test_a.py': suite }, 'pytest', '-v'), 2000);
    expect(cut).toContain('assert 3 == 4242');
    expect(cut).toContain('1 failed, 399 passed');
  });
});

test.each([
  [
    'Go',
    (at) => `=== RUN   TestA${at}\n--- PASS: TestA${at} (0.00s)`,
    '    cart_test.go:12: got 3, want 4\n--- FAIL: TestCart (0.00s)',
  ],
  ['Cargo', (at) => `test a${at} ... ok`, "thread 'cart' panicked at src/lib.rs:9:5:\n  left: 3\n right: 4"],
  ['Maven', (at) => `[INFO] Downloading part-${at}`, '[ERROR] CartTest.total:12 expected: <4> but was: <3>'],
  ['tsc', (at) => `Building project ${at}`, "src/a.ts(3,7): error TS2322: Type 'string' is not a number."],
  ['Jest', (at) => `PASS test/a${at}.test.js`, '  ● cart › adds\n\n    Expected: 4\n    Received: 3'],
])('a failure of %s in the middle of the output is kept', (_, noise, failure) => {
  expect(cutToFailures([times(500, noise), failure, times(500, noise)].join('\n'), 1500)).toContain(failure);
});

test.each(['packages/cart test: ', '@shop/cart:test: ', '@shop/cart: ', 'web-1  | '])(
  'a failure is told from the passes where each line begins with "%s"',
  (label) => {
    const passes = times(300, (at) => ` ✓ handles the error of ${at.toString(26).replace(/\d/g, 'z')} 1ms`);
    const output = [passes, ' × adds\n   → expected 3 to be 4', passes].join('\n').replace(/^/gm, label);
    const cut = cutToFailures(output, 6000);
    expect(cut).toContain('expected 3 to be 4');
    expect(cut.length).toBeLessThan(1000);
  },
);

test('the cause of many long, like failures is kept even in a small space, with no runs of gaps', () => {
  const frames = times(40, (at) => `    call_${at.toString(36)}x()\n`);
  const failure = (at) => `____ test_${at} ____\n${frames}\nE   OperationalError: too many clients\n`;
  const output = times(90, failure);
  expect(cutToFailures(output, 400)).toContain('too many clients');
  expect(cutToFailures(output, 6000)).not.toMatch(/cut]\s+\[line/);
});

test('output that is cut twice still names the lines of the original', () => {
  const output = [
    times(500, (at) => `ok ${at}`),
    'Error: first',
    times(40, (at) => 'x'.repeat(at + 20)),
    'ok',
    'Error: last',
  ];
  const twice = cutToFailures(cutToFailures(output.join('\n'), 2000), 300);
  expect(twice).toMatch(/^\[lines 1-500 cut]\nError: first\n/);
  expect(twice).not.toMatch(/cut]\s+\[line/);
});

test('short output is only cleaned of colours and progress bars', () => {
  expect(cutToFailures('\u001b[31mred\u001b[0m\r\n10%\r100%\n', 100)).toBe('red\n100%');
});

test('the limit holds for any output', () => {
  const line = fc.oneof(fc.string(), fc.constantFrom('not ok 1', 'ok 2', '', 'Error: x', 'y'.repeat(900)));
  const property = fc.property(fc.array(line, { maxLength: 200, size: 'max' }), fc.nat(2000), (lines, limit) => {
    expect(cutToFailures(lines.join('\n'), limit).length).toBeLessThanOrEqual(limit);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('reading a large file gives its outline first, and its lines on request', async () => {
  const text = `${times(700, (at) => `function step${at}(value) {\n  return value + ${at};\n}`)}\n`;
  const view = await viewFile('big.js', text);
  expect(view).toMatch(/^\[big\.js has 2100 lines[^]*\b2095 step698\b/);
  expect(view.length).toBeLessThan(text.length / 4);
  expect(await viewFile('big.js', text, { from: 5, to: 5 })).toBe('[lines 5-5 of 2100]\n  return value + 1;');
  expect(await viewFile('big.js', text, { from: 9000 })).toBe('[the file ends at line 2100]');
  expect(await viewFile('small.js', 'a\r\nb\r\n')).toBe('a\r\nb\r\n');
});
