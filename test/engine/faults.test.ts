import { FaultPolicy } from '../../src/engine/coordinator/faults';
import { Journal } from '../../src/journal/journal';
import { scratchFolder } from '../support/scratch';

const message = { en: 'Overloaded.', zh: '过载。' };

/** `suffer` gives the minutes of the pause that a fault causes, and lets them pass. */
async function makePolicy() {
  const journal = await Journal.open(scratchFolder());
  const policy = new FaultPolicy({ journal });
  const suffer = (fault) => {
    policy.handle('api', { message, ...fault });
    const pauseMs = Date.parse(journal.state.pauses.get('api').until) - Date.now();
    jest.advanceTimersByTime(pauseMs);
    return pauseMs / 60_000;
  };
  return { policy, suffer };
}

beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick'] }));
afterEach(() => jest.useRealTimers());

test('an outage is waited out with doubling pauses for about two hours, and then ends the run', async () => {
  const { policy, suffer } = await makePolicy();
  policy.answered('api');
  expect(Array.from({ length: 9 }, () => suffer({ kind: 'outage' }))).toEqual([0.5, 1, 2, 4, 8, 16, 30, 30, 30]);
  expect(() => suffer({ kind: 'outage' })).toThrow('Overloaded.');
});

test('a back end that has never answered is not waited for', async () => {
  const { suffer } = await makePolicy();
  expect(() => suffer({ kind: 'outage' })).toThrow('Overloaded.');
});

test('a limit is waited for until its reset, and a reset in the past causes no busy loop', async () => {
  const { suffer } = await makePolicy();
  const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
  expect(suffer({ kind: 'limit', resetsAt: inMinutes(300) })).toBe(300);
  expect(suffer({ kind: 'limit', resetsAt: inMinutes(-5) })).toBe(1);
});
