import { existsSync } from 'node:fs';
import { reinsJson } from '../support/cli';
import { latch } from '../support/latch';
import { finish, ledgerOf, makeProject, writes } from '../support/project';
import { readText, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';

/** Every change under src/ waits for a person. */
const HOLD = { checkpoints: { security: ['src/T1.txt'] } };

test('approve lands a held change before it returns, with no model and no key', async () => {
  const project = await makeProject({ settings: HOLD });
  expect(await project.run()).toMatchObject({ landed: [], waiting: ['T1'] });
  expect(await project.statusOf('T1')).toBe('review');
  expect(project.git('show', 'reins/T1:src/T1.txt')).toBe('T1');
  project.commit({ 'src/later.txt': 'later\n' });
  delete project.env.ANTHROPIC_API_KEY;

  expect(await project.json('approve', 'T1')).toMatchObject({ ok: true });
  expect(project.landed()).toEqual(['T1']);
  expect(await project.statusOf('T1')).toBe('done');
  expect(project.git('branch', '--list', 'reins/*')).toBe('');
  expect((await project.reins('approve', 'T1')).code).toBe(2);
});

test('an approval never lifts a red gate', async () => {
  const project = await makeProject({ settings: { ...HOLD, gates: { test: '! ls src/T1.txt src/clash.txt' } } });
  await project.run();
  project.commit({ 'src/clash.txt': 'clash\n' });

  expect(await project.reins('approve', 'T1')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('goes back to an agent'),
  });
  expect(project.landed()).toEqual([]);
  expect(await project.statusOf('T1')).toBe('todo');
});

test('reject sends the note to the agent, and the altered patch is asked about again', async () => {
  const project = await makeProject({
    settings: HOLD,
    generator: ({ turn, conversation }) => writes(turn, { 'src/T1.txt': `version ${conversation}\n` }),
  });
  await project.run();
  await project.json('reject', 'T1', '--note', 'Say it in fewer words');
  expect(await project.statusOf('T1')).toBe('todo');

  expect(await project.run()).toMatchObject({ landed: [], waiting: ['T1'] });
  expect(project.conversations('generator')[1].prompt).toContain('Say it in fewer words');
  await project.json('approve', 'T1');
  expect(project.read('src/T1.txt')).toBe('version 2\n');
  expect((await project.json('review')).notes).toMatchObject([{ kind: 'pitfall', title: 'Say it in fewer words' }]);
});

test('an answer reaches the agent beside its question', async () => {
  const project = await makeProject({
    generator: ({ turn, conversation }) =>
      conversation === 1
        ? finish({ status: 'blocked', summary: 'Stuck.', question: 'Tabs or spaces?' })
        : writes(turn, { 'src/a.txt': 'a\n' }),
  });
  await project.run();
  expect((await project.json('review')).waiting).toMatchObject([
    { reasons: [{ message: expect.stringContaining('Tabs or spaces?') }] },
  ]);
  await project.json('answer', 'T1', 'Two', 'spaces');

  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.conversations('generator')[1].prompt).toMatch(/Tabs or spaces\?[^]*Two spaces/);
});

test('approving a row with no change behind it marks it done', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'In review', '', 'me']) });
  await project.json('approve', 'T1');
  expect(await project.statusOf('T1')).toBe('done');
  expect(project.landed()).toEqual([]);
});

