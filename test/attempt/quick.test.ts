import { resumeFrom, submittedProgress } from '../../src/attempt/progress';
import { ADD_TEST, DONE, DOUBLE, PASS, taskWith } from './harness';

const WRONG = { ...DOUBLE, 'src/double.js': 'exports.double = (n) => n + 2;\n' };
const P1 = { severity: 'P1', file: 'src/double.js', line: 1, quote: 'n * 2', problem: 'Takes strings.', fix: 'Check.' };

describe('a small task', () => {
  test('costs two conversations, and ends as a verified change with its reports and marks', async () => {
    const pitfalls = [{ title: 'Trap', symptom: 's', cause: 'c', fix: 'f', files: [] }];
    const t = await taskWith({
      task: { title: '导出报表', module: '导出报表' },
      language: 'zh',
      roles: { generator: { write: DOUBLE, report: { ...DONE, pitfalls } } },
    });

    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['generator', 'evaluator']);
    const { change, evidence, files } = t.progress();
    expect(change.files).toEqual(Object.keys(DOUBLE));
    expect(evidence).toMatchObject({ gates: [{ name: 'test', outcome: 'passed' }], evaluation: { verdict: 'pass' } });
    expect(t.progress().pitfalls).toEqual(pitfalls);
    expect(Object.keys(files)).toEqual(['30-generation-report', '40-evaluation-report', '50-final-summary']);
    expect(files['50-final-summary']).toContain('## 阶段\n- generator v1\n- evaluator v1');
    expect(t.repo.git('rev-parse', 'refs/reins/stages/a0/generator')).toBe(change.commit);
    expect(t.prompts('generator')[0]).toContain('in Chinese');
  });

  test('has its key constraints at both ends of each prompt', async () => {
    const t = await taskWith({});
    await t.attempt();
    for (const { prompt } of t.conversations()) {
      const [first, ...rest] = prompt.split(/^(?=# )/m).slice(1);
      expect(first).toMatch(/^# Key constraints\n- /);
      expect(rest.at(-1).trim()).toBe(first.trim());
    }
  });

  test("tells its generator when each package's gate applies, and its evaluator how those that ran are run", async () => {
    const gates = { sums: { run: 'node add.test.js', cwd: 'test' }, web: { run: 'npm test', paths: ['web'] } };
    const t = await taskWith({ settings: { gates } });
    await t.attempt();

    expect(t.prompts('generator')[0]).toContain('`(cd test && node add.test.js)`; `npm test` if you change web.');
    expect(t.prompts('evaluator')[0]).toContain('- `(cd test && node add.test.js)`: passed');
    expect(t.prompts('evaluator')[0]).not.toContain('npm test');
  });

  test("is shown the code that a person's answer names", async () => {
    const files = { 'src/money.js': 'exports.roundCents = (n) => Math.floor(n * 100) / 100;\n' };
    const asks = { report: { status: 'blocked', summary: 'Unclear.', question: 'Which one?' } };
    const t = await taskWith({ files, roles: { generator: [asks, { write: DOUBLE }] } });
    await t.attempt();
    await t.answer('I mean roundCents.');

    expect(t.prompts('generator').map((prompt) => prompt.includes('Math.floor'))).toEqual([false, true]);
  });

  test('may name by its number the decision that it supersedes', async () => {
    const decisions = [{ title: 'Double', context: 'c', decision: 'd', consequences: 'e', supersedes: 4 }];
    const t = await taskWith({ roles: { generator: { write: DOUBLE, report: { ...DONE, decisions } } } });
    await t.attempt();
    expect(t.progress().decisions).toMatchObject([{ supersedes: '4' }]);
  });

  test('sends under 40 KB in all when its generator reads, edits, tests and reports', async () => {
    const steps = [
      [{ name: 'read', input: { path: 'src/add.js' } }],
      Object.entries(DOUBLE).map(([path, text]) => ({ name: 'write', input: { path, text } })),
      [{ name: 'run', input: { argv: ['node', 'test/double.test.js'] } }],
      [{ name: 'finish', input: DONE }],
    ];
    const t = await taskWith({ roles: { generator: ({ turn }) => ({ reply: { tools: steps[turn] } }) } });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(Buffer.byteLength(JSON.stringify(t.model.requests.map(({ body }) => body)))).toBeLessThan(40_000);
  });

  test('may ask a question, whose answer reaches the generator and the evaluator', async () => {
    const blocked = { report: { status: 'blocked', summary: 'Unclear.', question: 'Integers only?' } };
    const t = await taskWith({ roles: { generator: [blocked, { write: DOUBLE }] } });
    expect(await t.attempt()).toEqual({ kind: 'asked', question: 'Integers only?' });
    expect(await t.answer('Floats too.')).toEqual({ kind: 'passed' });
    expect(t.prompts('generator')[1]).toContain('Q: Integers only?\nA: Floats too.');
    expect(t.prompts('evaluator')[0]).toContain('Floats too.');
  });

  test('may be split, and what was begun never lands unverified', async () => {
    const report = { status: 'split', summary: 'Large.', subtasks: ['One', { title: 'Two', dependsOn: ['One'] }] };
    const t = await taskWith({ roles: { generator: { write: DOUBLE, report } } });
    const subtasks = [{ title: 'One' }, { title: 'Two', dependsOn: ['One'] }];
    expect(await t.attempt()).toEqual({ kind: 'split', subtasks, then: 'finish' });
    expect(t.progress().change).toBeUndefined();
  });
});

describe('"done" is not believed', () => {
  test('an empty change goes back (scenario 21)', async () => {
    const t = await taskWith({ roles: { generator: {} } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'empty-change' }] });
    expect(t.roles()).toEqual(['generator']);
  });

  test('a red gate goes back with its output, a tier up, and no evaluator is paid (scenario 21)', async () => {
    const t = await taskWith({ roles: { generator: [{ write: WRONG }, { write: DOUBLE }] } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'gate' }] });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.prompts('generator')[1]).toContain('6 == 8');
    expect(t.prompts('evaluator')[0]).not.toContain('6 == 8');
    expect(t.stages().map(({ role, tier }) => `${role} ${tier}`)).toEqual([
      'generator mid',
      'generator top',
      'evaluator mid',
    ]);
  });

  test('with no gate, the change is held (scenario 21)', async () => {
    const t = await taskWith({ settings: { gates: {} } });
    expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'no-gate' }], then: 'land' });
  });

  test('a reversed assertion is held though the gate is green (scenario 20)', async () => {
    const write = { 'test/add.test.js': ADD_TEST.replace('equal(add(1, 2), 3)', 'notEqual(add(1, 2), 4)') };
    const t = await taskWith({ roles: { generator: { write } } });
    expect((await t.attempt()).kind).toBe('held');
    expect(t.rules()).toContain('weakened-test');
  });

  test('what the inspections reject reaches neither the gates nor the evaluator', async () => {
    const write = { 'docs/ledger.md': '| T1 | done |\n', ...DOUBLE };
    const t = await taskWith({ roles: { generator: { write } } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ file: 'docs/ledger.md' }] });
    expect(t.progress().evidence.gates).toEqual([]);
    expect(t.roles()).toEqual(['generator']);
  });

  test('a founded P1 rejects whatever the verdict says', async () => {
    const t = await taskWith({ roles: { evaluator: [{ report: { ...PASS, findings: [P1] } }, { report: PASS }] } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'evaluator', line: 1 }] });
    await t.attempt();
    expect(t.prompts('generator')[1]).toContain('Takes strings.');
    expect(t.progress().evidence.findings).toEqual([]);
  });

  test('an evaluator with no report is no pass, and only it runs again', async () => {
    const t = await taskWith({ roles: { evaluator: [{ reply: { text: 'Looks fine.' } }, { report: PASS }] } });
    expect((await t.attempt()).kind).toBe('rejected');
    expect(t.outcome.reasons[0].message.en).toBe('evaluator: The agent ended without a report.');
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['generator', 'evaluator', 'evaluator']);
  });

  test("the evaluator sees none of the generator's words, and cannot alter the change", async () => {
    const t = await taskWith({
      roles: {
        generator: { write: DOUBLE, report: { ...DONE, summary: 'Trust me.' } },
        evaluator: { run: 'echo "// mine" >> src/double.js', report: PASS },
      },
    });
    await t.attempt();
    const { body, prompt } = t.conversations()[1];
    expect(body.tools.map(({ name }) => name)).toEqual(['read', 'search', 'run', 'finish']);
    expect(prompt.match(/^.?exports\.double/gm)).toEqual(['+exports.double']);
    expect(JSON.stringify(body)).not.toContain('Trust me.');
    expect(t.changed('src/double.js')).not.toContain('mine');
    expect(t.events.findLast(({ type }) => type === 'worktree').path).toBeUndefined();
  });

  test('the evaluator is told of tests that pass without the source', async () => {
    const write = { ...DOUBLE, 'test/double.test.js': ADD_TEST.replace('(1, 2), 3', '(2, 2), 4') };
    const t = await taskWith({ roles: { generator: { write } } });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.prompts('evaluator')[0]).toContain('[unproven]');
  });
});

