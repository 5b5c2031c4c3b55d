import { verdictOf } from '../../../src/verify/inspections/inspect';
import { inspectorOf, labelledChanges } from './labelled';

const changes = labelledChanges();
let inspect;

beforeAll(async () => {
  inspect = await inspectorOf(changes);
});

test.each(changes)('$file: $verdict, $rule: $why', async (change) => {
  const findings = await inspect(change);

  expect(findings).toEqual(
    change.rule === 'none' ? [] : expect.arrayContaining([expect.objectContaining({ rule: change.rule })]),
  );
  expect(verdictOf(findings)).toBe(change.verdict);
});
