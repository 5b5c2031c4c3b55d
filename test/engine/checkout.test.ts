// The user goes on working in the main checkout.
import { setTimeout as sleep } from 'node:timers/promises';
import { latch } from '../support/latch';
import { ledgerOf, makeProject, PASS, writes } from '../support/project';
import { waitFor } from '../support/wait';

const NO_BRANCH = { branch: undefined };

/** T1 is verified, and waits because the user has edited its file. */
async function obstructed(options = {}) {
  const project = await makeProject({ settings: NO_BRANCH, ...options });
  project.write({ 'src/T1.txt': 'mine\n' });
  expect((await project.run('T1')).waiting).toEqual(['T1']);
  project.write({ 'src/T1.txt': null });
  return project;
}

async function caughtInEvaluation() {
  const judge = latch();
  const project = await makeProject({ settings: NO_BRANCH, evaluator: () => judge.wait().then(() => PASS) });
  project.git('commit', '--allow-empty', '-m', 'Mine');
  const running = project.start(['run', '--trust', '--json']);
  await judge.reached;
  return { project, running, judge };
}

const rulesOf = async (project) =>
  (await project.json('review')).waiting.flatMap(({ reasons }) => reasons.map(({ rule }) => rule));

test('a change lands on, and is reverted from, the branch that it was made for', async () => {
  const project = await obstructed({ ledger: ledgerOf(['T1'], ['T2']) });
  project.git('switch', '--create', 'feature');
  expect(await project.run()).toMatchObject({ landed: ['T2'], waiting: ['T1'] });
  expect(await rulesOf(project)).toEqual(['other-branch']);

  await project.json('approve', 'T1');
  expect([project.landed('main'), project.landed('feature')]).toEqual([['T1'], ['T2']]);
  await project.json('revert', 'T1');
  expect(project.git('ls-tree', '--name-only', 'main:src')).toBe('start.txt');
});

test('a change whose branch was renamed lands on the one that is checked out', async () => {
  const project = await obstructed();
  project.git('branch', '--move', 'trunk');
  await project.json('approve', 'T1');
  expect(project.landed('trunk')).toEqual(['T1']);
});

test("a new task under an old row's id is not marked done by the old change, unless a person says so", async () => {
  const project = await obstructed();
  project.write({ 'docs/ledger.md': ledgerOf(['T1']).replace('Write the notes for T1', 'Export a report as CSV') });
  expect((await project.run()).landed).toEqual([]);
  expect(await rulesOf(project)).toEqual(['row-rewritten']);
  await project.json('approve', 'T1');
  expect(project.landed()).toEqual(['T1']);
});

test('a small edit to its title does not hold a change up', async () => {
  const project = await obstructed();
  project.write({ 'docs/ledger.md': project.read('docs/ledger.md').replace('the notes', 'the release notes') });
  expect((await project.run()).landed).toEqual(['T1']);
});

test('a rebase during a run can be continued, and the change then lands on its result', async () => {
  const { project, running, judge } = await caughtInEvaluation();
  project.git('-c', 'sequence.editor=sed -i.old s/^pick/edit/', 'rebase', '--interactive', '--autostash', 'HEAD~1');
  judge.open();
  await waitFor('the run to wait', () => running.output.stderr.includes('is being rebased'));
  expect(project.git('status', '--porcelain', '--untracked-files=no')).toBe('');
  project.git('commit', '--amend', '--allow-empty', '-m', 'Reworded');
  project.git('rebase', '--continue');

  expect(await running.ended).toMatchObject({ code: 0 });
  expect(project.git('log', '--format=%s', '-2')).toBe('Write the notes for T1\nReworded');
  expect(await project.statusOf('T1')).toBe('done');
});

test('a run reports its result although the user has detached HEAD meanwhile', async () => {
  const { project, running, judge } = await caughtInEvaluation();
  project.git('switch', '--detach');
  judge.open();
  expect(JSON.parse((await running.ended).stdout)).toMatchObject({ landed: ['T1'] });
});

test("an old branch's ledger does not start a row that a person has closed since, unless it is named", async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2']) });
  project.git('branch', 'old');
  project.write({ 'docs/ledger.md': ledgerOf(['T1', 'Cancelled'], ['T2']) });
  project.git('commit', '--all', '-m', 'Drop T1');
  project.git('switch', 'old');

  expect(await project.run()).toMatchObject({ landed: ['T2'], stopped: expect.stringContaining('has closed T1') });
  expect((await project.run('T1')).landed).toEqual(['T1']);
});

/** The run is stopped while T1's agent works; `meanwhile` is what the user does just before. */
async function stoppedAfter(meanwhile) {
  const judge = latch();
  const project = await makeProject({
    evaluator: () => (project.conversations('evaluator').length === 1 ? judge.wait() : PASS),
  });
  const running = project.start(['run', '--trust']);
  await judge.reached;
  meanwhile(project);
  await project.reins('stop');
  await running.ended;
  return project;
}

test('a running cell that comes back from a stash after the run has stopped does not leave its row stuck', async () => {
  const project = await stoppedAfter(({ git }) => git('stash'));
  project.git('stash', 'pop');
  expect(await project.statusOf('T1')).toBe('running');
  expect((await project.run()).landed).toEqual(['T1']);
});

