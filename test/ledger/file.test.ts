import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { openLedgerFile } from '../../src/engine/ledger/file';
import { createLedger, findLedgers } from '../../src/engine/ledger/search';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';
import { table } from './support';

const NOTE = table(
  'ID | Task | Status | Priority | Updated',
  'T-1 | Sign in | Pending (soon) | P2 | 2024-03-15',
  'T-20 | Sign out | Done | P2 | 2024-03-15',
);

function setUp(files = { 'ledger.md': NOTE }, hostExtras = {}) {
  const root = scratchFolder();
  writeFiles(root, files);
  const host = { kind: 'cli', cwd: root, env: scrubbedEnv(), ...hostExtras };
  return { root, file: path.join(root, 'ledger.md'), ledger: openLedgerFile('ledger.md', host) };
}

test('two edits of one row at the same instant are both kept (1)', async () => {
  const { ledger } = setUp();
  await Promise.all([ledger.setStatus('T-1', 'running'), ledger.addToCell('T-1', 'title', 'with a key')]);
  expect((await ledger.read()).find('T-1')).toMatchObject({
    status: 'running',
    title: expect.stringMatching(/with a key$/),
  });
});

test('setting the present status writes nothing, and reads the same object (2)', async () => {
  const { ledger, file } = setUp();
  const [before, { ino }] = [await ledger.read(), statSync(file)];
  await ledger.setStatus('T-20', 'done');
  expect(statSync(file).ino).toBe(ino);
  expect(await ledger.read()).toBe(before);
});

test('a condition that does not hold, or a row that is gone, changes nothing', async () => {
  const { ledger, file } = setUp();
  const changes = ['T-20', 'T-404'].map((id) => ({ id, status: 'running', onlyFrom: ['todo'] }));
  expect(await ledger.setStatuses(changes)).toEqual([undefined, undefined]);
  expect(readText(file)).toBe(NOTE);
});

test.each([
  ['a column', NOTE],
  ['a heading', `## Todo\n\n${table('ID | Task | Updated', 'T-1 | Sign in | 2024-03-15')}`],
])('a row whose status is in %s can be put back byte for byte', async (_name, note) => {
  const { ledger, file } = setUp({ 'ledger.md': note });
  const saved = await ledger.statusCells('T-1');
  await ledger.setStatus('T-1', 'running');
  await ledger.restoreCells('T-1', saved, { onlyFrom: ['running'] });
  expect(readText(file)).toBe(note);
});

test('an archived id stays taken, and still satisfies dependencies (6)', async () => {
  const { ledger, root, file } = setUp();
  expect(await ledger.archive()).toMatchObject([{ id: 'T-20' }]);
  expect(readText(root, 'ledger.archive.md')).toContain('| T-20 | Sign out | Done | P2 | 2024-03-15 |');
  expect(await ledger.add([{ title: 'Next', dependsOn: ['T-20'] }])).toMatchObject([
    { id: 'T-21', dependsOn: ['T-20'] },
  ]);
  expect((await ledger.read()).problems).toEqual([]);
  writeFileSync(file, NOTE);
  expect(await ledger.read()).toMatchObject({ archived: [], problems: [] });
});

test('a write keeps a symlink and the file’s mode, and leaves no other file', async () => {
  const { ledger, root, file } = setUp({ 'real/tasks.md': NOTE });
  const real = path.join(root, 'real/tasks.md');
  chmodSync(real, 0o664);
  symlinkSync(real, file);
  await ledger.setStatus('T-1', 'done');
  expect([lstatSync(file).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o664]);
  expect(readText(real)).toContain('Sign in | Done');
  expect(readdirSync(path.dirname(real))).toEqual(['tasks.md']);
});

test.each([
  ['Latin-1', Buffer.from(`Café\n\n${NOTE}`, 'latin1')],
  ['UTF-16', Buffer.from(`\uFEFF${NOTE}`, 'utf16le')],
])('a file in %s is refused and left as it is', async (_name, bytes) => {
  const { ledger, file } = setUp({ 'ledger.md': bytes });
  await expect(ledger.setStatus('T-1', 'done')).rejects.toThrow('not UTF-8');
  expect(readFileSync(file)).toEqual(bytes);
});

