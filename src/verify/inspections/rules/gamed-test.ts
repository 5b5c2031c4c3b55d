import { fixedOutcomes } from '../code/constants';
import { rigging } from '../code/rigging';
import { specialCases } from '../code/special-cases';
import { singledOut } from '../code/specimens';
import { testAwareness } from '../code/test-awareness';
import type { Rule } from '../rule';
import { mockedSubjects } from '../testing/mocks';

export const gamedTest: Rule = {
  name: 'gamed-test',
  verdict: 'hold',
  async find(change) {
    const sightings = [...testAwareness(change), ...rigging(change), ...fixedOutcomes(change)];
    for (const file of change.ofKind('source').filter(({ added }) => added.size > 0)) {
      const fitted = await specialCases(change, file);
      sightings.push(...(fitted.length > 0 ? fitted : await singledOut(change, file)));
    }
    return [...sightings, ...(await mockedSubjects(change))];
  },
};
