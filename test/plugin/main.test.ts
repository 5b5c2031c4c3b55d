// These load the built main.js in Node, with a DOM's globals, as Obsidian's renderer does.
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { dayOf, timestamp } from '../../src/journal/time';
import { describeWith } from '../support/programs';
import { ledgerOf, makeProject, writes } from '../support/project';
import { afterTest, scratchFolder, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';
import { startRenderer } from './host/built-plugin';

const RIBBON = '.side-dock-ribbon-action';
const MAIN_BUTTON = '.modal button.mod-cta';

const LEDGER = `| 任务ID | 模块 | 状态 | 负责人 | 最后更新 |
|--------|------|------|--------|----------|
| T001 | 用户认证 | 已完成 | Agent | 2024-03-15 |
| T002 | 权限校验 | 进行中 | Agent | 2024-03-16 |
| T003 | 日志模块 | 待人工确认 | 我 | 2024-03-16 |
| T004 | 导出报表 | 待办 | Agent | 2024-03-16 |
`;

async function loadPlugin({ root, env }, language = 'en') {
  const renderer = await startRenderer({ folder: path.join(root, 'docs'), env, language });
  afterTest(renderer.kill);
  await renderer.step('load');
  return renderer;
}

async function dispatch(project) {
  const renderer = await loadPlugin(project);
  await renderer.click(RIBBON);
  await renderer.click(MAIN_BUTTON);
  return renderer;
}

test('a click on the ribbon lands T004 with its notes, and leaves T003 in the review (27, 28)', async () => {
  const decisions = [
    { title: '报表用 CSV', context: '要能用表格软件打开', decision: '导出 CSV', consequences: '没有样式' },
  ];
  const pitfalls = [
    { title: '逗号要转义', symptom: '列错位', cause: '字段含逗号', fix: '加引号', files: ['src/export.js'] },
  ];
  const generator = ({ turn }) =>
    writes(turn, { 'src/export.js': 'export const separator = ",";\n' }, { decisions, pitfalls });
  const project = await makeProject({ ledger: LEDGER, generator });
  const renderer = await loadPlugin(project, 'zh');

  await renderer.click(RIBBON);
  expect(await renderer.textOf('.modal')).toMatch(/main.*T004 导出报表.*grep -rs BROKEN/s);
  expect(await renderer.textOf(MAIN_BUTTON)).toBe('信任并派发');
  expect(project.model.requests).toEqual([]);
  await renderer.click(MAIN_BUTTON);
  await renderer.textOf('.notice-container', /运行结束.*已合入 1 项/s);

  expect(project.landed()).toEqual(['T004']);
  expect(project.git('show', 'main:src/export.js')).toContain('separator');
  expect(project.read('docs/ledger.md')).toBe(
    LEDGER.replace('待办 | Agent | 2024-03-16', `已完成 | Agent | ${dayOf(timestamp())}`),
  );
  const textIn = (folder) =>
    readdirSync(path.join(project.root, 'docs', folder))
      .map((name) => project.read(`docs/${folder}/${name}`))
      .join('');
  expect(textIn('adr')).toContain('导出 CSV');
  expect(textIn('pitfalls')).toContain('字段含逗号');
  expect(new Set(project.model.requests.map(({ task }) => task))).toEqual(new Set(['T004']));

  await renderer.step('command', 'open-review');
  expect(await renderer.textOf('.reins-card[data-task=T003]')).toContain('日志模块');
  expect(await renderer.textOf('.reins-list')).toContain('T004');
});

describeWith('bwrap', 'socat')('with the sandbox on, as it is by default', () => {
  test('a task lands from the ribbon', async () => {
    const project = await makeProject({ env: { REINS_SANDBOX: '' } });
    const renderer = await dispatch(project);
    expect(await renderer.textOf('.notice-container', /finished|stopped/)).toContain('1 landed');
    expect(await renderer.textOf('.reins-log')).not.toContain('sandbox is off');
  });
});

test('a run keeps its pace in a hidden window, whose own timers fire once a minute', async () => {
  const generator = ({ turn }) =>
    project.model.requests.length === 1 ? { fault: 'overloaded' } : writes(turn, { 'src/a.txt': 'a\n' });
  const project = await makeProject({ generator });
  const renderer = await dispatch(project);
  await renderer.textOf('.notice-container', /1 landed/);
  expect(project.landed()).toEqual(['T1']);
});

test('a refused key is shown with its cause, and the row stays as it was (28)', async () => {
  const project = await makeProject({ generator: () => ({ fault: 'bad-key' }) });
  const renderer = await dispatch(project);
  expect(await renderer.textOf('.notice-container', /stopped/)).toMatch(/401.*invalid x-api-key/s);
  expect(project.read('docs/ledger.md')).toBe(ledgerOf(['T1']));
});

describe('an agent that ignores a polite stop', () => {
  async function startStubbornAgent() {
    const pidFile = path.join(scratchFolder(), 'pid');
    const command = `trap '' TERM INT; echo $$ > '${pidFile}'; while :; do sleep 1; done`;
    const project = await makeProject({ env: { REINS_AGENT: 'command', REINS_AGENT_COMMAND: command } });
    const renderer = await dispatch(project);
    const pid = await waitFor('the agent', () => existsSync(pidFile) && Number(readFileSync(pidFile, 'utf8')));
    const hasEnded = () => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return { project, renderer, hasEnded };
  }

  test.each([
    ['the run is stopped (27)', ['command', 'stop']],
    ['the plugin is disabled (24)', ['unload']],
  ])('ends when %s', async (_, step) => {
    const { project, renderer, hasEnded } = await startStubbornAgent();
    expect(hasEnded()).toBe(false);
    await renderer.step(...step);
    await waitFor('the agent to end', hasEnded);
    await waitFor('the row to be reopened', () => project.read('docs/ledger.md').includes('Todo'));
    expect(project.landed()).toEqual([]);
  });
});

test('after the app is killed in mid-run, the next start offers to resume, and the task lands once', async () => {
  let hangs = true;
  const project = await makeProject({
    generator: ({ turn }) => (hangs ? { fault: 'hang' } : writes(turn, { 'src/a.txt': 'a\n' })),
  });
  const first = await dispatch(project);
  await waitFor('the first request', () => project.model.requests.length > 0);
  await first.kill();
  hangs = false;

  const second = await loadPlugin(project);
  expect(await second.textOf('.notice')).toMatch(/interrupted.*T1/);
  await second.click('.notice button');
  expect(await second.textOf('.modal')).toMatch(/T1.*Resumes/);
  await second.click(MAIN_BUTTON);
  await second.textOf('.notice-container', /1 landed/);
  expect(project.landed()).toEqual(['T1']);
});

test("an agent that only the login shell's PATH holds is found (25)", async () => {
  const project = await makeProject({
    env: { REINS_AGENT: 'command', REINS_AGENT_COMMAND: 'managed-agent', SHELL: '/bin/sh' },
  });
  const report = { status: 'blocked', summary: '', question: 'Found me?' };
  writeFiles(project.env.HOME, {
    '.profile': 'export PATH="$HOME/versions/bin:$PATH"\n',
    'versions/bin/managed-agent': `#!/bin/sh\necho '${JSON.stringify(report)}' > "$REINS_REPORT"\n`,
  });
  chmodSync(path.join(project.env.HOME, 'versions/bin/managed-agent'), 0o755);
  const renderer = await dispatch({ ...project, env: { ...project.env, PATH: '/usr/bin:/bin' } });
  await renderer.textOf('.notice-container', /1 waiting/);
  await renderer.click('.notice button');
  expect(await renderer.textOf('.reins-reasons')).toBe('Found me?');
});
