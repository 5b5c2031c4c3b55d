import { rmSync } from 'node:fs';
import path from 'node:path';
import { listNotes } from '../../src/memory/listing';
import { scratchFolder, writeFiles } from '../support/scratch';

function vaultWith(files) {
  const docs = scratchFolder();
  writeFiles(docs, files);
  const list = (...leaveOut) => listNotes(docs, docs, Promise.resolve(leaveOut));
  return { docs, list, names: async (...leaveOut) => [...(await list(...leaveOut)).stamps.keys()] };
}

test('a note that is ignored since the last look is left out at once, and comes back as soon', async () => {
  const { names } = vaultWith({ 'a.md': 'a', 'private.md': 'b' });

  expect(await names()).toEqual(['a.md', 'private.md']);
  expect(await names('private.md')).toEqual(['a.md']);
  expect(await names()).toEqual(['a.md', 'private.md']);
});

test('the version stays while no note changes, and no longer', async () => {
  const { docs, list } = vaultWith({ 'a.md': 'a' });
  const { version } = await list();

  expect((await list()).version).toBe(version);
  writeFiles(docs, { 'a.md': 'longer' });
  expect((await list()).version).not.toBe(version);
});

test('a folder of notes that became a file is no error', async () => {
  const { docs, names } = vaultWith({ 'a.md': 'a', 'old/b.md': 'b' });
  await names();
  rmSync(path.join(docs, 'old'), { recursive: true });
  writeFiles(docs, { old: 'a file' });

  expect(await names()).toEqual(['a.md']);
});
