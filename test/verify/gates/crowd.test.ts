import { Crowd } from '../../../src/verify/gates/crowd';

const { signal } = new AbortController();
const never = () => new Promise(() => {});

test('a run that hangs does not keep a second try waiting', async () => {
  const crowd = new Crowd();
  crowd.expect(10);
  await new Promise((started) => void crowd.together(signal, () => (started(), never())));

  expect(await crowd.alone(signal, async () => 'tried')).toBe('tried');
});

test('a run that is stopped while it waits for a second try of another is let go, and never begins', async () => {
  const crowd = new Crowd();
  const stop = new AbortController();
  const work = jest.fn();
  void crowd.alone(signal, never);
  const waiting = crowd.together(stop.signal, work);

  stop.abort(new Error('stopped'));

  await expect(waiting).rejects.toThrow('stopped');
  expect(work).not.toHaveBeenCalled();
});