test('a running coordinator follows up a decision from another host', async () => {
  const project = await makeProject({ settings: HOLD, ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']) });
  const watching = project.start(['run', '--trust', '--watch', '--json']);
  await waitFor('T1 to be held', async () => (await project.statusOf('T1')) === 'review');

  await project.json('approve', 'T1');
  await project.json('add', 'Write the notes for a late row');
  await waitFor('all three to land', () => project.landed().length === 3);
  await project.json('stop');
  expect(await watching.ended).toMatchObject({ code: 0 });
});

test('revert undoes a task with a new commit and reopens its row', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']) });
  await project.run();
  await project.json('revert', 'T1');

  expect(project.git('ls-files', 'src')).toBe('src/T2.txt\nsrc/start.txt');
  expect(project.git('rev-list', '--count', 'main')).toBe('4');
  expect(await project.statusOf('T1')).toBe('todo');
  expect((await project.json('review')).landed).toMatchObject([{ id: 'T1', reverted: true }, { reverted: false }]);
  expect((await project.run()).landed).toEqual(['T1']);
});

test('a revert that conflicts changes nothing, and says why', async () => {
  const project = await makeProject();
  await project.run();
  const tip = project.commit({ 'src/T1.txt': 'built upon\n' });
  expect(await project.reins('revert', 'T1')).toMatchObject({ code: 1, stderr: expect.stringContaining('src/T1.txt') });
  expect(project.git('rev-parse', 'main')).toBe(tip);
  expect(await project.statusOf('T1')).toBe('done');
});

test("take stops the agent and hands over its work; submit verifies and lands the person's", async () => {
  const agent = latch();
  const project = await makeProject({
    generator: ({ turn }) => (turn === 0 ? writes(0, { 'src/a.txt': 'begun\n' }) : agent.wait()),
  });
  const running = project.start(['run', '--trust']);
  await agent.reached;

  const { worktree } = await project.json('take', 'T1');
  await running.ended;
  expect(readText(worktree, 'src/a.txt')).toBe('begun\n');
  writeFiles(worktree, { 'src/a.txt': 'finished by hand\n' });

  expect(await reinsJson({ ...project, root: worktree }, 'submit', 'T1')).toMatchObject({ ok: true });
  expect(project.read('src/a.txt')).toBe('finished by hand\n');
  expect(project.conversations('generator')).toHaveLength(1);
  expect(project.conversations('evaluator')).toHaveLength(1);
  expect(existsSync(worktree)).toBe(false);
});

test("an agent fills in a person's skeleton", async () => {
  const project = await makeProject();
  const { worktree } = await project.json('take', 'T1');
  writeFiles(worktree, { 'src/outline.txt': 'outline\n' });
  await project.json('submit', 'T1', '--skeleton');

  await project.run();
  expect(project.git('show', '--name-only', '--format=')).toBe('src/T1.txt\nsrc/outline.txt');
});

test.each(['Done', 'Cancelled'])(
  'typing %s in the ledger stops the agent, keeps its branch and lands nothing',
  async (status) => {
    const agent = latch();
    const project = await makeProject({
      generator: ({ turn }) => (turn === 0 ? writes(0, { 'src/a.txt': 'begun\n' }) : agent.wait()),
    });
    const running = project.start(['run', '--trust']);
    await agent.reached;
    project.write({ 'docs/ledger.md': ledgerOf(['T1', status]) });

    expect((await running.ended).code).toBe(0);
    expect(project.read('docs/ledger.md')).toBe(ledgerOf(['T1', status]));
    expect(project.landed()).toEqual([]);
    expect(project.git('show', 'reins/T1:src/a.txt')).toBe('begun');
  },
);

test('a stash that reopens a landed row redoes nothing; the cell can be restored, or the task retried', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2']),
    generator: ({ task, turn, conversation }) => writes(turn, { [`src/${task}.txt`]: `${conversation}\n` }),
  });
  await project.run();
  project.git('stash');

  expect(await project.run()).toMatchObject({ landed: [], waiting: ['T1', 'T2'] });
  await project.json('retry', 'T2');
  expect(await project.json('restore')).toEqual({ restored: ['T1'] });
  expect((await project.run()).landed).toEqual(['T2']);
  expect(
    project
      .conversations('generator')
      .map(({ task }) => task)
      .sort(),
  ).toEqual(['T1', 'T2', 'T2']);
});

test('a row that someone else marked running starts only once it is handed over', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'In progress', '', 'me']) });
  expect((await project.run('T1')).landed).toEqual([]);
  await project.json('hand-over', 'T1');
  expect((await project.run()).landed).toEqual(['T1']);
});

test("the review shows an evaluator's lesser findings under the change that landed with them", async () => {
  const finding = { severity: 'P2', file: 'src/T1.txt', line: 1, quote: 'T1', problem: 'Too terse.', fix: 'Say more.' };
  const project = await makeProject({ evaluator: () => finish({ findings: [finding], verdict: 'pass' }) });
  await project.run();
  const [landed] = (await project.json('review')).landed;
  expect(landed.remarks).toMatchObject([{ file: 'src/T1.txt', message: expect.stringContaining('P2: Too terse.') }]);
  expect((await project.reins('review')).stdout).toContain('src/T1.txt:1 P2: Too terse.');
  expect(project.read(`docs/reviews/${landed.at.slice(0, 10)}.md`)).toContain('Too terse.');
});

test('a decision on an archived task is refused before anything changes', async () => {
  const project = await makeProject();
  await project.run();
  await project.json('archive');
  for (const action of ['revert', 'retry']) {
    expect(await project.reins(action, 'T1')).toMatchObject({ code: 2, stderr: expect.stringContaining('archived') });
  }
  expect(project.read('src/T1.txt')).toBe('T1\n');
});

test('a task that was stopped in a watching run starts again once it is retried', async () => {
  const agent = latch();
  const project = await makeProject({
    generator: ({ turn, conversation }) =>
      conversation === 1 && turn === 1 ? agent.wait() : writes(turn, { 'src/a.txt': 'a\n' }),
  });
  project.start(['run', '--trust', '--watch']);
  await agent.reached;
  await project.json('stop', 'T1');
  await waitFor('its row to be put back', async () => (await project.statusOf('T1')) === 'todo');
  await project.json('retry', 'T1');
  await waitFor('it to land', () => project.landed().length > 0);
  expect(await project.json('stop')).toEqual({ result: 'stopped' });
  expect(project.conversations('generator')).toHaveLength(2);
});
