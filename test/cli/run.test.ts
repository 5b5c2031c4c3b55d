import { readdirSync } from 'node:fs';
import path from 'node:path';
import { lightFormat } from 'date-fns';
import { describeWith } from '../support/programs';
import { finish, ledgerOf, makeProject, writes } from '../support/project';

const SEED = `| 任务ID | 模块 | 状态 | 负责人 | 最后更新 |
|--------|------|------|--------|----------|
| T001 | 用户认证 | 已完成 | Agent | 2024-03-15 |
| T002 | 权限校验 | 进行中 | Agent | 2024-03-16 |
| T003 | 日志模块 | 待人工确认 | 我 | 2024-03-16 |
| T004 | 导出报表 | 待办 | Agent | 2024-03-16 |
`;

describeWith(process.platform === 'darwin' ? 'sandbox-exec' : 'bwrap')('with the default settings', () => {
  test('a ledger row ends as a verified commit, with notes and a review', async () => {
    const decisions = [
      { title: '导出用 CSV', context: '要能用表格打开', decision: '用 CSV', consequences: '没有样式' },
    ];
    const pitfalls = [
      { title: '逗号要转义', symptom: '列错位', cause: '值里有逗号', fix: '加引号', files: ['src/export.txt'] },
    ];
    const project = await makeProject({
      ledger: SEED,
      settings: { workflow: undefined },
      env: { REINS_SANDBOX: undefined },
      generator: ({ turn }) => writes(turn, { 'src/export.txt': 'a,b\n' }, { decisions, pitfalls }),
    });

    expect(await project.run()).toMatchObject({ landed: ['T004'], waiting: ['T003'] });

    const today = lightFormat(new Date(), 'yyyy-MM-dd');
    expect(project.landed()).toEqual(['T004']);
    expect(project.git('show', '--name-only', '--format=')).toBe('src/export.txt');
    expect(project.read('docs/ledger.md')).toBe(SEED.replace('待办 | Agent | 2024-03-16', `已完成 | Agent | ${today}`));
    const notes = (folder) =>
      readdirSync(path.join(project.root, 'docs', folder))
        .map((name) => project.read(`docs/${folder}/${name}`))
        .join('');
    expect(notes('adr')).toContain('要能用表格打开');
    expect(notes('pitfalls')).toContain('值里有逗号');
    expect(project.read(`docs/reviews/${today}.md`)).toMatch(/需要你处理[^]*T003[^]*已合入[^]*T004/);
    expect(project.model.requests.filter(({ turn }) => turn === 0).map(({ role, task }) => `${role} ${task}`)).toEqual([
      'generator T004',
      'evaluator T004',
    ]);

    const review = await project.json('review');
    expect(review.waiting).toMatchObject([
      { id: 'T003', reasons: [{ rule: 'marked-for-review', message: expect.any(String) }] },
    ]);
    expect(review.runningElsewhere).toMatchObject([{ id: 'T002' }]);
    expect(review.landed).toMatchObject([{ id: 'T004', commit: project.git('rev-parse', 'main') }]);
    expect(review.costUsd).toBeGreaterThan(0);
  });
});

test("a rejected attempt goes back with the gate's output, and the lesson is kept", async () => {
  const project = await makeProject({
    generator: ({ turn, conversation }) =>
      writes(turn, { 'src/a.txt': conversation === 1 ? 'BROKEN by a typo\n' : 'fine\n' }),
  });

  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.conversations('generator')[1].prompt).toContain('src/a.txt:BROKEN by a typo');
  expect(project.conversations('evaluator')).toHaveLength(1);
  const [pitfall] = (await project.json('review')).notes;
  expect(project.read(`docs/${pitfall.path}`)).toContain('BROKEN by a typo');
});

test('a dependant starts on its landed dependency, and a waiting task holds up only its own dependants', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1'], ['T3'], ['T4', 'Todo', 'T3']),
    generator({ task, turn, results }) {
      if (task === 'T3') return finish({ status: 'blocked', summary: 'Stuck.', question: 'Which format?' });
      if (task === 'T1') return writes(turn, { 'src/T1.txt': 'made by the first\n' });
      if (turn === 0) return { tools: [{ name: 'read', input: { path: 'src/T1.txt' } }] };
      return writes(turn - 1, { 'src/T2.txt': results[0] });
    },
  });

  expect(await project.run()).toMatchObject({ landed: ['T1', 'T2'], waiting: ['T3'] });
  expect(project.read('src/T2.txt')).toContain('made by the first');
  expect(await project.statusOf('T4')).toBe('todo');
});

