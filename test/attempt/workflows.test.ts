import { ADD, ADD_TEST, documents, DONE, DOUBLE, frontMatter, PASS, taskWith } from './harness';

const LONG = { description: 'It must handle every kind of number that a caller could pass in. '.repeat(30) };
const criteria = [{ criterion: 'double(4) is 8', met: true, evidence: 'ran it' }];
const STANDARD = {
  planner: documents({ '10-product-spec': 'Numbers double.', '20-evaluation-rubric': 'Exact is excellent.' }),
  'contract-writer': documents({ '25-iteration-contract': '1. double(4) is 8' }),
  'contract-reviewer': {},
  generator: { write: DOUBLE },
  evaluator: { report: { ...PASS, criteria } },
};
const STANDARD_ROLES = Object.keys(STANDARD);

describe('auto', () => {
  test('asks the cheap model about a long row, once', async () => {
    const triage = { report: { workflow: 'standard' } };
    const t = await taskWith({ task: LONG, roles: { ...STANDARD, triage } });
    await t.attempt();
    await t.sendBack('Again.');
    expect(t.roles()).toEqual(['triage', ...STANDARD_ROLES, 'generator', 'evaluator']);
    expect(t.stages()[0].tier).toBe('cheap');
  });

  test('shows the cheap model no empty section', async () => {
    const t = await taskWith({ task: LONG, roles: { triage: { report: { workflow: 'quick' } } } });
    await t.attempt();
    expect(t.prompts('triage')[0]).not.toMatch(/^# .*\n\s*(^# |$(?![^]))/m);
  });

  test('falls back to quick when the answer is malformed', async () => {
    const t = await taskWith({ task: LONG, roles: { triage: { report: DONE } } });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['triage', 'generator', 'evaluator']);
  });

  test("gives way to the row's cells", async () => {
    const t = await taskWith({ task: { ...LONG, workflow: 'Quick', tier: 'cheap' } });
    await t.attempt();
    expect(t.stages().map(({ skill, tier }) => `${skill} ${tier}`)).toEqual(['generator cheap', 'evaluator mid']);
  });

  test('holds a row whose workflow is misspelt, until it is mended', async () => {
    const t = await taskWith({ task: { workflow: 'quikc' } });
    expect((await t.attempt()).reasons[0].message.en).toContain('no workflow called "quikc"');
    t.job.task.workflow = 'quick';
    expect(await t.approve()).toEqual({ kind: 'passed' });
  });
});

describe('standard', () => {
  const standard = (roles = {}, more = {}) =>
    taskWith({ settings: { workflow: 'standard' }, roles: { ...STANDARD, ...roles }, ...more });

  test('agrees on a contract before any code, and scores against the rubric', async () => {
    const scores = { design: 4, originality: 2, craft: 4, functionality: 5 };
    const t = await standard({ evaluator: { report: { ...PASS, scores, criteria } } });

    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(STANDARD_ROLES);
    expect(Object.keys(t.progress().files).map((name) => name.slice(0, 2))).toEqual('10 20 25 30 40 50'.split(' '));
    expect(t.prompts('generator')[0]).toContain('1. double(4) is 8');
    expect(t.prompts('evaluator')[0]).toContain('1. double(4) is 8');
    expect(t.progress().evidence.evaluation.score).toBe(4.22);
  });

  test('answers objections to the contract, and asks a person when they do not end', async () => {
    const objecting = { report: { ...DONE, objections: ['Cover zero.'] } };
    const t = await standard({ 'contract-reviewer': [objecting, objecting, objecting, {}] });
    expect((await t.attempt()).question).toContain('- Cover zero.');
    expect(t.prompts('contract-writer').map((prompt) => prompt.includes('Cover zero.'))).toEqual([false, true, true]);
    expect(t.roles()).not.toContain('generator');
    expect(await t.answer('Zero is out of scope.')).toEqual({ kind: 'passed' });
  });

  test('does not accept a pass that answers no criterion', async () => {
    const t = await standard({ evaluator: { report: PASS } });
    expect((await t.attempt()).reasons[0].message.en).toContain('must answer each of the criteria');
  });

  test('does not accept a stage without its documents', async () => {
    const t = await standard({ planner: documents({ '10-product-spec': 'Numbers double.' }) });
    expect((await t.attempt()).reasons[0].message.en).toContain('20-evaluation-rubric');
    expect(t.progress().finished).toEqual([]);
  });

  test('resumes after a kill from its last saved point, and pays for no finished stage again', async () => {
    const t = await standard();
    await t.attempt();
    t.job.progress = t.events.find((event) => event.progress?.finished.includes('contract-reviewer')).progress;
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual([...STANDARD_ROLES, 'generator', 'evaluator']);
  });

  test('runs without the parts that a trial removes, and records why', async () => {
    const write = { ...DOUBLE, 'src/later.js': 'exports.later = () => {\n  // TODO: implement\n};\n' };
    const without = ['planner', 'contract', 'inspections', 'evaluator', 'memory'];
    const notes = { 'conventions.md': 'Name things after birds.' };
    const t = await standard({ generator: { write } }, { without, notes });
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['generator']);
    expect(t.events.filter(({ reason }) => reason?.rule === 'without')).toHaveLength(4);
    expect(JSON.stringify(t.model.requests)).not.toContain('birds');
  });
});

