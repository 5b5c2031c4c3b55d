import { connectMcp } from '../support/mcp';
import { ledgerOf, makeProject } from '../support/project';
import { writeFiles } from '../support/scratch';

const DECISION = {
  title: 'Store totals in cents',
  context: 'Floats drift.',
  decision: 'Use integers.',
  consequences: 'None.',
};

test('an interactive agent lists, adds, and sees edits made beside it', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'Done'], ['T2']) });
  const { call } = await connectMcp(project);
  expect(await call('add_task', { title: 'Pipe a | b', dependsOn: ['T2'] })).toMatchObject({
    task: { id: 'T3', title: 'Pipe a | b' },
  });
  expect(await call('next_tasks')).toMatchObject({
    tasks: [{ id: 'T2' }],
    waiting: [{ id: 'T3', reason: 'It waits for T2.' }],
  });

  await project.json('set', 'T2', 'done');
  expect((await call('list_tasks', { status: 'todo' })).tasks).toMatchObject([{ id: 'T3' }]);
  await expect(call('task_context', { id: 'T9' })).rejects.toThrow('no task "T9"');
  await expect(call('add_task', { title: ' ' })).rejects.toThrow('title');
  await expect(call('add_task', { title: 'Wait in vain', dependsOn: ['T9'] })).rejects.toThrow('no task "T9"');
});

test('what it records is found again, and reaches the context of a task', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1']).replace('Write the notes for T1', '导出报表的编码') });
  const { call } = await connectMcp(project);
  const pitfall = { title: '导出报表乱码', symptom: '表格软件里是乱码', cause: '缺少 BOM', fix: '加上 BOM' };
  const [{ path }] = (await call('record_pitfall', pitfall)).notes;

  expect((await call('search_notes', { query: '乱码' })).notes).toMatchObject([{ path }]);
  expect((await call('task_context', { id: 'T1', full: true })).prompt).toContain('缺少 BOM');
});

test('it takes a task, checks its work and submits it; its ADR is accepted when that lands', async () => {
  const project = await makeProject();
  await project.json('doctor', '--trust');
  const { call } = await connectMcp(project);
  const { worktree } = await call('take_task', { id: 'T1' });
  const [{ path }] = (await call('record_adr', { ...DECISION, task: 'T1' })).notes;
  expect(project.read(path)).toContain('status: proposed');

  writeFiles(worktree, { 'src/total.js': 'export function total() {\n  // TODO: add them up\n}\n' });
  expect(await call('check_working_tree', { worktree })).toMatchObject({ verdict: 'reject' });
  writeFiles(worktree, { 'src/total.js': 'export const total = (a, b) => a + b;\n' });
  expect(await call('submit_task', { id: 'T1', summary: 'Added total.' })).toMatchObject({ ok: true });

  expect(project.git('log', '-1', '--format=%b')).toBe('Added total.\n\nReins-Task: T1');
  expect(project.read(path)).toContain('status: accepted');
});

test('it cannot trust a project or get a held change through', async () => {
  const project = await makeProject({ settings: { checkpoints: { security: ['src/**'] } } });
  const { client, call } = await connectMcp(project);
  expect((await client.listTools()).tools.map(({ name }) => name).join()).not.toMatch(/approve|trust|setting/);
  writeFiles((await call('take_task', { id: 'T1' })).worktree, { 'src/a.txt': 'a\n' });
  await expect(call('submit_task', { id: 'T1' })).rejects.toThrow('not trusted');

  await project.json('doctor', '--trust');
  expect((await call('submit_task', { id: 'T1' })).message).toContain('waits for you');
  expect(project.landed()).toEqual([]);
});

test('notes come with paths that the agent can open and no secret, and a wrong ADR is not superseded in silence', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const project = await makeProject({
    files: { 'docs/deploy.md': `# Deploy\n\nUse ${token}.\n`, 'docs/adr/0004-old.md': '# Old\n' },
  });
  const { call } = await connectMcp(project);
  expect((await call('search_notes', { query: 'deploy' })).notes).toMatchObject([
    { path: 'docs/deploy.md', excerpt: '# Deploy\n\nUse [secret].' },
  ]);

  await expect(call('record_adr', { ...DECISION, supersedes: 7 })).rejects.toThrow('"7" does not name exactly one ADR');
  const [adr] = (await call('record_adr', { ...DECISION, supersedes: 4 })).notes;
  expect(project.read(adr.path)).toContain('Supersedes [Old](0004-old.md)');

  const pitfall = { title: 'Slow start', symptom: 'a', cause: 'b', fix: 'c', files: [`${project.root}/src/start.txt`] };
  const [note] = (await call('record_pitfall', pitfall)).notes;
  expect(project.read(note.path)).toContain('  - src/start.txt\n');
});
