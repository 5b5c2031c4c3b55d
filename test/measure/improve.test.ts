import { amended } from '../../src/engine/measure/amendments';
import { finish, ledgerOf, makeProject, PASS } from '../support/project';
import { propose, REWORDING, SKILL, withHistory } from './history';

test('a proposal is a diff in the review; accepting raises the version for the next task, and a revert undoes it', async () => {
  const project = await withHistory(10);
  expect((await project.json('retrospect', '--trust')).proposals).toMatchObject([{ id: 'T2', applied: false }]);
  expect(project.conversations('retrospective')[0].prompt).toContain(
    'sent back (sent-back): It fails on an empty list.',
  );
  expect(project.has(SKILL)).toBe(false);
  expect((await project.json('review')).waiting).toMatchObject([
    { id: 'T2', kind: 'held', reasons: [{ rule: 'proposal', message: expect.stringContaining('H1, H2') }] },
  ]);
  expect((await project.json('show', 'T2')).diff).toMatch(/^-version: 1\n\+version: 2$[^]*^\+3\. Try an empty list/m);
  expect((await project.reins('take', 'T2')).code).toBe(2);

  expect((await project.reins('approve', 'T2')).code).toBe(0);
  expect(await project.run()).toMatchObject({ landed: ['T1'], waiting: [] });
  expect(JSON.stringify(project.conversations('generator')[0].body.system)).toContain('Try an empty list');
  expect((await project.json('stats')).bySkill.map(({ name }) => name)).toContain('generator v2');

  expect((await project.reins('revert', 'T2')).code).toBe(0);
  expect([project.has(SKILL), await project.statusOf('T2')]).toEqual([false, 'cancelled']);
  expect((await project.json('retrospect')).proposals).toEqual([]);
});

test("a proposal works on the live note, and neither accepting nor undoing it loses the user's edits", async () => {
  const project = await withHistory(10, { retrospective: () => propose(REWORDING, { kind: 'exploration', every: 8 }) });
  await project.json('retrospect', '--trust');
  const own = (body) => `---\r\nname: generator\r\ndescription: Mine.\r\nversion: 1.9\r\n---\r\n${body}\r\n`;
  project.write({ [SKILL]: own('Nothing to replace.') });
  expect((await project.json('show', 'T2')).reasons).toMatchObject([{ rule: 'outdated' }]);
  expect((await project.reins('approve', 'T2')).code).toBe(2);

  project.write({ [SKILL]: own('Run the checks and rest.') });
  await project.reins('approve', 'T2');
  const accepted = own('Try an empty list, run the checks and rest.').replace('1.9', '"1.10"');
  expect(project.read(SKILL)).toBe(accepted);
  project.write({ [SKILL]: `${accepted}More.` });
  expect((await project.reins('revert', 'T2')).code).toBe(2);
  expect(project.read(SKILL)).toBe(`${accepted}More.`);

  const settings = project.read('docs/reins.md');
  await project.reins('reject', 'T3', '--note', 'Not yet.');
  expect([project.read('docs/reins.md'), await project.statusOf('T3')]).toEqual([settings, 'cancelled']);
});

test.each([
  ['rests on a task that does not exist', { cases: ['H99'], amendment: REWORDING }],
  ["edits a skill's limits", { cases: ['H1'], amendment: { ...REWORDING, old: 'tier: mid', new: 'gates: [make]' } }],
  ['names a path for a skill', { cases: ['H1'], amendment: { ...REWORDING, skill: '../..', old: '' } }],
])('a proposal that %s is not filed', async (_what, fields) => {
  const report = finish({ summary: 'So.', proposals: [{ title: 'Bad', why: 'So.', ...fields }] });
  const project = await withHistory(10, { retrospective: () => report, settings: { limits: { turns: 2 } } });
  expect((await project.reins('retrospect', '--trust')).code).toBe(1);
  expect((await project.json('list')).tasks).toHaveLength(1);
});

test('an accepted passage cannot run as code in the vault', () => {
  const text = amended('---\nname: a\n---\nBody.\n', { ...REWORDING, old: '', new: '```dataviewjs\nrun()\n```' });
  expect(text).toBe('---\nname: a\nversion: 2\n---\nBody.\n\n```text\nrun()\n```\n');
});

test('with too little history there is no retrospective', async () => {
  const project = await withHistory(9);
  expect(await project.reins('retrospect', '--trust')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('10'),
  });
  expect(project.model.requests).toEqual([]);
});

test('by default a retrospective is only suggested, and nothing is explored', async () => {
  const project = await withHistory(24);
  await project.run();
  expect([...new Set(project.model.requests.map(({ role }) => role))]).toEqual(['generator', 'evaluator']);
  expect((await project.json('review')).notices).toMatchObject([
    { message: expect.stringContaining('reins retrospect') },
  ]);
  expect((await project.json('list')).tasks).toHaveLength(1);
});

test('where asked for, it runs every N tasks, and tunes weights by itself only within the bound', async () => {
  const project = await withHistory(9, {
    ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']),
    settings: { improve: { retrospectiveEvery: 10, tuneWeightsBy: 0.3 } },
    retrospective: () =>
      propose({ kind: 'weights', weights: { craft: 1.3 } }, { kind: 'weights', weights: { design: 2 } }),
  });
  expect(await project.run()).toMatchObject({ landed: ['T1', 'T2'], waiting: ['T4'] });
  expect(project.conversations('retrospective')).toHaveLength(1);
  expect(project.read('docs/skills/rubric.md')).toMatch(/version: 2[^]*design: 1\n[^]*craft: 1\.3\n/);
  await project.reins('revert', 'T3');
  expect(project.has('docs/skills/rubric.md')).toBe(false);
});

test('every Nth task explores along the direction, is scored for novelty, and is held whatever its score', async () => {
  const scored = finish({ findings: [], scores: { novelty: 5, direction: 5, functionality: 1 }, verdict: 'pass' });
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2']),
    files: { 'docs/direction.md': 'Work without a network.\n' },
    settings: { improve: { exploreEvery: 3 } },
    evaluator: ({ task }) => (task === 'T3' ? scored : PASS),
  });
  expect(await project.run()).toMatchObject({ waiting: ['T3'] });
  expect(project.landed().sort()).toEqual(['T1', 'T2']);
  for (const role of ['generator', 'evaluator']) {
    expect(project.conversations(role).at(-1).prompt).toMatch(/direction\n```\nWork without a network/);
  }
  const { reasons, evidence } = await project.json('show', 'T3');
  expect([reasons[0].rule, evidence.evaluation.score]).toEqual(['exploration', 3.86]);

  await project.reins('approve', 'T3');
  expect(project.landed()).toContain('T3');
  expect(await project.json('stats')).toMatchObject({ tried: 3, firstPassRate: 1, interventionRate: 1 / 3 });
});

test('with no stated direction, no exploration is paid for', async () => {
  const project = await makeProject({ settings: { improve: { exploreEvery: 2 } } });
  expect(await project.run()).toMatchObject({ landed: ['T1'], waiting: [] });
  expect((await project.json('review')).notices).toMatchObject([{ message: expect.stringContaining('direction.md') }]);
});
