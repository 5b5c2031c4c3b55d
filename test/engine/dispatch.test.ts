import { planDispatch } from '../../src/engine/dispatch';
import { openProject } from '../../src/engine/project';
import { ledgerOf, makeProject } from '../support/project';

test('a vague row is asked about before the night reaches it, unless it waits for a person', async () => {
  const rows = ledgerOf(['T1'], ['T2', 'Todo', 'T1'], ['T3', 'Todo', '', 'me'], ['T4', 'Todo', 'T3']);
  const { host } = await makeProject({ ledger: rows.replace(/Write the notes for (T[24])/g, 'Polish $1') });
  const { ready, vague } = await planDispatch(await openProject(host));
  expect([ready, vague]).toMatchObject([[{ id: 'T1' }], [{ id: 'T2' }]]);
});
