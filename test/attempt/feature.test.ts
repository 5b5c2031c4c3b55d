import { releaseChecklist } from '../../src/attempt/stages/checklist';
import { documents, DONE, DOUBLE, PASS, taskWith } from './harness';

const SPEC = { '10-product-spec': '1. Numbers double.' };
const ADR = { title: 'One module', context: 'c', decision: 'd', consequences: 'q' };
const ROWS = [{ title: 'Double', workflow: 'craft', acceptance: 'double(4) is 8' }];
const MET = { report: { ...PASS, criteria: [{ criterion: 'Numbers double', met: true, evidence: 'ran it' }] } };
const ASKING = {
  report: { status: 'blocked', summary: 'Open.', questions: [{ question: 'Floats?', suggestion: 'Yes' }] },
};

function feature(roles = {}) {
  return taskWith({
    task: { title: 'Let people double numbers', workflow: 'feature' },
    roles: {
      'spec-writer': documents(SPEC),
      'arch-designer': documents({ '15-design': 'One module.' }, { decisions: [ADR], interfaces: ['double'] }),
      'task-planner': documents({ '18-task-plan': 'One row.' }, { status: 'split', subtasks: ROWS }),
      'test-master': {},
      'doc-scribe': { write: { 'README.md': '# Sums\n\n`double(4)` is 8.\n' } },
      evaluator: MET,
      ...roles,
    },
  });
}

/** Takes a feature to the point where its rows have landed, beside someone else's commit. */
async function withRowsLanded(roles) {
  const t = await feature(roles);
  await t.attempt();
  await t.approve();
  t.repo.commit({ ...DOUBLE, 'src/unrelated.js': 'exports.unrelated = 1;\n' });
  t.job.task.dependencies = [{ id: 'T2', title: 'Double', files: Object.keys(DOUBLE) }];
  return t;
}

test('a goal goes through questions, a spec, a confirmed design and rows', async () => {
  const t = await feature({ 'spec-writer': [ASKING, documents(SPEC)] });
  expect(await t.attempt()).toEqual({ kind: 'asked', question: '1. Floats?\n   Suggested: Yes' });
  expect(await t.answer('Yes')).toMatchObject({ kind: 'held', reasons: [{ rule: 'confirm' }], then: 'resume' });
  expect(t.progress().approvedInterfaces).toBeUndefined();

  expect(await t.approve()).toEqual({ kind: 'split', subtasks: ROWS, then: 'resume' });
  expect(t.roles()).toEqual(['spec-writer', 'spec-writer', 'arch-designer', 'task-planner']);
  expect(t.progress()).toMatchObject({ decisions: [ADR], approvedInterfaces: ['double'] });
});

test('once its rows have landed, it is tested, documented and judged whole, and its release list is green', async () => {
  const t = await withRowsLanded({});
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.roles().slice(3)).toEqual(['test-master', 'test-master', 'test-master', 'doc-scribe', 'evaluator']);
  for (const role of ['doc-scribe', 'evaluator']) {
    expect(t.prompts(role)[0]).toContain('+exports.double');
    expect(t.prompts(role)[0]).not.toContain('+exports.unrelated');
  }
  expect(t.progress().change.files).toEqual(['README.md']);
  expect(t.progress().files['45-release-checklist']).toMatch(/^(- 🟢 .+\n){5}\n/u);
});

test('if nothing is left to add, it passes with no change, on the gates and the evaluator', async () => {
  const t = await withRowsLanded({ 'doc-scribe': {} });
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.progress().change).toBeUndefined();
  expect(t.progress().evidence).toMatchObject({ gates: [{ outcome: 'passed' }], evaluation: { verdict: 'pass' } });
});

test('what the final review sends back is mended by a stage that may write source', async () => {
  const criteria = [{ criterion: 'Strings are refused', met: false, evidence: 'double("a") is NaN' }];
  const t = await withRowsLanded({ evaluator: [{ report: { ...PASS, criteria } }, MET] });
  expect((await t.attempt()).kind).toBe('rejected');
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.prompts('generator')).toEqual([expect.stringContaining('Strings are refused')]);
});

test('a design that is sent back is redone, replaces its ADR, and is confirmed afresh', async () => {
  const other = { ...ADR, title: 'Two modules' };
  const designs = [ADR, other].map((adr) => documents({ '15-design': adr.title }, { decisions: [adr] }));
  const t = await feature({ 'arch-designer': designs });
  const first = await t.attempt();
  const second = await t.sendBack('Use two.');
  expect(second.keys).not.toEqual(first.keys);
  expect(t.roles()).toEqual(['spec-writer', 'arch-designer', 'arch-designer']);
  expect(t.progress().decisions).toEqual([other]);
});

test('a fourth round of questions is refused', async () => {
  const writer = ({ turn }) => (turn === 0 ? ASKING : documents(SPEC));
  const t = await feature({ 'spec-writer': writer });
  const outcomes = [await t.attempt(), await t.answer('a'), await t.answer('b'), await t.answer('c')];
  expect(outcomes.map(({ kind }) => kind)).toEqual(['asked', 'asked', 'asked', 'held']);
});

test('only a large goal is debated', async () => {
  const t = await feature({
    'spec-writer': documents(SPEC, { signals: ['large'] }),
    proposer: [documents({ '11-minimal-proposal': 'Less.' }), documents({ '12-complete-proposal': 'More.' })],
    'proposal-judge': documents({ '13-merged-proposal': 'Enough.' }),
  });
  await t.attempt();
  expect(t.roles()).toEqual(['spec-writer', 'proposer', 'proposer', 'proposal-judge', 'arch-designer']);
  expect(t.prompts('arch-designer')[0]).toContain('Enough.');
});

test("a feature's row sees its design, and gets the clean-up and security stages only where they apply", async () => {
  const parent = { files: { '15-design': 'One module.' }, splitAt: 'earlier' };
  const row = (signals) => {
    const roles = { generator: { write: DOUBLE, report: { ...DONE, signals } }, 'clean-up': {} };
    return taskWith({ settings: { workflow: 'feature' }, parent, roles });
  };
  const [plain, risky] = [await row([]), await row(['untidy', 'security'])];
  await plain.attempt();
  await risky.attempt();
  expect(plain.prompts('generator')[0]).toContain('One module.');
  expect(plain.stages().map(({ skill }) => skill)).toEqual(['code-crafter', 'code-reviewer']);
  expect(risky.stages().map(({ skill }) => skill)).toEqual([
    'code-crafter',
    'clean-up',
    'security-reviewer',
    'code-reviewer',
  ]);
});

test.each([
  ['no gate ran', [], 'At least one gate ran'],
  ['a gate is flaky', [{ name: 'test', outcome: 'flaky' }], 'The gate "test" passed on the first try'],
])('the release list has a red where %s', (_name, gates, claim) => {
  const items = releaseChecklist({ gates, findings: [], evaluation: { verdict: 'pass' } });
  expect(items.filter(({ green }) => !green).map((item) => item.claim.en)).toEqual([claim]);
});
