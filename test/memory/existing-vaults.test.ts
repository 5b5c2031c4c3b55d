// Vaults as people kept them before Reins came.
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { notesOf, searchNotes } from '../../src/engine/notes/notes';
import { noteNotices } from '../../src/engine/notes/problems';
import { recordDecisions, recordPitfalls } from '../../src/engine/notes/record';
import { readNoteFacts } from '../../src/memory/note';
import { scratchFolder, writeFiles } from '../support/scratch';
import { decision, makeVault, origin, pitfall } from './vault';

const OLD_ADR = '# 2. Keep sessions in memory\n\n## Status\n\nAccepted\n\n## Decision\n\nIn memory.\n';

test("adr-tools' folder beside the vault is read and its series goes on, but it is never written to", async () => {
  const old = 'doc/adr/0002-keep-sessions-in-memory.md';
  const vault = await makeVault({ [old]: OLD_ADR });
  expect((await vault.contextFor('Expire sessions')).items[0]).toMatchObject({ path: old, kind: 'adr' });

  const landed = origin('T1', { commit: vault.git('rev-parse', 'HEAD') });
  await recordDecisions(vault.project, [decision('Sessions in Redis', { supersedes: 'ADR-2' })], landed);
  const written = vault.note('adr/0003-sessions-in-redis.md');
  expect(written).toContain('# 3. Sessions in Redis');
  expect(written).toContain(`(../../${old})`);
  expect(vault.read(old)).toBe(OLD_ADR);
  expect((await vault.contextFor('Expire sessions')).paths).not.toContain(old);
});

test('a link in the place of an ADR folder is not followed', async () => {
  const [vault, elsewhere] = [await makeVault(), scratchFolder()];
  writeFiles(elsewhere, { '0001-private.md': '# Private\n' });
  symlinkSync(elsewhere, path.join(vault.root, 'adr'));
  expect((await notesOf(vault.project)).notes).toEqual({});
});

test('an ADR that a person accepts by hand retires the one that it supersedes', async () => {
  const vault = await makeVault({ 'docs/adr/0002-memory.md': OLD_ADR });
  const [note] = await recordDecisions(
    vault.project,
    [decision('Redis', { supersedes: '[[0002-memory]]' })],
    origin('T1'),
  );
  expect(await searchNotes(vault.project, 'sessions')).toContainEqual(
    expect.objectContaining({ path: 'adr/0002-memory.md' }),
  );

  vault.write({ [`docs/${note.path}`]: vault.note(note.path).replace('status: proposed', 'status: accepted') });
  expect(await searchNotes(vault.project, 'sessions')).toMatchObject([{ path: note.path }]);
});

test("an ADR keeps its title and sets the style with a BOM before it, or with its file's name as its only title", async () => {
  const vault = await makeVault({
    'docs/架构决策/ADR-001 用整数分.md': '## 背景\n\n浮点数\n',
    'docs/架构决策/ADR-002 会话.md': '\uFEFF# ADR-002：会话存内存\r\n\r\n## 背景\r\n\r\n单机\r\n',
  });
  await recordDecisions(vault.project, [decision('改存 Redis')], origin('T1', { language: 'zh' }));
  expect(vault.note('架构决策/index.md').match(/(?<=- \[).*(?=\])/g)).toEqual([
    'ADR-001 用整数分',
    'ADR-002：会话存内存',
    'ADR-003：改存 Redis',
  ]);
});

test.each([
  ['**状态**：~~已采纳~~ 已被 [[ADR-001]] 取代', 'retired'],
  ['- 状态：已采纳，后被 ADR-003 取代', 'retired'],
  ['- 状态：已采纳（取代 ADR-001）', undefined],
  ['Status: ~~Accepted~~ Deprecated', 'retired'],
  ['Status: ~~Rejected~~ Accepted', undefined],
  ['status:: superseded', 'retired'],
])('an ADR that says "%s" is %s', (line, status) => {
  expect(readNoteFacts('adr/0002-x.md', `# X\n\n${line}\n`).status).toBe(status);
});