test("a rubric note's weights are read afresh, and a low score decides nothing", async () => {
  const evaluator = { report: { ...PASS, scores: { correctness: 1, novelty: 2 } } };
  const rubric = (weights) => ({ 'skills/rubric.md': frontMatter(`weights: ${weights}`, 'Be strict.') });
  const t = await taskWith({ roles: { evaluator }, notes: rubric('{correctness: 3, novelty: 1}') });
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.progress().evidence.evaluation.score).toBe(1.25);
  expect(t.prompts('evaluator')[0]).toContain('Be strict.');

  t.job.notes.notes = rubric('{correctness: 0, novelty: 1}');
  t.job.progress = undefined;
  await t.attempt();
  expect(t.progress().evidence.evaluation.score).toBe(2);
});

test("the rubric's examples reach the evaluator even where nothing is scored", async () => {
  const note = frontMatter(
    'workflows: standard\nweights: {craft: 1}',
    'Be strict.\n\n## Examples\n- We refuse globals.',
  );
  const t = await taskWith({ notes: { 'skills/rubric.md': note } });
  await t.attempt();
  expect(t.prompts('evaluator')[0]).toContain('We refuse globals.');
  expect(t.prompts('evaluator')[0]).not.toContain('Be strict.');
});

describe('a bug fix', () => {
  const BUGGY = { 'src/add.js': 'exports.add = (a, b) => Math.abs(a) + b;\n' };
  const regression = (call) => ({ 'test/negative.test.js': ADD_TEST.replace('(1, 2), 3', call) });
  const reproducer = (reproduction, more) => ({
    write: regression('(-1, 2), 1'),
    ...documents({ '12-bug-analysis': 'abs drops the sign' }, { reproduction, ...more }),
  });
  const bugfix = (roles) =>
    taskWith({
      files: BUGGY,
      task: { title: 'Negative sums are wrong', workflow: 'bugfix' },
      roles: {
        'bug-reproducer': reproducer('node test/negative.test.js'),
        'impact-analyst': documents({ '14-fix-plan': 'Drop abs.' }),
        generator: { write: { 'src/add.js': ADD } },
        ...roles,
      },
    });

  test('is reproduced, fixed and proven, and the complex path is skipped with its reason', async () => {
    const t = await bugfix({});
    expect(await t.attempt()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['bug-reproducer', 'generator', 'evaluator']);
    expect(t.prompts('generator')[0]).toContain('abs drops the sign');
    expect(t.progress().files['50-final-summary']).toContain('impact-analyst (skipped) It runs only for: flaky');
  });

  test('whose test also passes without the fix is sent back to the fixer', async () => {
    const t = await bugfix({ generator: { write: { 'src/add.js': ADD, ...regression('(2, 2), 4') } } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'unproven' }] });
    expect(t.progress().finished).toEqual(['bug-reproducer', 'impact-analyst']);
  });

  test('with no regression test is sent back', async () => {
    const t = await bugfix({ generator: { write: { 'src/add.js': ADD }, run: 'rm test/negative.test.js' } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'unproven' }] });
  });

  test.each(['node test/add.test.js', 'no-such-program'])('is not begun on the word of "%s"', async (command) => {
    const t = await bugfix({ 'bug-reproducer': reproducer(command) });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'not-reproduced' }] });
  });

  test.each([
    ['flaky', reproducer('test -e seen || { touch seen; exit 1; }')],
    ['across modules', reproducer('node test/negative.test.js', { signals: ['cross-module'] })],
  ])('that is %s waits for a person to confirm its plan', async (_name, script) => {
    const t = await bugfix({ 'bug-reproducer': script });
    expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'confirm' }], then: 'resume' });
    expect(await t.approve()).toEqual({ kind: 'passed' });
    expect(t.roles()).toEqual(['bug-reproducer', 'impact-analyst', 'generator', 'evaluator']);
    expect(t.progress().change.files).not.toContain('seen');
  });

  test.each(['Fix negative sums', '修复负数求和'])('in a small row, "%s", must be proven too', async (title) => {
    const generator = { write: { 'src/add.js': ADD, ...regression('(2, 2), 4') } };
    const t = await taskWith({ files: BUGGY, task: { title }, roles: { generator } });
    expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'unproven' }] });
  });
});

test("a first stage's summary of its question gives way to that of its work", async () => {
  const asks = { report: { status: 'blocked', summary: 'Unclear.', question: 'Which?' } };
  const t = await taskWith({
    task: { workflow: 'feature' },
    roles: {
      'spec-writer': [asks, { report: { ...DONE, summary: 'Specified.', documents: { '10-product-spec': 'Spec.' } } }],
      'arch-designer': asks,
    },
  });
  await t.attempt();
  await t.answer('This one.');
  expect(t.progress().summary).toBe('Specified.');
});