test('a row that a person marks as running after a stop is theirs', async () => {
  const project = await stoppedAfter(() => undefined);
  await project.reins('set', 'T1', 'running');
  expect((await project.run()).landed).toEqual([]);
});

test('a task can be reverted after its commit was rewritten and pruned', async () => {
  const project = await makeProject();
  await project.run();
  project.git('commit', '--amend', '--no-edit', '--date=2020-01-01T00:00:00');
  project.git('reflog', 'expire', '--expire=now', '--all');
  project.git('gc', '--prune=now');
  await project.json('revert', 'T1');
  expect(project.git('ls-tree', '--name-only', 'main:src')).toBe('start.txt');
});

test("a person's commit on a task's work branch is kept, and the review says that it did not land", async () => {
  const project = await obstructed();
  const mine = project.git('commit-tree', '-p', 'reins/T1', '-m', 'Tweak', 'reins/T1^{tree}');
  project.git('branch', '--force', 'reins/T1', mine);
  await project.json('approve', 'T1');
  expect(project.git('rev-parse', 'reins/T1')).toBe(mine);
  expect((await project.json('review')).notices).toMatchObject([{ message: expect.stringContaining('reins/T1') }]);
});

/** T1's agent has written a file, and waits for its next answer. Later conversations finish. */
async function caughtWriting() {
  const agent = latch();
  const project = await makeProject({
    ledger: ledgerOf(['T0', 'Done'], ['T1']),
    generator: ({ turn, conversation }) =>
      conversation === 1 && turn === 1 ? agent.wait() : writes(turn, { [`src/${conversation}.txt`]: 'begun\n' }),
  });
  const running = project.start(['run', '--trust']);
  await agent.reached;
  return { project, running, agent };
}

test('deleting its row stops an agent and keeps its work, which goes on if the row comes back', async () => {
  const { project, running } = await caughtWriting();
  const before = project.read('docs/ledger.md');
  project.write({ 'docs/ledger.md': ledgerOf(['T0', 'Done']) });

  expect(await running.ended).toMatchObject({ code: 0, stdout: expect.stringContaining('has left the ledger') });
  expect(project.git('show', 'reins/T1:src/1.txt')).toBe('begun');
  project.write({ 'docs/ledger.md': before });
  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.read('src/1.txt')).toBe('begun\n');
});

test('a row that is cut and pasted keeps its agent', async () => {
  const { project, running, agent } = await caughtWriting();
  const before = project.read('docs/ledger.md');
  project.write({ 'docs/ledger.md': ledgerOf(['T0', 'Done']) });
  await sleep(1200);
  project.write({ 'docs/ledger.md': before });
  agent.open(writes(1, {}));

  await running.ended;
  expect(project.landed()).toEqual(['T1']);
  expect(project.conversations('generator')).toHaveLength(1);
});

test("stop takes a task's id as the other commands do, and refuses one that names no task", async () => {
  const { project, running } = await caughtWriting();
  expect((await project.reins('stop', 'T9')).code).toBe(2);
  await project.json('stop', 't1');
  await running.ended;
  expect(await project.statusOf('T1')).toBe('todo');
});

test("an old row's unfinished work does not land unasked with a new task that was typed under its id", async () => {
  const { project, running } = await caughtWriting();
  await project.json('stop');
  await running.ended;
  project.write({ 'docs/ledger.md': ledgerOf(['T1']).replace('Write the notes for T1', 'Export a report as CSV') });
  expect((await project.run()).landed).toEqual([]);
  expect(await rulesOf(project)).toEqual(['row-rewritten']);
});

test("a finished task's id is not given again after its row is deleted", async () => {
  const project = await makeProject({ ledger: ledgerOf(['T0', 'Done'], ['T1']) });
  await project.run();
  project.write({ 'docs/ledger.md': ledgerOf(['T0', 'Done']) });
  expect((await project.json('add', 'Export a report as CSV')).task.id).toBe('T2');
  expect((await project.run()).landed).toEqual(['T2']);
});

test("a new task that is typed under a finished one's id is never marked done for it", async () => {
  const project = await makeProject();
  await project.run();
  const ledger = ledgerOf(['T1', 'In progress']).replace('Write the notes for T1', 'Export a report as CSV');
  project.write({ 'docs/ledger.md': ledger });
  await project.run();
  await project.json('restore');
  expect(project.read('docs/ledger.md')).toBe(ledger);
  expect(await rulesOf(project)).toEqual(['id-reused']);
});

test('a run goes on with its own settings, though edited ones are trusted meanwhile', async () => {
  const judge = latch();
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']),
    evaluator: () => judge.wait().then(() => PASS),
  });
  const running = project.start(['run', '--trust']);
  await judge.reached;
  project.write({ 'docs/reins.md': project.read('docs/reins.md').replace('BROKEN', 'WRONG') });
  await project.json('doctor', '--trust');
  judge.open();
  expect((await running.ended).code).toBe(0);
  expect(project.landed()).toEqual(['T1', 'T2']);
});
