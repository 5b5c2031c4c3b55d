// How long a task's context takes with 10,000 files, 10,000 notes and 2,000 commits.
import { execFileSync } from 'node:child_process';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { assembleContext } from '../src/context/assemble';
import { notesOf } from '../src/engine/notes/notes';
import { noteNotices, noteProblems } from '../src/engine/notes/problems';
import { openProject } from '../src/engine/project';
import { reinsJson } from '../test/support/cli';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders } from '../test/support/scratch';
import { bareNodeMs, medianMs, printTable } from './measure';

const FILES = 10_000;
const NOTES = 10_000;
const COMMITS = 2_000;
const TASKS = 40;
const SYLLABLES = 'ba ko ri tem lun sa vid por mek zu fan gol hi nor wex dal cu pin'.split(' ');

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wordAt = (rank) => [...(rank + 18).toString(18)].map((digit) => SYLLABLES[parseInt(digit, 18)]).join('');
/** A few words are common and most are rare, as in real text. */
const word = () => wordAt(Math.floor(20_000 ** random()));
const sentence = (length) => times(length, word).join(' ');
const identifier = () => word() + word().replace(/^./, (letter) => letter.toUpperCase());
const paths = times(FILES, (index) => `src/${wordAt(index % 300)}/${identifier()}${index}.ts`);
const somePath = () => paths[Math.floor(random() * FILES)];

const repo = makeRepository();
repo.git('config', 'gc.auto', '0');
const first = repo.commit({
  ...Object.fromEntries(paths.map((path) => [path, sourceFile()])),
  'docs/reins.md': '---\nledger: tasks.md\ngates: {}\n---\n',
  'docs/tasks.md': `| ID | Task | Status |\n|---|---|---|\n${times(TASKS, (at) => `| T${at} | ${sentence(9)} | todo |\n`).join('')}`,
});
repo.commit(Object.fromEntries(times(NOTES, (index) => [`docs/pitfalls/${word()}-${index}.md`, note()])));
addHistory();

const rows = [];
async function row(name, operation, rounds) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const ms = await medianMs(operation, rounds);
  delay.disable();
  rows.push({ context: name, 'median ms': ms, 'longest pause of this process, ms': delay.max / 1e6 });
}

await row('`reins context`, no cache', () => reinsJson(repo, 'context', 'T0'), 1);
await row('`reins context`, warm cache', (round) => reinsJson(repo, 'context', `T${round + 1}`));

const project = await openProject({ kind: 'cli', env: repo.env, cwd: repo.root });
let notes = await notesOf(project);
let commit = repo.git('rev-parse', 'HEAD');
const assemble = async () => {
  const task = { id: 'T', title: sentence(9), description: `${sentence(30)} ${identifier()}`, dependencies: [] };
  const { items } = await assembleContext({
    repository: project.repository,
    commit,
    task,
    notes,
    budgetTokens: 30_000,
  });
  if (items.length < 5) throw new Error('The context is nearly empty, so its time means nothing.');
};
await row('first in this process, warm cache', assemble, 1);
await row('running, a new task each time', assemble, 21);
await row('running, with a look at every note on disk', async () => ((notes = await notesOf(project)), assemble()), 21);

const landings = times(7, () => repo.commit({ [somePath()]: sourceFile() }, sentence(8)));
await row('running, on a new commit', (round) => ((commit = landings[round]), assemble()));
await row('running, with a new note', async (round) => {
  repo.write({ [`docs/pitfalls/new-${round}.md`]: note() });
  notes = await notesOf(project);
  await assemble();
});
await row('finding all stale notes', () => noteProblems(project), 3);
await noteNotices(project);
await row("the review's notices on notes, with nothing changed", () => noteNotices(project));
rows.push({
  context: 'bare `node -e 0`',
  'median ms': await bareNodeMs(repo.env),
  'longest pause of this process, ms': '',
});
printTable(rows);
removeScratchFolders();

/** About 90 lines and 3.5 KB. */
function sourceFile() {
  const imports = times(4, () => `import { ${identifier()} } from '../../${somePath().replace('.ts', '')}';`);
  const statement = () => `  const ${identifier()} = ${word()}.${identifier()}(${word()});`;
  const declaration = () => [
    `/** ${sentence(8)} */`,
    `export function ${identifier()}(${word()}: string) {`,
    ...times(6, statement),
    '}',
    '',
  ];
  return [...imports, ...times(8, declaration).flat()].join('\n');
}

function note() {
  const parts = ['Symptom', 'Cause', 'Fix'].map((part) => `## ${part}\n\n${sentence(25)}\n`);
  return `---\ncommit: ${first}\nfiles:\n  - ${somePath()}\n---\n# ${sentence(6)}\n\n${parts.join('\n')}`;
}

function addHistory() {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = times(COMMITS, (index) => {
    const header = `commit refs/heads/main\ncommitter Test <test@example.com> ${1_700_000_000 + index} +0000\n`;
    const changes = times(3, () => `M 100644 inline ${somePath()}\n${data(sourceFile())}`);
    return header + data(sentence(12)) + (index === 0 ? 'from refs/heads/main^0\n' : '') + changes.join('');
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, env: repo.env, input: commits.join('') });
  repo.git('reset', '--quiet', '--hard');
  repo.git('repack', '-adq', '--window=0');
}