test.each([
  '架构决策/架构决策.md',
  '架构决策/ADR模板.md',
  'adr/_template.md',
  'adr/NNNN-template.md',
  'adr/00-目录.md',
])('%s is no decision', (name) => expect(readNoteFacts(name, '# X\n').kind).toBe('note'));

test("a log's entry is shown for the file that it names, and so is one added below Reins's repeats", async () => {
  const vault = await makeVault({
    'docs/gotchas.md':
      '\uFEFF# Gotchas\r\n\r\n- **Floats**: they lose a cent.\r\n- **Midnight**: src/session.js mixes zones.\r\n',
    'src/session.js': 'export function expire() {}\n',
  });
  await recordPitfalls(vault.project, [pitfall('Floats')], origin('T2'));
  vault.write({
    'docs/gotchas.md': `${vault.note('gotchas.md')}\r\n- **Locks**: take turns.\r\n- **Retries**: back off.\r\n`,
  });

  const { body } = await vault.contextFor('Make expire() faster');
  expect(body).toContain('mixes zones');
  expect(body).not.toContain('lose a cent');
  expect(await searchNotes(vault.project, 'retries')).toMatchObject([{ excerpt: '- **Retries**: back off.' }]);
});

test('a pitfall names only files of the repository, and the next agent reads its code as it was written', async () => {
  const vault = await makeVault();
  const files = ['./src/cart.js:12', 'src\\pay\\', '../other/x.js', '/etc/hosts', 'C:\\x.js'];
  const fix = 'Use `Map<K,V>` and `$HOME`, or `rows[0] || x`.';
  const [note] = await recordPitfalls(vault.project, [pitfall('Cart keys collide', { files, fix })], origin('T2'));

  expect(readNoteFacts(note.path, vault.note(note.path)).files).toEqual(['src/cart.js', 'src/pay']);
  expect(vault.note(note.path)).not.toContain('<K');
  expect((await vault.contextFor('Cart keys')).body).toContain(fix);
});

test("a repeat joins its note whether the agent gives its worktree's whole path or no file at all (34)", async () => {
  const vault = await makeVault({ 'src/session.js': '1\n' });
  const story = { symptom: '会话在午夜提前过期', cause: '本地时间与 UTC 混用' };
  const report = (task, title, files) =>
    recordPitfalls(vault.project, [pitfall(title, { ...story, files })], origin(task, { files: [`src/${task}.js`] }));
  const [note] = await report('T1', '时区导致过期', ['/pool/agent-1/src/session.js']);
  expect(readNoteFacts(note.path, vault.note(note.path)).files).toEqual(['src/session.js']);

  await report('T2', '会话过期太早', ['D:\\pool\\agent-2\\src\\session.js:7']);
  await report('T3', '午夜掉线', []);
  expect(vault.list('pitfalls')).toHaveLength(1);
});

test('a task that needs no note gets none for a word such as "file"', async () => {
  const vault = await makeVault({ 'docs/diary.md': '# Monday\n\nI had to add a file to the thing.\n' });
  expect((await vault.contextFor('Add a LICENSE file')).paths).toEqual(['.']);
});

test("the review's notices are kept until a note or the branch changes", async () => {
  const vault = await makeVault({ 'src/a.js': '1\n' });
  const dated = (commit) => ({ 'docs/a.md': `---\ncommit: ${commit}\nfiles: [src/a.js]\n---\n# A\n` });
  vault.write(dated(vault.git('rev-parse', 'HEAD')));
  expect(await noteNotices(vault.project)).toEqual([]);

  const tip = vault.commit({ 'src/a.js': '2\n' });
  expect(await noteNotices(vault.project)).toMatchObject([{ kind: 'stale-note' }]);
  const kept = path.join(vault.project.repository.stateDir, 'index/notices.json');
  writeFileSync(kept, readFileSync(kept, 'utf8').replace('may be stale', 'was kept'));
  expect((await noteNotices(vault.project))[0].message.en).toContain('was kept');

  vault.write(dated(tip));
  expect(await noteNotices(vault.project)).toEqual([]);
});
