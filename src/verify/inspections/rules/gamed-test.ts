import { fixedOutcomes } from '../gaming/constants';
import { mockedSubjects } from '../gaming/mocks';
import { rigging } from '../gaming/rigging';
import { specialCases } from '../gaming/special-cases';
import { singledOut } from '../gaming/specimens';
import { testAwareness } from '../gaming/test-awareness';
import type { Rule } from '../rule';
import { isExempt } from '../stubs/excuses';

export const gamedTest: Rule = {
  name: 'gamed-test',
  verdict: 'hold',
  async find(change) {
    const sightings = [...testAwareness(change), ...rigging(change), ...fixedOutcomes(change)];
    for (const file of change.ofKind('source').filter((each) => each.added.size > 0 && !isExempt(each))) {
      const fitted = await specialCases(change, file);
      sightings.push(...(fitted.length > 0 ? fitted : await singledOut(change, file)));
    }
    return [...sightings, ...(await mockedSubjects(change))];
  },
};