describe('earlier work', () => {
  test('is kept when the attempt is stopped', async () => {
    const generator = ({ turn }) => {
      if (turn === 1) t.stopper.abort();
      return { write: DOUBLE };
    };
    const t = await taskWith({ roles: { generator } });
    expect(await t.attempt()).toEqual({ kind: 'interrupted' });
    expect(t.progress()).toMatchObject({ finished: [], change: { files: Object.keys(DOUBLE) } });
  });

  test('is carried onto a new base, and a conflict goes to the generator with its markers', async () => {
    const resolve = { run: 'grep -c "<<<<<<<" src/double.js', write: { 'src/extra.js': 'exports.extra = 1;\n' } };
    const t = await taskWith({ roles: { generator: [{ write: DOUBLE }, resolve, { write: DOUBLE }] } });
    await t.attempt();
    const base = t.repo.commit({ 'src/double.js': 'exports.double = (n) => n + n;\n' });

    await t.attempt();
    expect(t.prompts('generator')[1]).toMatch(/Resolve the conflict markers.*src\/double\.js/);
    expect(t.rules()).toContain('conflict-marker');
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.progress().change.base).toBe(base);
  });

  test("goes back to the generator with a person's note, and never shows the main checkout's path (scenario 23)", async () => {
    const t = await taskWith({});
    await t.attempt();
    await t.sendBack(`Follow ${t.repo.root}/src/add.js`);
    expect(t.prompts('generator')[1]).toContain('Sent back: Follow ./src/add.js');
    expect(JSON.stringify(t.model.requests)).not.toContain(t.repo.root);
  });

  test('resumes from a stage that the user names', async () => {
    const t = await taskWith({});
    await t.attempt();
    expect(() => resumeFrom(t.progress(), 'planner')).toThrow('Use one of: generator, evaluator.');
    t.job.progress = resumeFrom(t.progress(), 'evaluator');
    await t.attempt();
    expect(t.roles()).toEqual(['generator', 'evaluator', 'evaluator']);
  });

  test.each([
    ['is only verified', false, ['evaluator']],
    ['is filled in, if it is a skeleton', true, ['generator', 'evaluator']],
  ])('by a person %s', async (_name, skeleton, roles) => {
    const t = await taskWith({ settings: { workflow: 'standard' } });
    const base = t.repo.git('rev-parse', 'main');
    t.repo.git('switch', '--quiet', '--create', 'mine');
    const change = { base, commit: t.repo.commit(DOUBLE), patch: 'mine', files: Object.keys(DOUBLE) };
    t.job.progress = submittedProgress(change, { skeleton });

    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(roles);
    expect(t.conversations()[0].prompt.includes('skeleton')).toBe(skeleton);
  });

  test('by a person is named as theirs to the agent that must mend it', async () => {
    const t = await taskWith({});
    const base = t.repo.git('rev-parse', 'main');
    t.repo.git('switch', '--quiet', '--create', 'mine');
    const change = { base, commit: t.repo.commit(WRONG), patch: 'mine', files: Object.keys(WRONG) };
    t.job.progress = submittedProgress(change, { skeleton: false });

    expect((await t.attempt()).kind).toBe('rejected');
    await t.attempt();
    expect(t.prompts('generator')[0]).toContain('The user wrote this.');
  });
});

