import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { openProject } from '../../src/engine/project';
import { run } from '../../src/engine/run';
import { CHECKPOINT_FILE } from '../../src/journal/checkpoint';
import { latch } from '../support/latch';
import { ledgerOf, makeProject, PASS, writes } from '../support/project';
import { readText } from '../support/scratch';

/** A project whose generator writes a file and then, in its first conversation, hangs. */
async function caughtMidway() {
  const agent = latch();
  const project = await makeProject({
    generator({ turn, conversation }) {
      if (conversation > 1) return writes(turn, { 'src/rest.txt': 'rest\n' });
      return turn === 0 ? writes(0, { 'src/begun.txt': 'begun\n' }) : agent.wait();
    },
  });
  const running = project.start(['run', '--trust']);
  await agent.reached;
  return { project, running };
}

test('scenario 8: while one host runs a task, the others are told who holds it', async () => {
  const { project, running } = await caughtMidway();
  const holder = `pid ${running.child.pid}`;
  expect(await project.reins('run', 'T1')).toMatchObject({ code: 1, stderr: expect.stringContaining(holder) });
  await expect(run(await openProject({ ...project.host, kind: 'plugin' }))).rejects.toThrow(holder);
  expect(project.conversations('generator')).toHaveLength(1);
});

test.each(['SIGKILL', 'SIGINT', 'stop'])("after %s, the next run goes on from the agent's work", async (ending) => {
  const { project, running } = await caughtMidway();
  if (ending === 'stop') expect(await project.json('stop')).toEqual({ result: 'stopped' });
  else running.child.kill(ending);
  await running.ended;
  expect(await project.statusOf('T1')).toBe(ending === 'SIGKILL' ? 'running' : 'todo');
  const notices = (await project.json('review')).notices.map(({ kind }) => kind);
  expect(notices).toEqual(ending === 'SIGKILL' ? ['interrupted'] : []);

  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.git('show', '--name-only', '--format=')).toBe('src/begun.txt\nsrc/rest.txt');
  expect((await project.json('review')).landed).toMatchObject([{ attempts: 1 }]);
});

test('a kill during the evaluation does not pay for the generator again', async () => {
  const judge = latch();
  const project = await makeProject({
    evaluator: () => (project.conversations('evaluator').length === 1 ? judge.wait() : PASS),
  });
  const running = project.start(['run', '--trust']);
  await judge.reached;
  running.child.kill('SIGKILL');
  await running.ended;

  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.conversations('generator')).toHaveLength(1);
});

test.each(['landing-started', 'landing-ended'])(
  'a death just after %s, with a torn line, lands nothing twice',
  async (type) => {
    const project = await makeProject();
    await project.run();
    const commit = project.git('rev-parse', 'main');

    const folder = path.join(project.root, '.git/reins/journal');
    const segment = readdirSync(folder).find((name) => name.endsWith('.jsonl'));
    const lines = readText(folder, segment).split('\n');
    const last = lines.findIndex((line) => line.includes(`"type":"${type}"`));
    writeFileSync(
      path.join(folder, segment),
      `${lines.slice(0, last + 1).join('\n')}\n${lines[last + 1].slice(0, 30)}`,
    );
    project.write({
      [`.git/reins/journal/${CHECKPOINT_FILE}`]: null,
      'docs/ledger.md': ledgerOf(['T1', 'In progress']),
    });

    await project.run();
    expect(project.git('rev-parse', 'main')).toBe(commit);
    expect(await project.statusOf('T1')).toBe('done');
    expect((await project.json('review')).landed).toMatchObject([{ id: 'T1', commit }]);
  },
);

test('a cell that an old commit brings back as running is put right at the next start', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2']),
    settings: { checkpoints: { security: ['src/T2.txt'] } },
  });
  await project.run();
  project.write({ 'docs/ledger.md': ledgerOf(['T1', 'In progress'], ['T2', 'In progress']) });
  await project.run();
  expect([await project.statusOf('T1'), await project.statusOf('T2')]).toEqual(['done', 'review']);
  expect(project.conversations('generator')).toHaveLength(2);
});
