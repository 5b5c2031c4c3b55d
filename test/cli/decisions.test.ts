import { ledgerOf, makeProject } from '../support/project';

const HOLD = { checkpoints: { security: ['src/T1.txt'] } };

test('a decision with no run going names the tasks that now wait for one', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2', 'Todo', 'T1']), settings: HOLD });
  await project.run();

  expect((await project.reins('approve', 'T1')).stdout).toContain('Ready for "reins run": T2');
});

test('take says how to install and how to hand the work in', async () => {
  const project = await makeProject({ settings: { setup: 'npm ci' } });

  expect((await project.reins('take', 'T1')).stdout).toMatch(/run there: npm ci\n.*"reins submit T1"/);
});

test('show gives the output of a gate that failed and then passed', async () => {
  const failsOnce = 'test ! -f src/T1.txt || ! mkdir "$HOME/tried" || { echo too many clients; false; }';
  const project = await makeProject({ settings: { gates: { test: failsOnce } } });
  await project.run();

  expect((await project.reins('show', 'T1')).stdout).toMatch(/is flaky.*\n *too many clients/);
});

test("a gate's options are shown for trust as they are written", async () => {
  const project = await makeProject({ settings: { gates: { web: { run: 'true', cwd: 'src', paths: ['src'] } } } });

  expect((await project.reins('run')).stderr).toContain('Gate web (cwd: src, paths: [src]): true');
});

test('a row that cannot be handed over is told why', async () => {
  const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2', 'Done']), settings: HOLD });
  await project.run();

  expect((await project.reins('hand-over', 'T1')).stderr).toContain('T1 waits for another decision');
  expect((await project.reins('hand-over', 'T2')).stderr).toContain('T2 is not open');
});
