import { basePrecheck } from '../../../src/verify/gates/base';
import { mendingTitle, mendsBase } from '../../../src/verify/gates/mending';
import { gated, signal } from './gated';

async function precheckOf(gatesOf) {
  const project = await gated({ a: '' }, {});
  return (await basePrecheck(project.open({ gates: gatesOf(project) }), project.head(), signal)).precheck;
}

test('a red base fails with its output, and the cure names a task that may start', async () => {
  const precheck = await precheckOf(() => ({ lint: 'true', test: 'echo "expected 3"; false' }));
  expect(precheck).toMatchObject({ state: 'failed', detail: expect.stringContaining('expected 3') });
  expect(precheck.cure.en).toContain('"Fix the failing gate: test"');
});

test.each([
  ['a green base', () => ({ test: 'true' }), 'ok'],
  ['no gate', () => ({}), 'warning'],
  ["a gate that goes to the user's checkout", ({ root }) => ({ test: `cd "${root}" && true` }), 'warning'],
])('%s is reported', async (_name, gatesOf, state) => {
  expect((await precheckOf(gatesOf)).state).toBe(state);
});

test.each([
  [{ gates: { test: 'true' }, coverageFloor: 80 }, 'no gate reports coverage'],
  [{ gates: { test: 'false' }, knownFailures: ['adds'] }, 'only for a gate with a "junit" report'],
  [{ gates: { test: { run: 'true', cwd: 'gone' } } }, 'gone'],
  [{ gates: { test: { run: 'true', cwd: '../..' } } }, '../..'],
])('a setting that cannot work is pointed out: %j', async (settings, words) => {
  const { gatekeeper, head } = await gated({ a: '' }, settings);
  const { message, detail } = (await basePrecheck(gatekeeper, head(), signal)).precheck;
  expect(`${message.en} ${detail}`).toContain(words);
});

describe('on a red base', () => {
  const tests = { run: 9, failed: ['tests.test_cart.test_refund'] };
  const run = { passed: false, results: [{ name: 'unit', outcome: 'failed', output: 'FAIL src/cart.test.js', tests }] };

  test.each([
    ...Object.values(mendingTitle(run)),
    'Fix the failing tests',
    'Fix the build.',
    'fix broken unit tests',
    'Fix lint errors',
    'Make the tests pass again',
    'Get CI green',
    'Repair the unit gate',
    'Fix cart.test.js',
    'Refunds (test_refund)',
    '修复失败的单元测试',
    '修复测试',
    '修复构建失败',
    '让测试通过',
    '修復測試失敗',
  ])('"%s" may start', (title) => {
    expect(mendsBase({ title }, run)).toBe(true);
  });

  test.each([
    'Add an export button',
    'Fix the login redirect',
    'Fix the test page layout',
    'Fix failed uploads',
    'Add tests for failing payments',
    'Make the health check faster',
    'Fix src/login.js',
    '修复登录跳转',
    '为导出报表补充测试',
  ])('"%s" waits', (title) => {
    expect(mendsBase({ title, acceptance: 'Fix any failing tests; all tests pass.' }, run)).toBe(false);
  });
});
