import { finish, ledgerOf, makeProject, PASS } from '../support/project';
import { anywhere, FAIL, SUITE } from './support';

test('an evaluator that misses two bugs and doubts one sound change is reported as that', async () => {
  const place = await anywhere(({ task, prompt }) => {
    const [source] = Object.values(SUITE[task].solution);
    const isSound = source.split('\n').every((line) => prompt.includes(line));
    if (isSound) return task === 'csv' ? FAIL : PASS;
    return task === 'median' || task === 'retry' ? PASS : FAIL;
  });
  const report = await place.json('calibrate');
  expect(report).toMatchObject({ faulty: 20, sound: 20, catchRate: 0.9, falseAlarmRate: 0.05 });
  expect(report.disagreements.map(({ id }) => id)).toEqual(['csv/sound', 'median/bug', 'retry/bug']);
  expect(JSON.stringify(place.model.requests)).not.toMatch(/\/bug|\/sound|sorted as text/);
});

test('approvals, rejections and reverts are cases, and a disagreement becomes an example for all but itself', async () => {
  const checkpoint = { kind: 'architecture', file: 'src/start.txt', line: 1, quote: 'start', reason: 'Look.' };
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2'], ['T3']),
    evaluator: () => finish({ findings: [], checkpoints: [checkpoint], verdict: 'pass' }),
  });
  await project.run();
  expect((await project.reins('calibrate', '--only', 'yours')).stderr).toContain('You have not approved');
  await project.reins('approve', 'T1');
  await project.reins('reject', 'T2', '--note', 'It drops the <last> row.');
  await project.reins('approve', 'T3');
  await project.reins('revert', 'T3');

  const report = await project.json('calibrate', '--only', 'yours');
  expect(report.yours).toMatchObject({ faulty: 2, caught: 0, sound: 1, falseAlarms: 0 });
  const missed = report.disagreements.find(({ why }) => why === 'It drops the <last> row.');
  expect(await project.json('calibrate', '--add-examples', missed.id)).toEqual({ added: [missed.id] });
  expect(await project.json('calibrate', '--add-examples', missed.id)).toEqual({ added: [] });
  expect((await project.reins('calibrate', '--add-examples', 'T9/0000000')).code).toBe(2);
  expect(project.read('docs/skills/rubric.md')).toMatch(
    /^version: 2$[^]*^## Examples\n- .*It drops the &lt;last> row/m,
  );

  const before = project.conversations('evaluator').length;
  await project.json('calibrate', '--only', 'yours');
  const shown = project
    .conversations('evaluator')
    .slice(before)
    .filter(({ prompt }) => prompt.includes('It drops the'));
  expect(shown.map(({ task }) => task).sort()).toEqual(['T1', 'T3']);
});

test("a replay is not shown what its task added to an earlier task's pitfall", async () => {
  const checkpoint = { kind: 'architecture', file: 'src/start.txt', line: 1, quote: 'start', reason: 'Look.' };
  const repeats = '<!-- reins:repeats -->\n\n### Seen again in T1\n\nThe answer.\n\n<!-- /reins:repeats -->\n';
  const project = await makeProject({
    files: { 'docs/pitfalls/notes.md': `---\ntask: T0\n---\n# Write the notes\n\n${repeats}` },
    evaluator: () => finish({ findings: [], checkpoints: [checkpoint], verdict: 'pass' }),
  });
  await project.run();
  await project.reins('approve', 'T1');
  await project.json('calibrate', '--only', 'yours');
  expect(project.conversations('evaluator').map(({ prompt }) => prompt.includes('The answer.'))).toEqual([true, false]);
});
