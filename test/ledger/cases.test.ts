import { readdirSync } from 'node:fs';
import { readLedger } from '../../src/ledger/read';
import { readText } from '../support/scratch';
import { CASES } from './support';

const names = readdirSync(CASES).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);

test.each(names)('%s is read as its model-labelled reading says', (name) => {
  const expected = JSON.parse(readText(CASES, `${name}.json`)).tasks;
  const { tasks } = readLedger(readText(CASES, `${name}.md`));
  const sorted = (task) => ({ ...task, dependsOn: task.dependsOn.toSorted() });
  expect(tasks.map(sorted)).toMatchObject(expected.map(sorted));
});