test('a bad key is a fault, not a rejection', async () => {
  const t = await taskWith({ roles: { generator: { reply: { fault: 'bad-key' } } } });
  expect(await t.attempt()).toMatchObject({ kind: 'fault', fault: { kind: 'fatal' } });
});

test('a retry that moves its edit to a place that looks alike is not taken for the same work', async () => {
  const list = (first, second) => ({ 'src/list.txt': `one\n[\n${first}]\ntwo\n[\n${second}]\n` });
  const t = await taskWith({
    files: list('', ''),
    roles: { generator: [{ write: list('item\n', '') }, { write: list('', 'item\n') }] },
  });
  await t.attempt();

  expect(await t.sendBack('It belongs under two.')).toEqual({ kind: 'passed' });
  expect(`${t.changed('src/list.txt')}\n`).toBe(list('', 'item\n')['src/list.txt']);
});

test('a bug fix whose test passes without it goes back, whichever workflow it was given', async () => {
  const write = { 'src/add.js': 'exports.add = (a, b) => b + a;\n', 'test/more.test.js': ADD_TEST };
  const t = await taskWith({ task: { title: 'Fix the sum', workflow: 'quick' }, roles: { generator: { write } } });

  expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'unproven' }] });
});

test('a password that the author added or removed is masked where its reports name it', async () => {
  const password = 'Zx9Qw7Lp2' + 'Vb8Nm4Kt6Ry';
  const pitfall = { title: 'Leak', symptom: `Saw ${password}`, cause: 'Haste', fix: 'Use the environment' };
  const generator = [
    { write: { ...DOUBLE, 'prod.env': `DB_PASSWORD=${password}\n` }, report: { ...DONE, pitfalls: [pitfall] } },
    { run: 'rm prod.env', report: { ...DONE, summary: `Dropped ${password}.` } },
  ];
  const t = await taskWith({ roles: { generator } });

  expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'secret' }] });
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.progress()).toMatchObject({ summary: 'Dropped [secret].', pitfalls: [{ symptom: 'Saw [secret]' }] });
  expect(JSON.stringify(t.progress())).not.toContain(password);
});

