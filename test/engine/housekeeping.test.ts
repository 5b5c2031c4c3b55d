import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { CHECKPOINT_FILE } from '../../src/journal/checkpoint';
import { ledgerOf, makeProject } from '../support/project';

test('after 30 days, the transcripts and stage marks of finished tasks go, and unlanded work stays', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2'], ['T3']),
    settings: { checkpoints: { security: ['src/T2.txt'] } },
  });
  await project.run('T1', 'T2');
  const [segment] = readdirSync(path.join(project.root, '.git/reins/journal')).filter((name) =>
    name.endsWith('.jsonl'),
  );
  const journal = `.git/reins/journal/${segment}`;
  project.write({
    [journal]: project.read(journal).replace(/"at":"\d{4}/g, '"at":"2020'),
    [`.git/reins/journal/${CHECKPOINT_FILE}`]: null,
    '.git/reins/cleared': null,
  });

  await project.run('T3');
  const marks = project.git('for-each-ref', 'refs/reins/stages');
  const isKept = (id) => [existsSync(path.join(project.root, '.git/reins/tasks', id)), marks.includes(`/${id}-`)];
  expect(['T1', 'T2', 'T3'].map(isKept)).toEqual([
    [false, false],
    [true, true],
    [true, true],
  ]);
  expect(await project.json('approve', 'T2')).toMatchObject({ ok: true });
});
