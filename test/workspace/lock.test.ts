import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockHolder, tryLock, withLock } from '../../src/workspace/lock';
import { identityOf } from '../../src/workspace/processes/identity';
import { scratchFolder, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';

const newLock = () => path.join(scratchFolder(), 'locks', 'one');
const claim = (lock, identity) => writeFiles(lock, { theirs: JSON.stringify(identity) });

test('a lock has one holder at a time, says who it is, and leaves nothing behind', async () => {
  const lock = newLock();
  const held = await tryLock(lock, { host: 'cli' });
  expect(await tryLock(lock)).toBeUndefined();
  expect(await lockHolder(lock)).toEqual({ pid: process.pid, info: { host: 'cli' } });
  await held.release();
  expect(await lockHolder(lock)).toBeUndefined();
  expect(readdirSync(path.dirname(lock))).toEqual([]);
});

test('releasing twice does not free the next holder’s lock', async () => {
  const lock = newLock();
  const first = await tryLock(lock);
  await first.release();
  await tryLock(lock, 'second');
  await first.release();
  expect((await lockHolder(lock)).info).toBe('second');
});

test('a stopped process keeps its lock; once it is dead, exactly one of many takes over', async () => {
  const lock = newLock();
  const child = spawn('sleep', ['60']);
  claim(lock, await identityOf(child.pid));
  child.kill('SIGSTOP');
  await expect(withLock(lock, async () => {}, 20)).rejects.toThrow(`Process ${child.pid}`);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const taken = await Promise.all(Array.from({ length: 20 }, () => tryLock(lock)));
  expect(taken.filter(Boolean)).toHaveLength(1);
});

test('a zombie loses its lock', async () => {
  const lock = newLock();
  const parent = spawn('sh', ['-c', 'sleep 60 & echo $!; exec sleep 60']);
  const pid = Number(await once(parent.stdout, 'data'));
  claim(lock, await identityOf(pid));
  process.kill(pid, 'SIGKILL');
  await waitFor('the lock', () => tryLock(lock), 5000).finally(() => parent.kill());
  expect((await lockHolder(lock)).pid).toBe(process.pid);
});

test.each([
  ['a pid that another process has now', JSON.stringify({ pid: process.pid, started: 'long ago' })],
  ['a claim torn by a power cut', ''],
])('%s does not keep a lock', async (_name, text) => {
  const lock = newLock();
  writeFiles(lock, { theirs: text });
  expect(await tryLock(lock)).toBeDefined();
});

test('callers in one process take turns in order, also after one of them fails', async () => {
  const lock = newLock();
  const steps = [];
  const work = (name) => async () => {
    steps.push(name);
    await sleep(5);
    steps.push(name);
    if (name === 'a') throw new Error('failed');
  };
  const results = await Promise.allSettled(['a', 'b', 'c'].map((name) => withLock(lock, work(name))));
  expect(steps.join('')).toBe('aabbcc');
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled']);
});