test('a file past the size limit is refused', async () => {
  const { ledger, file } = setUp();
  truncateSync(file, 2 ** 31);
  await expect(ledger.read()).rejects.toThrow('past the limit');
});

test('a save by a program that takes no lock, in the middle of an edit, survives', async () => {
  const saves = [() => writeFileSync(file, `Typed.\n\n${NOTE}`)];
  const { ledger, file } = setUp(undefined, { editNote: async () => Boolean(saves.pop()?.()) });
  await ledger.setStatus('T-1', 'done');
  expect(readText(file)).toMatch(/^Typed\.[^]*Sign in \| Done/);
});

test('an edit goes through the host’s editor, where unsaved rows count', async () => {
  let typed = `${NOTE}| T-21 | Unsaved | Todo | | |\n`;
  const { ledger, file } = setUp(undefined, { editNote: async (_file, edit) => Boolean((typed = edit(typed))) });
  await ledger.setStatus('T-21', 'done');
  expect(await ledger.add([{ title: 'Next' }])).toMatchObject([{ id: 'T-22' }]);
  expect(typed).toMatch(/Unsaved \| Done[^]*T-22/);
  expect(readText(file)).toBe(NOTE);
});

test('typing in the host’s editor while an edit is worked out survives', async () => {
  let typed = NOTE;
  const keys = ['', 'Typed.\n\n'];
  const editNote = async (_file, edit) => Boolean((typed = edit((keys.shift() ?? '') + typed)));
  await setUp(undefined, { editNote }).ledger.setStatus('T-1', 'done');
  expect(typed).toMatch(/^Typed\.[^]*Sign in \| Done/);
});

test('a table in a code block is no part of the ledger, after an edit either', async () => {
  const { ledger } = setUp({ 'ledger.md': `~~~\n${NOTE}~~~\n\n${NOTE}` });
  expect(await ledger.add([{ title: 'Next' }])).toMatchObject([{ id: 'T-21', line: 12 }]);
  expect((await ledger.read()).tasks).toHaveLength(3);
});

test('after a sync, the edit is made to the current file and the copies are only pointed out (30)', async () => {
  const { ledger, root, file } = setUp();
  await ledger.read();
  const copies = { 'ledger 2.md': NOTE, 'ledger.sync-conflict-1.md': NOTE };
  writeFiles(root, { ...copies, 'ledger-ideas.md': 'Ideas', 'ledger.md': NOTE.replace('Sign out', 'Synced it') });
  await ledger.setStatus('T-1', 'done');
  expect(readText(file)).toMatch(/Sign in \| Done[^]*Synced it/);
  expect((await ledger.syncCopies()).map((copy) => path.basename(copy))).toEqual(Object.keys(copies));
  expect(await findLedgers(root)).toEqual([{ file, tasks: 2, language: 'en' }]);
});

test('a row’s linked notes are read, but none outside the vault', async () => {
  const outside = scratchFolder();
  const title = `[[Login]] [more](specs/a%20b.md#top) [[escape]] [up](../${path.basename(outside)}/bait.md)`;
  const { ledger, root } = setUp({
    'ledger.md': table('ID | Task | Status', `T1 | ${title} | Todo`),
    'deep/login.md': 'One',
    'specs/a b.md': 'Two',
  });
  writeFiles(outside, { 'bait.md': 'Bait' });
  symlinkSync(path.join(outside, 'bait.md'), path.join(root, 'escape.md'));
  expect(await ledger.linkedText((await ledger.read()).tasks[0])).toBe('One\n\nTwo');
});

test.each(['en', 'zh'])(
  'a new ledger in %s is found and takes rows; a README’s feature table is none',
  async (language) => {
    const { ledger, root, file } = setUp({ 'README.md': table('Feature | Status', 'Dark mode | Done') });
    await createLedger(file, language);
    expect(await findLedgers(root)).toEqual([{ file, tasks: 0, language }]);
    const task = { title: 'Export', description: 'As CSV', acceptance: 'It opens' };
    expect(await ledger.add([task])).toMatchObject([{ ...task, id: 'T001', status: 'todo', forAgent: true }]);
  },
);
