import { readdirSync } from 'node:fs';
import path from 'node:path';
import { CHECKPOINT_FILE } from '../src/journal/checkpoint';
import { ledgerOf, makeProject } from '../test/support/project';
import { readText } from '../test/support/scratch';

const DAY_MS = 86_400_000;

/** A project in which so many tasks have landed: one real task's journal, repeated. The last night is yet to be seen. */
export async function projectAfter(count, tasksANight) {
  const project = await makeProject();
  await project.run();
  const folder = path.join(project.root, '.git/reins/journal');
  const [segment] = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  const events = readText(folder, segment).trim().split('\n').map(JSON.parse);

  const journal = { [segment]: null, [CHECKPOINT_FILE]: null };
  for (let index = 0; index < count; index++) {
    const at = new Date(Date.now() - Math.floor((count - 1 - index) / tasksANight) * DAY_MS - 60_000).toISOString();
    const lines = events.map((event) => `${JSON.stringify({ ...event, at }).replaceAll('"T1"', `"T${index + 1}"`)}\n`);
    journal[`${at.slice(0, 10)}.jsonl`] = (journal[`${at.slice(0, 10)}.jsonl`] ?? '') + lines.join('');
  }
  const ids = Array.from({ length: count }, (_, index) => `T${index + 1}`);
  project.write({
    ...Object.fromEntries(Object.entries(journal).map(([name, text]) => [`.git/reins/journal/${name}`, text])),
    ...Object.fromEntries(ids.map((id) => [`docs/runs/${id}.md`, `# ${id}\n`])),
    'docs/ledger.md': ledgerOf(...ids.map((id) => [id, 'Done'])),
    '.git/reins/last-look.json': JSON.stringify({ to: new Date(Date.now() - DAY_MS / 2).toISOString() }),
  });
  // The first start folds the whole journal and leaves the checkpoint, as the last of those runs would have.
  await project.run();
  return project;
}
