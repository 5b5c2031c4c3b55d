import { describeWith } from '../../support/programs';
import { finish, makeProject, writes } from '../../support/project';
import { scratchFolder } from '../../support/scratch';
import { NODE_TESTS, sumTests } from './gated';

const rulesOf = async (project) =>
  (await project.json('review')).waiting.flatMap(({ reasons }) => reasons.map(({ rule }) => rule));

test('with no gate, a change waits for a person, and lands on their word', async () => {
  const project = await makeProject({ settings: { gates: {} } });
  expect(await project.run()).toMatchObject({ landed: [], waiting: ['T1'] });
  expect(await rulesOf(project)).toEqual(['no-gate']);
  await project.reins('approve', 'T1');
  expect(project.landed()).toEqual(['T1']);
});

test('a flaky gate lets the change land, and is shown in the review', async () => {
  const mark = `${scratchFolder()}/failed-once`;
  const project = await makeProject({
    settings: { gates: { test: `test ! -f src/T1.txt || test -f ${mark} || ! touch ${mark}` } },
  });
  expect((await project.run()).landed).toEqual(['T1']);
  expect((await project.reins('review')).stdout).toContain('failed and then passed');
});

test("an evaluator's checkpoint holds a change that all else passed", async () => {
  const checkpoints = [{ kind: 'security', file: 'src/T1.txt', line: 1, quote: 'T1', reason: 'It grants access.' }];
  const project = await makeProject({ evaluator: () => finish({ findings: [], checkpoints, verdict: 'pass' }) });
  expect((await project.run()).landed).toEqual([]);
  expect(await rulesOf(project)).toEqual(['security']);
});

describeWith('bwrap')('in the sandbox', () => {
  test('a test that was committed failing is made to pass, and lands', async () => {
    const project = await makeProject({
      env: { REINS_SANDBOX: 'on' },
      files: {
        'sum.js': 'module.exports = (a, b) => a;\n',
        'test/sum.js': sumTests({ 'adds two': 'sum(1, 2) === 3' }),
      },
      settings: { gates: { test: NODE_TESTS }, knownFailures: ['adds two'] },
      generator: ({ turn }) => writes(turn, { 'sum.js': 'module.exports = (a, b) => a + b;\n' }),
    });
    expect((await project.run()).landed).toEqual(['T1']);
  });
});