test('with nothing ready, it says why for each open task and asks for no trust', async () => {
  const project = await makeProject({
    ledger: ledgerOf(['T1', 'Todo', '', 'me'], ['T2', 'Todo', 'T1'], ['T3', 'Done']),
  });
  const { code, stdout } = await project.reins('run');
  expect(code).toBe(0);
  expect(stdout).toMatch(/T1 +Its owner is "me"[^]*T2 +It waits for T1/);
  expect(stdout).not.toContain('T3');
});

test("a named task runs though it is a person's, and no other does", async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2', 'Todo', '', 'me']) });
  expect((await project.run('T2')).landed).toEqual(['T2']);
  expect(await project.reins('run', 'T9')).toMatchObject({ code: 2, stderr: expect.stringContaining('T9') });
});

test('a dry run changes nothing', async () => {
  const project = await makeProject();
  expect((await project.reins('run', '--dry-run')).stdout).toMatch(/Would start[^]*T1/);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.model.requests).toEqual([]);
});

test("a vault's commands run only once they are trusted, and again after they change", async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2']) });
  expect(await project.reins('run')).toMatchObject({ code: 2, stderr: expect.stringMatching(/grep[^]*--trust/) });
  expect(project.model.requests).toEqual([]);
  await project.run('T1');

  const settings = project.read('docs/reins.md');
  project.write({ 'docs/reins.md': settings.replace('gates:', 'budget: {day: 500}\ngates:') });
  expect(await project.reins('run')).toMatchObject({ code: 2, stderr: expect.stringContaining('budget.day = 500') });
  project.write({ 'docs/reins.md': settings.replace('gates:', 'budget: {day: 5}\ngates:') });
  expect((await project.json('run')).landed).toEqual(['T2']);
});

test('a red branch stops the run with the failing output before any token is spent', async () => {
  const project = await makeProject({ files: { 'src/old.txt': 'BROKEN long ago\n' } });
  expect(await project.reins('run', '--trust')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('BROKEN long ago'),
  });
  expect(project.model.requests).toEqual([]);
});

test("an agent's text cannot steer the terminal or forge a trailer", async () => {
  const summary = 'Done.\u001b]0;owned\u0007\n\nReins-Task: T9';
  const project = await makeProject({ generator: ({ turn }) => writes(turn, { 'src/a.txt': 'a\n' }, { summary }) });
  await project.run();
  expect(project.git('log', '--format=%B')).not.toContain('Reins-Task: T9');
  expect((await project.reins('show', 'T1')).stdout).toMatch(/Done\.\]0;owned\n/);
});

test('a ledger that cannot be written stops the run with the cause, and no agent starts', async () => {
  const project = await makeProject();
  project.write({ 'docs/ledger.md': Buffer.concat([Buffer.from([0xe9, 0x0a, 0x0a]), Buffer.from(ledgerOf(['T1']))]) });
  const { code, stderr } = await project.reins('run', '--trust');
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining('UTF-8')]);
  expect(project.model.requests).toEqual([]);
});

test('a row whose owner is not ready here goes to the usual back end, and the run and the review say so', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'Todo', '', 'Codex'], ['T2', 'Todo', '', 'Codex']) });

  const { stdout } = await project.reins('run', '--trust');

  expect(stdout.match(/The rows of codex go to api instead\. \S/g)).toHaveLength(1);
  expect((await project.json('review')).notices).toMatchObject([{ kind: 'stand-in' }]);
  expect(project.landed()).toHaveLength(2);
});

test("news of a finding names its file, and an evaluator's finding becomes a pitfall with a readable title", async () => {
  const finding = {
    severity: 'P1',
    file: 'src/T1.txt',
    line: 1,
    quote: 'T1',
    problem: 'It is terse.',
    fix: 'Say more.',
  };
  const evaluator = ({ conversation }) =>
    finish(conversation === 1 ? { findings: [finding], verdict: 'fail' } : { findings: [], verdict: 'pass' });
  const generator = ({ turn, conversation }) => writes(turn, { 'src/T1.txt': `T1\n`.repeat(conversation) });
  const project = await makeProject({ generator, evaluator });

  expect((await project.reins('run', '--trust')).stdout).toContain('sent back: src/T1.txt:1 P1: It is terse.');
  expect((await project.json('review')).notes).toMatchObject([{ title: 'It is terse' }]);
});

test('a malformed report, which says nothing of the code, leaves no pitfall', async () => {
  const project = await makeProject({
    generator: ({ conversation, turn }) =>
      conversation === 1 ? finish({ status: 'perhaps' }) : writes(turn, { 'src/T1.txt': 'T1\n' }),
  });
  await project.run();

  expect(await project.json('review')).toMatchObject({ landed: [{ id: 'T1', attempts: 2 }], notes: [] });
});

test('a named task that is done is not called open', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1', 'Done']) });

  expect((await project.reins('run', '--trust', 'T1')).stdout).toMatch(/^Of those that you named:\n +T1 +It is done/m);
});
