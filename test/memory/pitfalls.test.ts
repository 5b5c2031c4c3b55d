import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { editNote } from '../../src/engine/notes/file';
import { notesOf, searchNotes } from '../../src/engine/notes/notes';
import { recordPitfalls } from '../../src/engine/notes/record';
import { makeVault, origin, pitfall } from './vault';

const clockSkew = {
  title: 'Token expiry is in seconds',
  symptom: 'Fresh tokens are refused as expired.',
  cause: 'The exp claim was compared with Date.now(), which counts milliseconds.',
  fix: 'Divide by 1000.',
  files: ['src/auth/token.js'],
};

test('a pitfall note tells symptom, cause and fix, and where it came from', async () => {
  const { project, note } = await makeVault();
  const [{ path }] = await recordPitfalls(project, [clockSkew], origin('T1', { commit: '1234567' }));
  expect(path).toBe('pitfalls/token-expiry-is-in-seconds.md');
  expect(note(path)).toMatch(/task: T1\ncommit: "1234567"\nfiles:\n {2}- src\/auth\/token\.js\n/);
  expect(note(path)).toMatch(/## Symptom\n\nFresh[^]*## Cause\n\nThe exp[^]*## Fix\n\nDivide/);
});

test.each([
  ['the same words', clockSkew],
  ['the same title', pitfall('token expiry is in SECONDS!')],
  ['a like title', { ...clockSkew, title: 'Expiry of a token counts seconds', symptom: 'A fresh token is refused.' }],
  ['another title', { ...clockSkew, title: 'Units mixed up' }],
])('a repeat with %s joins its note, once (scenario 34)', async (_, repeat) => {
  const { project, list, note } = await makeVault();
  const [{ path }] = await recordPitfalls(project, [clockSkew], origin('T1'));
  await recordPitfalls(project, [clockSkew], origin('T1'));
  expect(note(path)).not.toContain('Seen again');

  await recordPitfalls(project, [{ ...repeat, fix: 'Use the nowSeconds helper.' }], origin('T2'));
  const joined = note(path);
  await recordPitfalls(project, [{ ...repeat, fix: 'Use the nowSeconds helper.' }], origin('T2'));
  expect(list('pitfalls')).toHaveLength(1);
  expect(note(path)).toBe(joined);
  expect(joined).toMatch(/Divide by 1000[^]*Seen again in T2[^]*nowSeconds/);
});

test('different pitfalls in one file, or with one file name, stay apart', async () => {
  const { project, list } = await makeVault({ 'docs/pitfalls/Token-expiry-is-in-seconds.md': '# Something else\n' });
  const other = {
    ...clockSkew,
    title: 'Token padding',
    symptom: 'Decoding throws.',
    cause: 'Base64url has no padding.',
  };
  await recordPitfalls(project, [clockSkew, other, pitfall('../../index'), pitfall('con')], origin('T1'));
  expect(list('pitfalls')).toEqual([
    'Token-expiry-is-in-seconds.md',
    'con-note.md',
    'index-2.md',
    'token-expiry-is-in-seconds-2.md',
    'token-padding.md',
  ]);
});

test.each([
  [
    'headings',
    '# 踩坑记录\n\n## 导出乱码\n\n### 现象\nExcel 打开乱码\n### 解决\n加 BOM\n\n## 时区错误\n\n- 现象：差八小时\n- 解决：存 UTC\n',
  ],
  ['a list', '# 踩坑记录\n\n- **导出乱码**：Excel 打开乱码，\n  加 BOM\n- **时区错误**：差八小时，存 UTC\n'],
  ['a table', '| # | 问题 | 解决 |\r\n|---|---|---|\r\n| 1 | 导出乱码 | 加 BOM |\r\n| 2 | 时区错误 | 存 UTC |\r\n'],
])('a single-file log of %s is read entry by entry, and takes repeats', async (_, log) => {
  const { project, note, contextFor, list } = await makeVault({ 'docs/踩坑记录.md': log });
  const { body } = await contextFor('导出报表');
  expect(body).toContain('加 BOM');
  expect(body).not.toContain('存 UTC');

  const repeat = [pitfall('导出乱码', { fix: '改用 xlsx' })];
  await recordPitfalls(project, repeat, origin('T4', { language: 'zh' }));
  const joined = note('踩坑记录.md');
  await recordPitfalls(project, repeat, origin('T4', { language: 'zh' }));
  expect(note('踩坑记录.md')).toBe(joined);
  expect(joined.startsWith(log)).toBe(true);
  expect((await contextFor('导出报表')).body).toContain('改用 xlsx');
  expect(list('.')).not.toContain('pitfalls');
});

test("an agent's markup and secrets do not reach a note as they are", async () => {
  const { project, note } = await makeVault();
  const key = `ghp_${'a1B2c3D4e5'.repeat(3)}a1B2c3`;
  const text = `<img src=x> <% tp.run() %> ${key}`;
  const [{ path }] = await recordPitfalls(project, [pitfall(text, { fix: text, files: [text] })], origin('T1'));
  expect(path + note(path)).not.toMatch(/<%|a1b2c3d4e5/i);
  expect(note(path).split('---\n')[2]).not.toContain('<img');
});

test('a note that is open in the host is edited there', async () => {
  const edited = [];
  const host = { editNote: async (file, edit) => edited.push([path.basename(file), edit('unsaved')]) > 0 };
  const { project, note } = await makeVault({ 'docs/open.md': 'saved' }, host);
  await editNote(project, 'open.md', (text) => `${text}!`);
  expect(edited).toEqual([['open.md', 'unsaved!']]);
  expect(note('open.md')).toBe('saved');
});

test('a link in the vault is neither read as a note nor written through to another kind of file', async () => {
  const { project, root, read } = await makeVault({ 'profile.sh': 'secret words' });
  symlinkSync(path.join(root, 'profile.sh'), path.join(root, 'docs/link.md'));
  await expect(editNote(project, 'link.md', () => 'x')).rejects.toThrow('is not a note');
  await expect(editNote(project, '../out.md', () => 'x')).rejects.toThrow('is not a note');
  expect(read('profile.sh')).toBe('secret words');
  expect(await searchNotes(project, 'secret words')).toEqual([]);
});

test('a snapshot has uncommitted notes, but not the ledger, old reviews or what git ignores', async () => {
  const { project, write } = await makeVault({ '.gitignore': 'docs/private/\ndocs/pitfalls/\n' });
  const names = [
    'new.md',
    'private/diary.md',
    'pitfalls/a.md',
    'reviews/2027-01-01.md',
    '.trash/old.md',
    'tasks.archive.md',
  ];
  write(Object.fromEntries(names.map((name) => [`docs/${name}`, 'text'])));
  const first = await notesOf(project);
  expect(Object.keys(first.notes).sort()).toEqual(['new.md', 'pitfalls/a.md']);
  expect(await notesOf(project)).toBe(first);

  write({ 'docs/new.md': 'other text', 'docs/pitfalls/a.md': null });
  expect((await notesOf(project)).notes).toEqual({ 'new.md': 'other text' });
});

test.each(['docs/', 'docs/*', '*.md'])('a vault that git ignores as "%s" is still memory', async (pattern) => {
  const { project } = await makeVault({ '.gitignore': pattern, 'docs/design.md': 'text' });
  expect((await notesOf(project)).notes).toEqual({ 'design.md': 'text' });
});
