// The built main.js on one thread with a DOM, as in Obsidian: a ledger of 10,000 rows and a year of journal.
// Each figure is given by the clock, and as the CPU time of that thread, which other load on the machine moves less.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRenderer } from '../test/plugin/host/built-plugin';
import { endWhatTestStarted, removeScratchFolders } from '../test/support/scratch';
import { projectAfter } from './long-history';
import { median, printTable } from './measure';

const ROWS = 10_000;
const ROUNDS = Number(process.argv[2] ?? 3);
const TASKS_A_RUN = 3;

const project = await projectAfter(ROWS, Math.ceil(ROWS / 365));
const samples = new Map();
const record = (name, times) => samples.set(name, [...(samples.get(name) ?? []), times]);

for (let round = 0; round < ROUNDS; round++) {
  const rows = Array.from(
    { length: TASKS_A_RUN },
    (_, index) => `| N${round}${index} | Write some more notes | Todo | Agent | | |\n`,
  );
  project.write({ 'docs/ledger.md': project.read('docs/ledger.md') + rows.join('') });
  const { step, click, textOf, kill } = await startRenderer({
    folder: path.join(project.root, 'docs'),
    env: project.env,
  });
  const longestBlock = async (name, work) => {
    await step('watchBlocks');
    await work();
    record(`longest block: ${name}`, await step('longestBlock'));
  };

  record('load the plugin', await step('load'));
  await longestBlock('first look at the project', () => sleep(4000));
  record('open the review, first time', await step('timeReview'));
  record('open the review again', await step('timeReview'));

  await step('openLedger');
  await textOf('.reins-status');
  await longestBlock('typing in a title', async () => {
    for (const letter of 'typed') await step('type', letter).then(() => sleep(700));
  });
  await longestBlock('a run, with the ledger open', async () => {
    await click('.side-dock-ribbon-action');
    await click('.modal button.mod-cta');
    await textOf('.notice-container', new RegExp(`${TASKS_A_RUN} landed`));
  });
  await kill();
}

printTable(
  [...samples].map(([name, times]) => ({
    [`median of ${ROUNDS}`]: name,
    'clock, ms': median(times.map(({ clockMs }) => clockMs)),
    'CPU, ms': median(times.map(({ cpuMs }) => cpuMs)),
  })),
);
await endWhatTestStarted();
removeScratchFolders();
