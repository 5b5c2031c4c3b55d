import { reins, reinsJson } from '../support/cli';
import { makeRepository } from '../support/repository';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';
import { readCase, table } from './support';

const ALONE = ['--ledger', 'ledger.md'];

function folderWith(note) {
  const root = scratchFolder();
  writeFiles(root, { 'ledger.md': note });
  return { root, env: scrubbedEnv() };
}

test('list, add, next, set, archive and columns work from the project’s settings', async () => {
  const settings = '---\nledger: 台账.md\ngates: {test: "true"}\nvocabulary: {statuses: {done: [妥了]}}\n---\n';
  const project = makeRepository({ 'docs/reins.md': settings, 'docs/台账.md': readCase('01-seed-table') });
  expect((await reinsJson(project, 'add', '导出报表')).task).toMatchObject({ id: 'T004', status: 'todo', line: 6 });
  expect(await reinsJson(project, 'next')).toMatchObject({
    tasks: [{ id: 'T004' }],
    waiting: ['T002', 'T003'].map((id) => ({ id, reason: expect.any(String) })),
  });
  expect((await reinsJson(project, 'set', 'T002', '妥了')).task.status).toBe('done');
  expect((await reinsJson(project, 'archive')).archived).toEqual(['T001', 'T002']);
  expect(await reinsJson(project, 'columns', '依赖')).toEqual({
    added: ['dependsOn'],
    missing: ['description', 'acceptance'],
  });
  expect(await reinsJson(project, 'list')).toMatchObject({
    tasks: [{ id: 'T003', title: '日志模块', status: 'review', owner: '我', dependsOn: [], line: 3 }, { id: 'T004' }],
    problems: [],
  });
});

test('columns with none named says so when no more would help', async () => {
  const folder = folderWith('| ID | Task | Description | Acceptance | Depends on | Status |\n|-|-|-|-|-|-|\n');

  expect((await reins(folder, 'columns', '--ledger', 'ledger.md')).stdout).toBe(
    'No other column would help an agent.\n',
  );
});

test('a broken row is shown with its line, and the others load (5)', async () => {
  const place = folderWith(table('ID | Task | Status | Owner', 'T1 | a\u001B[2J | Todo | Agent', 'T2 | b | dnoe'));
  const { stdout, code } = await reins(place, 'list', ...ALONE);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^T1 +todo +a \[2J\nT2 +unknown +b\n\nledger.md:4: .*"dnoe"/);
});

test.each([
  [['set', 'T9', 'done', ...ALONE], 'no task "T9"'],
  [['set', 'T001', 'dnoe', ...ALONE], 'not a status'],
  [['add', 'Export', '--depends-on', 'T9', ...ALONE], 'no task "T9"'],
  [['list', '--ledger', 'gone.md'], 'does not exist'],
  [['list', '--ledger', '.'], 'not a file'],
])('%j exits with 2 and says "%s"', async (args, message) => {
  const place = folderWith(readCase('01-seed-table'));
  expect(await reins(place, ...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(readText(place.root, 'ledger.md')).toBe(readCase('01-seed-table'));
});

test('an edit of a generated ledger comes with a warning', async () => {
  const { stderr, code } = await reins(
    folderWith(readCase('14-generated-front-matter')),
    'set',
    'task-4',
    'done',
    ...ALONE,
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining('may be overwritten')]);
});

test('30 processes that edit at once lose nothing and give no id twice (1)', async () => {
  const numbers = [...Array(15).keys()];
  const place = folderWith(table('ID | Task | Status', ...numbers.map((number) => `T${number} | Old | Todo`)));
  const added = numbers.map((number) => reinsJson(place, 'add', `New ${number}`, ...ALONE));
  await Promise.all([...added, ...numbers.map((number) => reinsJson(place, 'set', `T${number}`, 'done', ...ALONE))]);

  const { tasks, problems } = await reinsJson(place, 'list', ...ALONE);
  expect(problems).toEqual([]);
  expect(tasks.slice(0, 15).map(({ status }) => status)).toEqual(numbers.map(() => 'done'));
  expect(tasks.slice(15)).toEqual((await Promise.all(added)).map(({ task }) => task).sort((a, b) => a.line - b.line));
});
