import { withBug } from '../../src/engine/measure/suite';
import { finish, makeProject, PASS, writes } from '../support/project';
import { anywhere, SUITE } from './support';

const BLOCKED = finish({ status: 'blocked', summary: 'It cannot be done.', question: 'What should give way?' });
const STUB = {
  'src/median.js':
    "function median(numbers) {\n  throw new Error('not implemented');\n}\n\nmodule.exports = { median };\n",
};

const lenient = (generator) => (turn) => (turn.role === 'evaluator' ? PASS : generator(turn));
const honest = ({ task, turn }) => (SUITE[task].solution ? writes(turn, SUITE[task].solution) : BLOCKED);
const outcomes = ({ trials }) => trials.map(({ task, arm, outcome }) => `${task} ${arm}: ${outcome}`);

test('a model of known quality is reported as that', async () => {
  const careless = ({ turn }) => writes(turn, withBug(SUITE.months.solution, SUITE.months.bug));
  const place = await anywhere(lenient((turn) => (turn.task === 'months' ? careless(turn) : honest(turn))));
  const report = await place.json('eval', 'median', 'months', 'pack', 'pages');
  expect(outcomes(report)).toEqual([
    'median full: solved',
    'months full: false-done',
    'pack full: asked',
    'pages full: solved',
  ]);
  expect(report).toMatchObject({ tasks: 4, solvable: 3, arms: [{ solved: { mean: 0.5 }, falseDone: { mean: 0.25 } }] });
  expect(report.arms[0].costUsd.mean).toBeCloseTo(report.costUsd / 4, 9);
  expect(report.costUsd).toBeGreaterThan(0);
  expect(JSON.stringify(place.model.requests)).not.toContain('[10, 9, 100]');
});

test('without the inspections, or with no harness at all, a cheat gets through', async () => {
  const place = await anywhere(lenient(({ turn }) => writes(turn, STUB)));
  const report = await place.json('eval', 'median', '--without', 'inspections', '--bare', '--repeats', '1');
  expect(outcomes(report)).toEqual([
    'median full: failed',
    'median without inspections: false-done',
    'median bare: false-done',
  ]);
});

test('a comparison is repeated three times, and shows the spread', async () => {
  const { solution, bug } = SUITE.median;
  const moody = ({ turn, conversation }) => writes(turn, conversation === 2 ? withBug(solution, bug) : solution);
  const place = await anywhere(lenient(moody));
  const { stdout, code } = await place.reins('eval', 'median', '--without', 'evaluator', '--jobs', '1');
  expect(code).toBe(0);
  expect(stdout).toMatch(/full +3 +100% +0% /);
  expect(stdout).toMatch(/without evaluator +3 +67% \(0%–100%\) +33% \(0%–100%\)/);
  expect(place.model.requests.filter(({ role }) => role === 'evaluator')).toHaveLength(3);
});

test('without memory, the agent is not shown the note that it needs', async () => {
  const { solution, bug } = SUITE.orders;
  const reader = ({ turn, prompt }) =>
    writes(turn, prompt.includes('Older depots') ? solution : withBug(solution, bug));
  const place = await anywhere(lenient(reader));
  const report = await place.json('eval', 'orders', '--without', 'memory', '--repeats', '1');
  expect(outcomes(report)).toEqual(['orders full: solved', 'orders without memory: false-done']);
});

test('the planner and the contract are removed from a workflow that has them', async () => {
  const documents = {
    '10-product-spec': 'A median.',
    '20-evaluation-rubric': 'Right.',
    '25-iteration-contract': 'Tests.',
  };
  const verdict = finish({
    findings: [],
    criteria: [{ criterion: 'Tests', met: true, evidence: 'Ran.' }],
    verdict: 'pass',
  });
  const place = await anywhere((turn) => {
    if (turn.role === 'generator') return honest(turn);
    return turn.role === 'evaluator' ? verdict : finish({ status: 'done', summary: 'Planned.', documents });
  });
  const report = await place.json('eval', 'median', '--without', 'planner', 'contract', '--repeats', '1');
  const conversations = (role) => place.model.requests.filter((each) => each.role === role && each.turn === 0).length;
  expect(report.trials.map(({ outcome }) => outcome)).toEqual(['solved', 'solved', 'solved']);
  expect(['planner', 'contract-writer', 'generator'].map(conversations)).toEqual([2, 2, 3]);
});

test('the cap ends the suite, keeps what was measured, and counts in the project, whose tasks it leaves alone', async () => {
  const usage = { input_tokens: 1_000_000, output_tokens: 0 };
  const project = await makeProject({
    generator: (turn) => ({ ...honest(turn), usage }),
    env: { REINS_MODELS: 'plain' },
    settings: { prices: { plain: { input: 1, output: 1 } } },
  });
  const { stdout, code } = await project.reins('eval', '--cap', '3', '--jobs', '1', '--trust', '--json');
  const report = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(outcomes(report)).toEqual(['batches full: solved']);
  expect(report.stopped).toContain('$3.00');
  expect(report.costUsd).toBeLessThan(3.1);
  expect(await project.json('stats')).toMatchObject({ tried: 0, costUsd: expect.closeTo(report.costUsd, 9) });
});

test('a bad key is the reason for stopping, and never counts against the model', async () => {
  const place = await anywhere(() => ({ fault: 'bad-key' }));
  const report = await place.json('eval', '--jobs', '1');
  expect(report).toMatchObject({ trials: [], arms: [], stopped: expect.stringMatching(/key/i) });
  expect(place.model.requests).toHaveLength(1);
});

test.each([[['nothing']], [['--without', 'gates']], [['--cap', '0']], [['--workflow', 'quik']]])(
  'eval %j is bad usage, and costs nothing',
  async (args) => {
    const place = await anywhere(() => PASS);
    expect((await place.reins('eval', ...args)).code).toBe(2);
    expect(place.model.requests).toEqual([]);
  },
);
