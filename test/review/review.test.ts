import { lightFormat } from 'date-fns';
import { tokenSpikes } from '../../src/review/spikes';
import { finish, ledgerOf, makeProject } from '../support/project';

const idsOf = (items) => items.map(({ id }) => id);

test('scenario 31: a landing is in the review of the day that it was where it happened', async () => {
  const project = await makeProject();
  const landed = (task, at) =>
    `${JSON.stringify({ v: 1, at, type: 'landing-ended', task, spent: false, phase: { kind: 'finished', commit: task, title: task, summary: '', attempts: 1, costUsd: 0 } })}\n`;
  project.write({
    '.git/reins/journal/2026-03-09.jsonl': landed('tokyo', '2026-03-10T07:00:00.000+09:00'),
    '.git/reins/journal/2026-03-11.jsonl': landed('seattle', '2026-03-10T23:30:00.000-08:00'),
  });
  const on = async (date) => idsOf((await project.json('review', '--date', date)).landed);
  expect([await on('2026-03-09'), await on('2026-03-10'), await on('2026-03-11')]).toEqual([
    [],
    ['tokyo', 'seattle'],
    [],
  ]);
  expect((await project.reins('review', '--date', '2026-02-30')).code).toBe(2);
});

test('stored times carry their offset', async () => {
  const project = await makeProject({ env: { TZ: 'Asia/Tokyo' } });
  await project.run();
  expect((await project.json('review')).landed[0].at).toMatch(/\+09:00$/);
});

test('the review shows all since the last look, and a second look shows the same until agents have worked', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2']) });
  await project.run('T1');
  await project.reins('review');
  expect(idsOf((await project.json('review')).landed)).toEqual(['T1']);
  await project.run('T2');
  expect(idsOf((await project.json('review')).landed)).toEqual(['T2']);
});

test('what stopped a run leaves the review once a later run has done work', async () => {
  const project = await makeProject();
  const kinds = async () => (await project.json('review')).notices.map(({ kind }) => kind);
  await project.reins('run');
  expect(await kinds()).toEqual(['stopped']);
  await project.run();
  const today = await project.json('review', '--date', lightFormat(new Date(), 'yyyy-MM-dd'));
  expect(today).toMatchObject({ landed: [{ id: 'T1' }], notices: [] });
});

test('what blocks most comes first', async () => {
  const ledger = ledgerOf(['T1', 'In review'], ['T2', 'In review'], ['T3', 'Todo', 'T2'], ['T4', 'Todo', 'T3']);
  const project = await makeProject({ ledger });
  expect((await project.json('review')).waiting).toMatchObject([
    { id: 'T2', blocks: 2 },
    { id: 'T1', blocks: 0 },
  ]);
});

test("the day's note keeps what the user added, and an agent's markup stays text", async () => {
  const question = 'Which? <img src=x onerror=alert(1)> ![](https://example.com/x.png)\n```dataviewjs\nrun()\n```';
  const project = await makeProject({ generator: () => finish({ status: 'blocked', summary: question, question }) });
  const note = `docs/reviews/${lightFormat(new Date(), 'yyyy-MM-dd')}.md`;
  project.write({ [note]: 'My own thoughts.\n' });
  await project.run();

  expect(project.read(note)).toMatch(/^My own thoughts\.\n[^]*Which\?/);
  for (const file of [note, 'docs/runs/T1.md']) expect(project.read(file)).not.toMatch(/<img|!\[\]\(|```dataviewjs/);
});

test('scenario 30: copies that a sync left are pointed out, and never read as tasks', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'In review']) });
  project.write({ 'docs/ledger.sync-conflict-1.md': ledgerOf(['T7']), 'docs/ledger 2.md': ledgerOf(['T8']) });
  const { notices } = await project.json('review');
  expect(notices.filter(({ kind }) => kind === 'sync-copy')).toHaveLength(2);
  expect((await project.run()).landed).toEqual([]);
});

test('a spike against similar tasks is flagged with the items that grew', () => {
  const stage = { skill: 'generator' };
  const task = (id, size) => [
    {
      type: 'stage-started',
      task: id,
      stage,
      context: [
        { path: 'small.ts', tokens: 500 },
        { path: 'table.ts', tokens: size },
      ],
    },
    { type: 'call', task: id, stage, call: { usage: { input: size + 1000, cacheRead: 0, cacheWrite: 0 } } },
  ];
  const usual = [...task('T1', 4000), ...task('T2', 5000), ...task('T3', 6000), ...task('T4', 9000)];
  expect(tokenSpikes(usual)).toEqual([]);
  expect(tokenSpikes([...usual, ...task('T5', 60_000)]).map(({ message }) => message.en)).toEqual([
    'T5 sent 61K tokens at once in generator, where 7K is usual: table.ts +54K.',
  ]);
});
