// Warm calls through the official client over stdio.
import { connectMcp } from '../test/support/mcp';
import { ledgerOf, makeProject } from '../test/support/project';
import { seededRandom } from '../test/support/random';
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { medianMs, printTable } from './measure';

const CALLS = {
  list_tasks: {},
  next_tasks: {},
  add_task: { title: 'One more row' },
  search_notes: { query: 'cache expiry' },
  task_context: { id: 'T9' },
  check_working_tree: {},
};

const rows = [];
for (const count of [10, 1000, 10_000]) {
  const random = seededRandom(3);
  const tasks = Array.from({ length: count }, (_, n) => [
    `T${n + 1}`,
    random(10) < 4 ? 'Done' : 'Todo',
    n && random(2) ? `T${1 + random(n)}` : '',
  ]);
  const notes = Array.from({ length: 50 }, (_, n) => [
    `docs/pitfalls/${n}.md`,
    `# Cache ${n}\n\nExpiry is off by ${n}.\n`,
  ]);
  const { call } = await connectMcp(
    await makeProject({ ledger: ledgerOf(...tasks), files: Object.fromEntries(notes) }),
  );
  const row = { rows: count };
  for (const [name, input] of Object.entries(CALLS)) row[`${name}, ms`] = await medianMs(() => call(name, input), 21);
  rows.push(row);
}
printTable(rows);
await endWhatTestStarted();
removeScratchFolders();
