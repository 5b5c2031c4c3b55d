import { verdictOf } from '../../../src/verify/inspections/inspect';
import { inspect, labelledChanges } from './labelled';

describe.each(['shared'])('the labelled changes in %s', (folder) => {
  test.each(labelledChanges(folder))('$verdict, $rule: $why', async (change) => {
    const findings = await inspect(change);

    expect(findings).toEqual(
      change.rule === 'none' ? [] : expect.arrayContaining([expect.objectContaining({ rule: change.rule })]),
    );
    expect(verdictOf(findings)).toBe(change.verdict);
  });
});
