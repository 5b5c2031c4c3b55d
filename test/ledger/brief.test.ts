import { briefOf } from '../../src/engine/brief';
import { openLedger } from '../../src/engine/ledger/file';
import { openProject } from '../../src/engine/project';
import { makeProject } from '../support/project';
import { table } from './support';

test.each([
  ['Todo (use v2)', 'Small\n\nuse v2'],
  ['**待办**：用新版接口', 'Small\n\n用新版接口'],
  ['Todo ~~Blocked on vendor~~', 'Small'],
  ['⬜ Todo', 'Small'],
])('the agent is given the remark in the status "%s" along with the notes', async (status, description) => {
  const { host } = await makeProject({
    ledger: table('ID | Task | Status | Notes', `T1 | Client | ${status} | Small`),
  });
  const project = await openProject(host);
  const file = openLedger(project);
  const task = await file.setStatus('T1', 'running');
  expect((await briefOf(project, file, await file.read(), task)).description).toBe(description);
});
