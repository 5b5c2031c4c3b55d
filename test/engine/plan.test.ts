import { spawn } from 'node:child_process';
import { CLI } from '../support/cli';
import { describeWith } from '../support/programs';
import { finish, ledgerOf, makeProject, writes } from '../support/project';
import { afterTest } from '../support/scratch';
import { waitFor } from '../support/wait';

const NEW = { kind: 'new', title: 'Export reports' };
const documents = (name) => finish({ status: 'done', summary: 'Wrote it.', documents: { [name]: `The ${name}.` } });

/** A project whose sorter gives these reports in turn, and whose first feature stages write their documents. */
function planning(sorted, { stages = {}, ...options } = {}) {
  const roles = {
    'request-sorter': ({ conversation }) => finish(sorted[conversation - 1]),
    'spec-writer': () => documents('10-product-spec'),
    'arch-designer': () => documents('15-design'),
    ...stages,
  };
  const generator = (turn) => roles[turn.role]?.(turn) ?? writes(turn.turn, { 'src/new.txt': 'new\n' });
  return makeProject({ ledger: ledgerOf(['T1', 'Done']), settings: { workflow: 'auto' }, generator, ...options });
}

const plan = (project, goal) => project.json('plan', '--trust', goal);

test('a trivial request is one row that lands by the quick workflow, and no requirement', async () => {
  const project = await planning([{ kind: 'trivial', title: 'Rename the | button' }]);
  const { task } = await plan(project, 'Call the button "Save"');
  expect(task).toMatchObject({ id: 'T2', status: 'todo', title: expect.stringContaining('Rename the | button') });
  expect(project.git('status', '--porcelain', 'docs/requirements')).toBe('');
  expect((await project.run()).landed).toEqual(['T2']);
  expect(project.conversations('generator')[0].prompt).toContain('Call the button "Save"');
});

test('a new requirement is numbered, listed and shown to the spec writer, and the call is paid from the budget', async () => {
  const files = { 'docs/requirements/index.md': '# Mine\n\nR007 was dropped.\n' };
  const project = await planning([NEW], { files });
  expect(await plan(project, 'Users can export CSV <img src=x>')).toMatchObject({
    requirement: 'R008',
    task: { id: 'T2' },
  });
  expect(project.read('docs/requirements/index.md')).toMatch(
    /R007 was dropped[^]*- \[R008]\(R008.md\) Export reports \(T2\)/,
  );
  expect(project.read('docs/requirements/R008.md')).not.toContain('<img');
  expect((await project.json('review')).costUsd).toBeGreaterThan(0);
  expect((await project.run()).waiting).toEqual(['T2']);
  expect(project.conversations('spec-writer')[0].prompt).toContain('Users can export CSV');
  expect((await project.reins('show', 'T2')).stdout).toContain('The 15-design.');
});

test.each([
  ['spec', [2, 2]],
  ['design', [1, 2]],
  ['tasks', [1, 1]],
])('a change of %s amends the open requirement and reopens only the stages from there', async (stage, runs) => {
  const project = await planning([NEW, { kind: 'change', requirement: 'R001', stage }]);
  await plan(project, 'Users can export reports');
  await project.run();
  expect(await plan(project, 'Stream the file')).toMatchObject({ kind: 'change', task: { id: 'T2' } });
  expect(project.conversations('request-sorter')[1].prompt).toContain('R001 (open): Export reports');
  expect(project.read('docs/requirements/R001.md')).toMatch(/Users can export reports[^]*Amended[^]*Stream the file/);
  await project.run();
  expect(['spec-writer', 'arch-designer'].map((role) => project.conversations(role).length)).toEqual(runs);
  expect((await project.json('list')).tasks).toHaveLength(2);
});

test('a change after the split names the rows that were planned before it, and the planner runs again after them', async () => {
  const subtasks = [{ title: 'Write the exporter', workflow: 'quick' }];
  const planner = () =>
    finish({ status: 'split', summary: 'One row.', subtasks, documents: { '18-task-plan': 'One.' } });
  const change = { kind: 'change', requirement: 'R001', stage: 'tasks' };
  const project = await planning([NEW, change], { stages: { 'task-planner': planner } });
  await plan(project, 'Users can export reports');
  await project.run();
  await project.reins('approve', 'T2');
  expect((await plan(project, 'Do the header first')).message).toMatch(/reopened from task-planner.*T3/);
  await project.run('T3', 'T2');
  expect(project.conversations('task-planner')[1].prompt).toContain('Do the header first');
  expect(project.conversations('arch-designer')).toHaveLength(1);
});

test('a change to what is built, and a bug in it, each get a row under the same requirement', async () => {
  const later = ['change', 'bug'].map((kind) => ({ kind, title: `A ${kind}`, requirement: 'R001' }));
  const project = await planning([NEW, ...later]);
  await plan(project, 'Users can export reports');
  await project.reins('set', 'T2', 'done');
  await plan(project, 'Export PDF too');
  await plan(project, 'The export drops a row');
  expect(project.read('docs/requirements/index.md')).toContain('Export reports (T2, T3, T4)');
  expect(project.read('docs/ledger.md')).toMatch(/A change.*workflow: feature.*\n.*A bug.*workflow: bugfix/);
});

test('an unclear request gives its question and changes nothing', async () => {
  const project = await planning([{ kind: 'unclear', question: 'Which page?' }]);
  expect(await plan(project, 'Make it nicer')).toMatchObject({ kind: 'unclear', question: 'Which page?' });
  expect(project.git('status', '--porcelain', 'docs/ledger.md', 'docs/requirements')).toBe('');
});

test('an amendment to a requirement that does not exist is never written', async () => {
  const project = await planning([{ kind: 'change', requirement: 'R009' }], { settings: { limits: { turns: 3 } } });
  expect((await project.reins('plan', '--trust', 'Change it')).code).toBe(1);
  expect(project.git('status', '--porcelain', 'docs/ledger.md', 'docs/requirements')).toBe('');
});

test.each([[['a goal']], [['--trust', ' ']], [['--trust', 'x'.repeat(10_001)]]])(
  'without trust, or without a usable goal, nothing is spent',
  async (args) => {
    const project = await planning([NEW]);
    expect((await project.reins('plan', ...args)).code).toBe(2);
    expect(project.model.requests).toEqual([]);
  },
);

describeWith('python3')('in a terminal', () => {
  test('questions are asked at once, until the design waits for review', async () => {
    const questions = [{ question: 'Which format?', suggestion: 'CSV' }];
    const specWriter = ({ conversation }) =>
      conversation === 1 ? finish({ status: 'blocked', summary: 'Unsure.', questions }) : documents('10-product-spec');
    const project = await planning([{ kind: 'unclear', question: 'Export what?' }, NEW], {
      stages: { 'spec-writer': specWriter },
    });
    const command = [process.execPath, CLI, 'plan', '--trust', 'Export'];
    const child = spawn('python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...command], {
      cwd: project.root,
      env: project.env,
    });
    afterTest(() => child.kill());
    let screen = '';
    child.stdout.on('data', (text) => (screen += text));
    for (const [prompt, answer] of [
      ['Export what?', 'Invoices'],
      ['[y/N]', 'y'],
      ['Your answer', 'Excel'],
    ]) {
      await waitFor(prompt, () => screen.includes(prompt));
      child.stdin.write(`${answer}\n`);
    }
    await waitFor('the design', () => screen.includes('T2 waits for you'));
    expect(project.read('docs/requirements/R001.md')).toContain('Invoices');
    expect(project.conversations('spec-writer')[1].prompt).toContain('Excel');
  });
});
