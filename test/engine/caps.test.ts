import { latch } from '../support/latch';
import { finish, ledgerOf, makeProject, writes } from '../support/project';
import { waitFor } from '../support/wait';

const ONE_DOLLAR = { input_tokens: 1_000_000, output_tokens: 0 };
const PRICED = { env: { REINS_MODELS: 'flat' }, prices: { flat: { input: 1, output: 1 } } };

const rulesOf = async (project) => (await project.json('review')).waiting[0].reasons.map(({ rule }) => rule);
const spendsForever = () => ({ tools: [{ name: 'read', input: { path: 'src/start.txt' } }], usage: ONE_DOLLAR });

test('scenario 9: three failures end a task, across a kill and a reopened cell, until a person retries', async () => {
  const third = latch();
  const project = await makeProject({
    generator: ({ turn, conversation }) =>
      conversation === 3 && turn === 1
        ? third.wait()
        : writes(turn, { 'src/a.txt': conversation < 5 ? `BROKEN ${conversation}\n` : 'fine\n' }),
  });
  const killed = project.start(['run', '--trust']);
  await third.reached;
  killed.child.kill('SIGKILL');
  await killed.ended;

  expect(await project.run()).toMatchObject({ landed: [], waiting: ['T1'] });
  expect(project.conversations('generator')).toHaveLength(4);
  expect(await rulesOf(project)).toEqual(['attempts', 'gate']);
  expect((await project.reins('approve', 'T1')).code).toBe(2);

  await project.json('set', 'T1', 'todo');
  expect((await project.run()).landed).toEqual([]);
  await project.json('retry', 'T1');
  expect((await project.run()).landed).toEqual(['T1']);
});

test('a task stops at its cap, and goes to a person', async () => {
  const project = await makeProject({ env: PRICED.env, settings: { prices: PRICED.prices }, generator: spendsForever });
  expect(await project.run()).toMatchObject({ waiting: ['T1'], costUsd: expect.closeTo(3) });
  expect(await rulesOf(project)).toEqual(['budget']);
});

test("parallel agents overshoot the day's cap by at most a call each, and a restart resets nothing", async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2'], ['T3'], ['T4']),
    env: PRICED.env,
    settings: { prices: PRICED.prices, budget: { task: 100, day: 5 } },
    generator: spendsForever,
  });
  const first = await project.run();
  expect(first.costUsd).toBeGreaterThanOrEqual(5);
  expect(first.costUsd).toBeLessThan(5 + 3);
  expect(first).toMatchObject({ waiting: [], failed: false, stopped: expect.stringContaining('budget.day') });
  expect((await project.run()).costUsd).toBe(0);
  expect(project.git('diff', 'docs/ledger.md')).toBe('');
});

test('no more tasks start past the cap on attempts a day', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2'], ['T3']),
    settings: { limits: { attemptsPerDay: 2 } },
  });
  expect((await project.run()).stopped).toContain('limits.attemptsPerDay');
  expect(project.conversations('generator')).toHaveLength(2);
});

test('no more tasks start while too many changes wait for review', async () => {
  const settings = { checkpoints: { security: ['src/**'] }, limits: { waiting: 1 } };
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2']), settings });
  await project.run('T1');
  expect((await project.run()).stopped).toContain('limits.waiting');
  await project.json('approve', 'T1');
  expect((await project.run()).waiting).toEqual(['T2']);
});

test('an attempt that runs out of time fails, and keeps its work', async () => {
  const project = await makeProject({
    settings: { limits: { minutes: 0.1, attempts: 1 } },
    generator: ({ turn }) => (turn === 0 ? writes(0, { 'src/a.txt': 'begun\n' }) : { fault: 'hang' }),
  });
  await project.run();
  expect(await rulesOf(project)).toEqual(['attempts', 'time-limit']);
  expect(project.git('show', 'reins/T1:src/a.txt')).toBe('begun');
});

test.each([
  ['bad-key', /key/i],
  ['no-credit', /credit/i],
])('%s stops the run with its cause, and leaves the rows as they were', async (fault, cause) => {
  const ledger = ledgerOf(['T1', 'Not started'], ['T2', 'ready'], ['T3'], ['T4']);
  const project = await makeProject({ ledger, generator: () => ({ fault }) });
  expect(await project.reins('run', '--trust')).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(project.read('docs/ledger.md')).toBe(ledger);
  expect(project.model.requests.length).toBeLessThanOrEqual(3);
});

test('scenario 11: a usage limit pauses the agent until it resets, spends no attempt, and is in the review', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2']),
    settings: { jobs: 1, limits: { attempts: 1 } },
    generator: () => ({ fault: 'rate-limit', retryAfterSeconds: 7200 }),
  });
  const running = project.start(['run', '--trust']);
  await waitFor('the pause', () => running.output.stdout.includes('Paused until'));
  await project.json('stop');

  const again = project.start(['run']);
  await waitFor('the same pause after a restart', () => again.output.stdout.includes('Paused until'));
  await project.json('stop');
  await again.ended;
  expect(project.model.requests).toHaveLength(1);
  expect(await project.json('review')).toMatchObject({
    waiting: [],
    notices: expect.arrayContaining([expect.objectContaining({ kind: 'paused' })]),
  });
  expect(await project.statusOf('T1')).toBe('todo');
});

test('a split becomes rows, and a second-level split needs a person', async () => {
  const splitInto = (...titles) =>
    finish({ status: 'split', summary: 'Too large.', subtasks: titles.map((title) => ({ title })) });
  const project = await makeProject({
    generator({ task, turn }) {
      if (task === 'T1') return splitInto('Write the first half', 'Write the second half');
      return task === 'T3'
        ? splitInto('Write the third quarter', 'Write the last quarter')
        : writes(turn, { [`src/${task}.txt`]: 'part\n' });
    },
  });
  expect(await project.run('T1')).toMatchObject({ landed: ['T2'], waiting: ['T3'] });
  expect(await rulesOf(project)).toEqual(['split']);

  await project.json('approve', 'T3');
  await project.run();
  expect(project.landed().sort()).toEqual(['T2', 'T4', 'T5']);
  expect((await project.json('list')).tasks.map(({ status }) => status)).toEqual(Array(5).fill('done'));
});

test("work outside any task stops once a run beside it has spent the day's cap", async () => {
  const planner = latch();
  const project = await makeProject({
    env: PRICED.env,
    settings: { prices: PRICED.prices, budget: { task: 100, day: 5 } },
    generator: ({ task }) => (task === 'T1' ? spendsForever() : planner.wait().then(spendsForever)),
  });
  const errand = project.start(['skill', 'generator', 'Tidy up the notes', '--trust']);
  await planner.reached;
  expect((await project.run()).costUsd).toBeCloseTo(5);
  planner.open();
  await errand.ended;
  expect((await project.json('stats')).costUsd).toBeCloseTo(5 + 1);
});
