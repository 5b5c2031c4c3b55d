import { refusalFor, refusalForAll } from '../../src/engine/coordinator/admission';
import { emptyState } from '../../src/journal/state';
import { projectSchema } from '../../src/settings/project';

const at = (time, day = 2) => new Date(`2027-01-0${day}T${time}`);
const SUBSCRIBER = { id: 'T9', lane: 'codex', onSubscription: true };

function circumstances(settings, fields = {}) {
  const defaults = {
    state: emptyState(),
    now: at('12:00'),
    runStartedAt: at('11:00'),
    watching: true,
    held: 0,
    active: [],
  };
  return { ...defaults, settings: projectSchema.parse({ ledger: 'x.md', ...settings }), ...fields };
}

test.each([
  ['22:00-07:00', '23:30', true],
  ['22:00-07:00', '06:59', true],
  ['22:00-07:00', '07:00', false],
  ['09:00-17:00', '09:00', true],
  ['09:00-17:00', '08:59', false],
])('with the hours %s, tasks may start at %s: %s', (hours, time, may) => {
  expect(refusalForAll(circumstances({ hours }, { now: at(time) })) === undefined).toBe(may);
});

test('spending stops counting after 24 hours', () => {
  const state = emptyState();
  state.recent.costs.push({ atMs: at('12:30', 1).getTime(), value: 30 });
  expect(refusalForAll(circumstances({}, { state })).message.en).toContain('budget.day');
  expect(refusalForAll(circumstances({}, { state, now: at('12:31') }))).toBeUndefined();
});

test("a run that starts in the evening keeps to the next morning's stop time", () => {
  const refusal = (now) =>
    refusalFor(SUBSCRIBER, circumstances({ subscriptionStop: '05:00' }, { runStartedAt: at('22:00', 1), now }));
  expect(refusal(at('23:00', 1))).toBeUndefined();
  expect(refusal(at('05:01')).message.en).toContain('subscriptionStop');
});

test('a subscription is capped by tasks, those under way included, and a begun task may finish', () => {
  const state = emptyState();
  state.recent.subscription.push({ atMs: at('11:30').getTime(), value: 'T1' });
  const full = circumstances(
    { limits: { subscriptionTasksPerDay: 2 } },
    { state, active: [{ ...SUBSCRIBER, id: 'T2' }] },
  );
  expect(refusalFor(SUBSCRIBER, full)).toMatchObject({ passes: false });
  expect(refusalFor({ ...SUBSCRIBER, id: 'T1' }, full)).toBeUndefined();
  expect(refusalFor({ ...SUBSCRIBER, onSubscription: false }, full)).toBeUndefined();
});

test("one back end's pause holds up no other, and ends by itself", () => {
  const state = emptyState();
  state.pauses.set('codex', { until: at('13:00').toISOString(), message: { en: 'Limit.', zh: '限额。' } });
  expect(refusalFor(SUBSCRIBER, circumstances({}, { state }))).toMatchObject({ passes: true });
  expect(refusalFor({ ...SUBSCRIBER, lane: 'api' }, circumstances({}, { state }))).toBeUndefined();
  expect(refusalFor(SUBSCRIBER, circumstances({}, { state, now: at('13:00') }))).toBeUndefined();
});
