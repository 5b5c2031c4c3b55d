import { spawnSync } from 'node:child_process';
import { statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { openLedgerFile } from '../src/engine/ledger/file';
import { schedule } from '../src/schedule/schedule';
import { CLI } from '../test/support/cli';
import { seededRandom } from '../test/support/random';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders, writeFiles } from '../test/support/scratch';
import { median, medianMs, printTable } from './measure';

const HEADER = '| ID | Task | Status | Owner | Depends on | Updated |\n|---|---|---|---|---|---|\n';
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const { root, env } = makeRepository({ 'docs/reins.md': '---\nledger: ledger.md\ngates: {test: "true"}\n---\n' });
const file = path.join(root, 'docs/ledger.md');

/** About 40% done, with up to two dependencies on earlier rows. */
function typical(count) {
  const below = seededRandom(1);
  return ledgerOf(count, (id) => {
    const needs = Array.from({ length: id > 1 ? below(3) : 0 }, () => `T${1 + below(id - 1)}`);
    return [below(10) < 4 ? 'Done' : 'Todo', needs.join(', ')];
  });
}

function ledgerOf(count, cellsOf, between = () => '') {
  const rows = Array.from({ length: count }, (_, index) => {
    const [status, needs] = cellsOf(index + 1);
    return `${between(index)}| T${index + 1} | Fix widget ${index + 1} 的显示 | ${status} | Agent | ${needs} | 2026-01-01 |\n`;
  });
  return HEADER + rows.join('');
}

function run(args, expectedCode = 0) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, env, maxBuffer: Infinity });
  if (status !== expectedCode) throw new Error(`${args.join(' ')} exited with ${status}: ${stderr}`);
  return { ms: performance.now() - start, stderr: String(stderr) };
}

function wholeProcess(rows, name, argsOf) {
  // A bare start goes before each round, so that both see the same load.
  const rounds = Array.from({ length: 11 }, (_, round) => [run(['-e', '0']).ms, run([CLI, ...argsOf(round)]).ms]);
  const [bare, ms] = [0, 1].map((column) => median(rounds.map((times) => times[column])));
  const MiB = Number(run(['--import', REPORT_MEMORY, CLI, ...argsOf(11)]).stderr) / 1024;
  return { rows, command: name, ms, 'times a bare start': ms / bare, MiB };
}

const commands = [];
for (const rows of [1000, 10_000]) {
  writeFiles(root, { 'docs/ledger.md': typical(rows) });
  for (const alone of [['--ledger', file], []]) {
    const suffix = alone.length > 0 ? ' --ledger' : '';
    commands.push(
      wholeProcess(rows, `list${suffix}`, () => ['list', '--json', ...alone]),
      wholeProcess(rows, `next${suffix}`, () => ['next', '--json', ...alone]),
      wholeProcess(rows, `set${suffix}`, (round) => ['set', `T${rows / 2}`, round % 2 ? 'todo' : 'running', ...alone]),
    );
  }
}
printTable(commands);

const chained = (id) => ['Todo', id > 1 ? `T${id - 1}` : ''];
const shapes = {
  typical,
  'one chain': (count) => ledgerOf(count, chained),
  'one cycle': (count) => ledgerOf(count, (id) => ['Todo', `T${(id % count) + 1}`]),
  'decorated cells': (count) =>
    ledgerOf(count, (id) => [`✅ **Done** (build ${id})`, `[[T${id + 1}]] (api) + ${id + 2}`]),
  'a table for every 20 rows': (count) =>
    ledgerOf(count, chained, (index) => (index % 20 ? '' : `\n## Phase ${index}\n\n${HEADER}`)),
};
const nextMs = (note, expectedCode = 0) => {
  if (note) writeFiles(root, { 'docs/ledger.md': note });
  return median([1, 2, 3].map(() => run([CLI, 'next', '--json', '--ledger', file], expectedCode).ms));
};
printTable(
  Object.entries(shapes).map(([shape, make]) => ({
    'next, ms': shape,
    ...Object.fromEntries([25_000, 50_000, 100_000].map((rows) => [`${rows} rows`, nextMs(make(rows))])),
  })),
);

const extremes = [
  { input: 'T1～T999999999', ms: nextMs(ledgerOf(1000, (id) => ['Todo', id === 1000 ? 'T1～T999999999' : ''])) },
  {
    input: 'too many dependencies',
    ms: nextMs(
      ledgerOf(5000, () => ['Todo', 'T1～T5000']),
      2,
    ),
  },
  { input: 'too many lines', ms: nextMs(typical(300_000), 2) },
];
truncateSync(file, 2 ** 30);
printTable([...extremes, { input: `${statSync(file).size / 2 ** 30} GiB`, ms: nextMs(undefined, 2) }]);

writeFiles(root, { 'docs/ledger.md': typical(10_000) });
const ledger = openLedgerFile(file, { kind: 'cli', cwd: root, env });
const operations = {
  'first read': [() => ledger.read(), 1],
  'read, unchanged': [() => ledger.read()],
  'read and schedule': [async () => schedule(await ledger.read())],
  'set a status': [(round) => ledger.setStatus('T5000', round % 2 ? 'todo' : 'running')],
  'add a row': [(round) => ledger.add([{ title: `New ${round}` }])],
};
const warm = [];
for (const [name, [operation, rounds = 15]] of Object.entries(operations)) {
  let [lastTick, longest] = [performance.now(), 0];
  const tick = () => ([longest, lastTick] = [Math.max(longest, performance.now() - lastTick), performance.now()]);
  const timer = setInterval(tick, 1);
  const ms = await medianMs(operation, rounds);
  tick();
  clearInterval(timer);
  warm.push({ 'in one process, 10,000 rows': name, ms, 'longest block, ms': longest });
}
printTable(warm);
removeScratchFolders();