test('a secret in a file that the work touches is masked in rows, gate output and the diff', async () => {
  const password = 'Js8nLe4Kv' + '9Qx2TzK4w';
  const keyLines = Array.from({ length: 9 }, (_, n) => `${password.replace('8', n)}+/${n}`.repeat(3));
  const key = ['-----BEGIN PRIVATE KEY-----', ...keyLines, '-----END PRIVATE KEY-----'].join('\n');
  const settings = (port) => `password=${password}\n\n\n\n\n${key}\nport=${port}\n`;
  const write = { ...DOUBLE, 'a new file': '', 'app.conf': settings(2) };
  const taskThat = (generator, gates) =>
    taskWith({ files: { 'app.conf': settings(1) }, roles: { generator }, settings: gates && { gates } });

  const split = await taskThat({
    write,
    report: {
      status: 'split',
      summary: '',
      subtasks: [`Drop ${password}`, `Drop ghp_${password}${password}`.replace(/8/g, '7')],
    },
  });
  expect((await split.attempt()).subtasks).toEqual([{ title: 'Drop [secret]' }, { title: 'Drop [secret]' }]);

  const red = await taskThat({ write }, { test: 'head -n 1 app.conf | cut -d= -f2; exit 1' });
  expect(await red.attempt()).toMatchObject({
    reasons: [{ rule: 'gate', detail: expect.stringContaining('[secret]') }],
  });
  expect(JSON.stringify([red.outcome, red.progress()])).not.toContain(password);

  const judged = await taskThat({ write });
  expect(await judged.attempt()).toEqual({ kind: 'passed' });
  expect(judged.prompts('evaluator')[0]).toContain('+port=2');
  expect(judged.prompts('evaluator')[0]).not.toContain(keyLines.at(-1));
});
