import { finish, makeProject, PASS, writes } from '../support/project';
import { waitFor } from '../support/wait';

const PARTS = ['parse', 'store', 'total', 'format', 'export'];
const ROWS = PARTS.map((part, index) => ({
  title: `Build the ${part} step`,
  acceptance: `src/${part}.txt exists`,
  workflow: 'craft',
  dependsOn: index > 0 ? [`Build the ${PARTS[index - 1]} step`] : [],
}));
const ADR = {
  title: 'Export as CSV',
  context: 'People use spreadsheets.',
  decision: 'CSV.',
  consequences: 'No styles.',
};

function ledgerWith(title, workflow) {
  const header = '| ID | Task | Status | Depends on | Workflow |\n|---|---|---|---|---|';
  return `${header}\n| T1 | ${title} | Todo | | ${workflow} |\n`;
}

function reports(documents, more) {
  return finish({ status: 'done', summary: 'Wrote it.', documents, ...more });
}

test('a one-sentence goal reaches a green release list and, killed midway, pays for no finished stage again', async () => {
  const roles = {
    'spec-writer': ({ prompt }) =>
      prompt.includes('A: CSV')
        ? reports({ '10-product-spec': '1. Reports export as CSV.' })
        : finish({ status: 'blocked', summary: 'Open.', questions: [{ question: 'Format?', suggestion: 'CSV' }] }),
    'arch-designer': ({ conversation }) =>
      conversation === 1 && project.conversations('arch-designer').length === 1
        ? { fault: 'hang' }
        : reports({ '15-design': 'Five steps in a row.' }, { decisions: [ADR] }),
    'task-planner': () => reports({ '18-task-plan': 'Five rows.' }, { status: 'split', subtasks: ROWS }),
    generator: ({ turn, prompt }) => writes(turn, { [`src/${/Build the (\w+)/.exec(prompt)[1]}.txt`]: 'built\n' }),
    'test-master': ({ turn }) => writes(turn, {}),
    'doc-scribe': ({ turn }) => writes(turn, { 'README.md': '# Reports\n\nThey export as CSV.\n' }),
  };
  const criteria = [{ criterion: 'Reports export as CSV', met: true, evidence: 'src/export.txt' }];
  const project = await makeProject({
    ledger: ledgerWith('Let people export their reports', 'feature'),
    generator: (request) => roles[request.role](request),
    evaluator: () => finish({ findings: [], criteria, verdict: 'pass' }),
  });

  expect((await project.run()).waiting).toEqual(['T1']);
  expect((await project.json('review')).waiting[0].reasons[0].message).toContain('Suggested: CSV');
  await project.reins('answer', 'T1', 'CSV');

  const { child, ended } = project.start(['run']);
  await waitFor('the design to begin', () => project.conversations('arch-designer').length > 0);
  child.kill('SIGKILL');
  await ended;
  expect((await project.run()).waiting).toEqual(['T1']);
  expect(project.conversations('spec-writer')).toHaveLength(2);

  await project.reins('approve', 'T1');
  await project.run();
  expect(project.landed()).toEqual(['T2', 'T3', 'T4', 'T5', 'T6', 'T1']);
  expect(project.conversations('arch-designer')).toHaveLength(2);
  expect(project.conversations('generator')[4].prompt).toContain('Five steps in a row.');
  expect(project.conversations('evaluator').at(-1).prompt).toContain('diff --git a/src/parse.txt');
  const { files } = await project.json('show', 'T1');
  expect(files['45-release-checklist']).toContain('🟢 Reports export as CSV');
  expect(files['45-release-checklist']).not.toContain('🔴');
});

test('a bug fix whose test also passes without the fix is sent back, and lands once it is proven', async () => {
  const check = (text) => ({ 'test/total.test.sh': `grep -q ${text} src/total.txt\n` });
  const project = await makeProject({
    ledger: ledgerWith('Fix the wrong total', ''),
    files: { 'src/total.txt': 'total wrong\n' },
    settings: { workflow: 'auto', gates: { test: 'test ! -e test || sh test/total.test.sh' } },
    generator: ({ turn, conversation }) =>
      writes(turn, { 'src/total.txt': 'total right\n', ...check(conversation === 1 ? 'total' : 'right') }),
    evaluator: () => PASS,
  });
  expect((await project.run()).landed).toEqual(['T1']);
  expect(project.conversations('generator')[1].prompt).toContain('also pass without the fix');
  expect(project.conversations('evaluator')).toHaveLength(1);
});

test('approving a new dependency installs it and lands the change', async () => {
  const manifest = (dependencies) => `${JSON.stringify({ name: 'sums', dependencies }, null, 2)}\n`;
  const project = await makeProject({
    files: { 'package.json': manifest({}), '.gitignore': 'installed\n' },
    settings: { setup: 'cp package.json installed', gates: { test: 'cmp package.json installed' } },
    generator: ({ turn }) => writes(turn, { 'package.json': manifest({ 'left-pad': '1.3.0' }) }),
  });
  await project.run();
  expect((await project.json('review')).waiting[0].reasons[0].rule).toBe('new-dependency');
  await project.reins('approve', 'T1');
  expect(project.landed()).toEqual(['T1']);
  expect(project.conversations('generator')).toHaveLength(1);
});
