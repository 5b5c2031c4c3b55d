import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { applySetup, proposeSetup } from '../../src/engine/setup/init';
import { openProject } from '../../src/engine/project';
import { readFrontMatter } from '../../src/settings/front-matter';
import { projectSchema } from '../../src/settings/project';
import { CLI, reins, reinsJson } from '../support/cli';
import { describeWith } from '../support/programs';
import { makeRepository } from '../support/repository';
import { scratchFolder, scrubbedEnv } from '../support/scratch';

const LEDGER = '| 任务ID | 模块 | 状态 | 负责人 |\n|---|---|---|---|\n| T001 | 导出报表 | 待办 | Agent |\n';
const PACKAGE = { 'package.json': '{"scripts": {"test": "node --test"}}', 'package-lock.json': '{}' };
const hostOf = ({ root, env }) => ({ kind: 'cli', cwd: root, env });
const settingsOf = async (place) => (await openProject(hostOf(place))).settings;

test("init finds the ledger and the gates from any folder, explains them in the ledger's language, and adds no column unasked", async () => {
  const place = makeRepository({ ...PACKAGE, 'docs/计划/台账 #1.md': LEDGER, 'src/a.js': '' });
  const { code, stdout } = await reins({ ...place, root: path.join(place.root, 'src') }, 'init');
  expect(code).toBe(0);
  expect(stdout).toContain('reins columns description dependsOn acceptance');
  expect(await settingsOf(place)).toMatchObject({ ledger: '计划/台账 #1.md', gates: { test: { run: 'npm test' } } });
  expect(place.read('docs/reins.md')).toContain('# Reins 设置');
  expect(place.git('status', '--porcelain')).toBe('?? docs/reins.md');
});

test.each([
  ['C', 'tasks.md'],
  ['zh_CN.UTF-8', '项目台账.md'],
])('with no ledger, in the locale %s, init makes %s and it takes tasks', async (LANG, ledger) => {
  const place = makeRepository(undefined, { LANG });
  await reins(place, 'init');
  expect(await settingsOf(place)).toMatchObject({ ledger, gates: {} });
  expect((await reinsJson(place, 'add', 'Export')).task.status).toBe('todo');
});

test("init never overwrites the user's settings, nor a note that has the ledger's usual name", async () => {
  const place = makeRepository({ ...PACKAGE, 'docs/tasks.md': '- [ ] my list\n' });
  await reins(place, 'init');
  expect((await settingsOf(place)).ledger).toBe('reins-tasks.md');
  place.commit({ 'docs/reins.md': '---\nledger: reins-tasks.md\ngates: {test: make}\n---\nMine.\n' });
  expect((await reins(place, 'init')).code).toBe(0);
  expect(place.git('status', '--porcelain')).toBe('');
  expect(place.read('docs/tasks.md')).toBe('- [ ] my list\n');
});

test('a ledger outside docs is found, and --ledger picks among several', async () => {
  const files = { 'TASKS.md': LEDGER, 'plans/q3.md': LEDGER };
  const [found, picked] = [makeRepository(files), makeRepository(files)];
  expect((await reins(found, 'init')).stdout).toContain('plans/q3.md');
  await reins(picked, 'init', '--ledger', 'plans/q3.md');
  expect([(await settingsOf(found)).ledger, (await settingsOf(picked)).ledger]).toEqual([
    '../TASKS.md',
    '../plans/q3.md',
  ]);
});

test('a project with no commit yet gets its gates, and is told to commit', async () => {
  const place = makeRepository(PACKAGE);
  place.git('update-ref', '-d', 'HEAD');
  expect((await reins(place, 'init')).stdout).toMatch(/test: npm test[^]*Commit your project first/);
});

test.each([
  ['outside a repository', () => ({ root: scratchFolder(), env: scrubbedEnv() }), [], 'git init'],
  ['with broken settings', () => makeRepository({ 'docs/reins.md': '---\nledgr: a.md\n---\n' }), [], 'reins.md:2'],
  ['on a note with no table', () => makeRepository(), ['--ledger', 'README.md'], 'no task table'],
])('%s, init says why and exits with 2', async (_where, place, args, cause) => {
  expect(await reins(place(), 'init', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test('a proposal writes nothing, and the columns that the user accepts are added', async () => {
  const place = makeRepository({ 'vault/台账.md': LEDGER });
  const host = { ...hostOf(place), docs: path.join(place.root, 'vault') };
  const proposal = await proposeSetup(host);
  expect(place.git('status', '--porcelain')).toBe('');
  await applySetup(host, proposal, proposal.missingColumns);
  expect(place.read('vault/台账.md')).toContain('| 描述 | 依赖 | 验收标准 |');
  expect((await openProject(host)).settings.ledger).toBe('台账.md');
});

test('every setting that the note shows as an example is valid', async () => {
  const place = makeRepository();
  await reins(place, 'init');
  const note = place.read('docs/reins.md');
  const examples = [...note.matchAll(/^- `(\w+: [^`]+)`|```yaml\n([^`]+)```/gm)].map((match) => match[1] ?? match[2]);
  expect(examples.length).toBeGreaterThan(5);
  const settings = readFrontMatter('reins.md', `---\nledger: a.md\n${examples.join('\n')}\n---\n`, projectSchema);
  expect(settings.gates.test.paths).toEqual(['web/**']);
});

describeWith('python3')('in a terminal', () => {
  test.each([
    ['y', true],
    ['', false],
  ])('the answer "%s" decides whether columns are added', (answer, added) => {
    const { root, env, read } = makeRepository({ 'docs/台账.md': LEDGER });
    const args = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, 'init'];
    spawnSync('python3', args, { cwd: root, env, input: `${answer}\n`, timeout: 60_000 });
    expect(read('docs/reins.md')).toContain('台账.md');
    expect(read('docs/台账.md').includes('验收标准')).toBe(added);
  });
});
