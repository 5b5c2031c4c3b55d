// How commands start after a long history, at 100 tasks a night. The ledger keeps every finished row.
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { projectAfter } from './long-history';
import { medianMs, printTable } from './measure';

const TASKS_A_NIGHT = 100;
const COMMANDS = [['review'], ['run'], ['show', 'T1'], ['stats'], ['doctor'], ['scan']];

const rows = [];
for (const count of [100, 10_000]) {
  const project = await projectAfter(count, TASKS_A_NIGHT);
  const { landed } = await project.json('review');
  if (landed.length !== TASKS_A_NIGHT) throw new Error(`The review shows ${landed.length} landings`);
  const row = { 'finished tasks': count };
  for (const args of COMMANDS) row[`${args[0]}, ms`] = await medianMs(() => project.json(...args));
  rows.push(row);
}
printTable(rows);
await endWhatTestStarted();
removeScratchFolders();
