import { readLedger } from '../../src/ledger/read';
import { caseNames, readCase } from './support';

test.each(caseNames())('%s is read as its model-labelled reading says', (name) => {
  const expected = JSON.parse(readCase(name, 'json')).tasks;
  const sorted = (task) => ({ ...task, dependsOn: task.dependsOn.toSorted() });
  expect(readLedger(readCase(name)).tasks.map(sorted)).toMatchObject(expected.map(sorted));
});
