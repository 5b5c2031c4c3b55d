import { appendFileSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { CHECKPOINT_FILE, readState } from '../../src/journal/checkpoint';
import { Journal } from '../../src/journal/journal';
import { spentLastDay } from '../../src/journal/state';
import { taskKey } from '../../src/journal/task-key';
import { makeRepository } from '../support/repository';
import { scratchFolder, writeFiles } from '../support/scratch';

const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 };
const call = (costUsd) => ({ type: 'call', call: { backEnd: 'api', model: '模型', billing: 'api', usage, costUsd } });

async function journalWith(...events) {
  const stateDir = scratchFolder();
  const journal = await Journal.open(stateDir);
  for (const event of events) journal.append(event);
  const folder = path.join(stateDir, 'journal');
  return { stateDir, journal, folder, segment: path.join(folder, readdirSync(folder)[0]) };
}

test('a torn last line loses nothing before it or after it', async () => {
  const { stateDir, segment } = await journalWith(call(1));
  appendFileSync(segment, Buffer.from('{"v":1,"type":"call","model":"模').subarray(0, -1));
  expect(spentLastDay(await readState(stateDir))).toBe(1);

  (await Journal.open(stateDir)).append(call(2));
  expect(spentLastDay(await readState(stateDir))).toBe(3);
});

(process.platform === 'linux' ? test : test.skip)(
  'a full disk stops the writer, and loses nothing recorded before',
  async () => {
    const { stateDir, journal, segment } = await journalWith(call(1));
    renameSync(segment, `${segment}.aside`);
    symlinkSync('/dev/full', segment);
    expect(() => journal.append(call(2))).toThrow('ENOSPC');

    renameSync(`${segment}.aside`, segment);
    expect(() => journal.append(call(4))).toThrow('ENOSPC');
    expect(spentLastDay(await readState(stateDir))).toBe(1);
  },
);

test('the checkpoint is only a cache: with it, without it or with a broken one, the state is the same', async () => {
  const started = {
    type: 'attempt-started',
    task: '__proto__',
    title: 'x',
    branch: 'main',
    phase: { kind: 'working' },
  };
  const { stateDir, journal, folder } = await journalWith(started, { ...call(1), task: '__proto__' });
  await journal.checkpoint();
  journal.append({ type: 'attempt-ended', task: '__proto__', phase: { kind: 'queued' }, spent: true });
  expect(journal.state.open.get('__proto__')).toMatchObject({ failures: 1, spentUsd: 1 });

  expect(await readState(stateDir)).toEqual(journal.state);
  writeFiles(folder, { [CHECKPOINT_FILE]: '{"sta' });
  expect(await readState(stateDir)).toEqual(journal.state);
  rmSync(path.join(folder, CHECKPOINT_FILE));
  expect(await readState(stateDir)).toEqual(journal.state);
});

test('finished tasks come back whole from the checkpoint, and from the events if it is cut short', async () => {
  const finish = (task) => [
    { type: 'moved', task, phase: { kind: 'finished', title: `标题\nof ${task}`, commit: 'abc' } },
    { type: 'recorded', task },
  ];
  const { stateDir, journal, folder } = await journalWith(...finish('T1'), ...finish('two\nlines'));
  await journal.checkpoint();
  const titles = async () => [...(await readState(stateDir)).finished].map(([id, { title }]) => [id, title]);
  const expected = ['T1', 'two\nlines'].map((id) => [id, `标题\nof ${id}`]);

  expect(await titles()).toEqual(expected);
  const file = path.join(folder, CHECKPOINT_FILE);
  truncateSync(file, statSync(file).size - 10);
  expect(await titles()).toEqual(expected);
});

test.each([
  ['cut short', (segment) => truncateSync(segment, 10)],
  ['gone', (segment) => rmSync(segment)],
])('a file that is %s after a power cut resets no cap, and can be written again', async (_, damage) => {
  const { stateDir, journal, segment } = await journalWith(call(1));
  await journal.checkpoint();
  damage(segment);
  (await Journal.open(stateDir)).append(call(2));
  expect(spentLastDay(await readState(stateDir))).toBe(3);
});

test("a newer release's journal is refused, not misread", async () => {
  const { stateDir, segment } = await journalWith(call(1));
  appendFileSync(segment, '{"v":2,"type":"call"}\n');
  await expect(readState(stateDir)).rejects.toThrow('newer Reins');
});

test('any id makes a name that git and the file system accept, and no other id shares it', () => {
  const { git } = makeRepository();
  const ids = [
    ...new Set([
      'T1',
      '任务 1',
      '../x',
      'a.lock',
      'con',
      'a/b',
      'a-b',
      '-',
      ...fc.sample(fc.string({ unit: 'grapheme', maxLength: 60 }), { seed: 1, numRuns: 40 }),
    ]),
  ];
  const keys = ids.map(taskKey);
  expect(keys[0]).toBe('T1');
  expect(new Set(keys).size).toBe(ids.length);
  for (const key of keys) {
    expect(git('check-ref-format', '--branch', key)).toBe(key);
    expect(Buffer.byteLength(key)).toBeLessThan(200);
  }
});
