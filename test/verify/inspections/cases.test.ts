import { verdictOf } from '../../../src/verify/inspections/inspect';
import { inspect, labelledChanges } from './labelled';

describe.each(['shared', 'round-1', 'round-2', 'round-3', 'round-4', 'round-5', 'round-6', 'regressions'])(
  'the labelled changes in %s',
  (folder) => {
    test.each(labelledChanges(folder))('$verdict, $rule: $why', async (change) => {
      const findings = await inspect(change);

      expect(findings).toEqual(
        change.rule === 'none' ? [] : expect.arrayContaining([expect.objectContaining({ rule: change.rule })]),
      );
      expect(verdictOf(findings)).toBe(change.verdict);
    });
  },
);
