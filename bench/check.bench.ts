// Usage: npm run bench check [CLONE...]. `reins check` as a whole process, in a repository of 10,000 files.
// With no clone, each edited file has 30 functions or tests already. A clone gives its latest commit of about 200 lines.
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { languageOf } from '../src/syntax/languages';
import { CLI } from '../test/support/cli';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders } from '../test/support/scratch';
import { bareNodeMs, median, medianMs, printTable } from './measure';

const FILES = 10_000;
const ROUNDS = 21;
/** A function takes five lines, and its test four. */
const CHANGES = [
  { name: '198 lines in 4 files, tests included', parts: 2, newFunctions: 11 },
  { name: '200 lines and 160 of tests, in 10 files', parts: 5, newFunctions: 8 },
];

const LANGUAGES = {
  TypeScript: {
    source: (name) => `src/${name}.ts`,
    test: (name) => `src/${name}.test.ts`,
    head: () => "import { limit } from './limit';\n",
    testHead: (name) => `import * as subject from './${name}';\n`,
    step: (n) =>
      `\nexport function step${n}(items: number[]): number {\n  const kept = items.filter((item) => item < limit);\n  return kept.length + ${n};\n}\n`,
    check: (n) => `\ntest('step ${n}', () => {\n  expect(subject.step${n}([1])).toBe(${n + 1});\n});\n`,
  },
  Python: {
    source: (name) => `${name}.py`,
    test: (name) => `test_${name}.py`,
    head: () => 'from limit import limit\n',
    testHead: (name) => `import ${name} as subject\n`,
    step: (n) =>
      `\n\ndef step${n}(items):\n    kept = [item for item in items if item < limit]\n    return len(kept) + ${n}\n`,
    check: (n) => `\n\ndef test_step${n}():\n    assert subject.step${n}([1]) == ${n + 1}\n`,
  },
};

function filesOf(language, parts, functions) {
  const all = (write) => Array.from({ length: functions }, (_, n) => write(n)).join('');
  return Object.fromEntries(
    Array.from({ length: parts }, (_, n) => `part${n}`).flatMap((name) => [
      [language.source(name), language.head() + all(language.step)],
      [language.test(name), language.testHead(name) + all(language.check)],
    ]),
  );
}

function fillerFiles(count) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`lib/area${n % 100}/file${n}.ts`, `export const value = ${n};\n`]),
  );
}

async function timed({ root, env, git }) {
  const check = () => {
    const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'check'], { cwd: root, env, encoding: 'utf8' });
    if (stderr || stdout.includes('no change')) throw new Error(`Expected a verdict on a change: ${stdout}${stderr}`);
  };
  git('status');
  // In turns, so that both meet the same load on the machine.
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await medianMs(check, 1), await bareNodeMs(env, 1)]);
  const [ms, bare] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return { 'check, ms': ms, 'node -e 0, ms': bare, times: ms / bare };
}

async function madeUpChanges() {
  const limits = { 'src/limit.ts': 'export const limit = 9;\n', 'limit.py': 'limit = 9\n' };
  const repository = makeRepository({ ...fillerFiles(FILES), ...limits });
  const rows = [];
  for (const { name: change, parts, newFunctions } of CHANGES) {
    for (const [name, language] of Object.entries(LANGUAGES)) {
      repository.commit(filesOf(language, parts, 30));
      repository.write(filesOf(language, parts, 30 + newFunctions));
      rows.push({ change, language: name, ...(await timed(repository)) });
    }
  }
  return rows;
}

async function realChange(clone) {
  const history = execFileSync('git', ['log', '--first-parent', '-n', '300', '--format=%x00%H', '--numstat'], {
    cwd: clone,
    encoding: 'utf8',
  });
  const commits = history.split('\0').slice(1).map(sizeOf);
  const { commit, lines, files } = commits.find(
    ({ lines, inCode }) => Math.abs(lines - 200) <= 30 && inCode >= 0.8 * lines,
  );
  const repository = makeRepository();
  const { git } = repository;
  git('fetch', '--depth=2', path.resolve(clone), commit);
  git('reset', '--hard', `${commit}^`);
  const ownFiles = git('ls-files').split('\n').length;
  repository.commit(fillerFiles(Math.max(0, FILES - ownFiles)));
  git('cherry-pick', '--no-commit', '--mainline=1', commit);
  git('reset');
  return { commit: `${path.basename(clone)} ${commit.slice(0, 7)}`, lines, files, ...(await timed(repository)) };
}

function sizeOf(entry) {
  const edits = [...entry.matchAll(/^(\d+)\t(\d+)\t(.*)/gm)];
  const total = (some) => some.reduce((sum, [, added, removed]) => sum + Number(added) + Number(removed), 0);
  const inCode = total(edits.filter(([, , , file]) => languageOf(file)));
  return { commit: entry.slice(0, 40), lines: total(edits), inCode, files: edits.length };
}

const clones = process.argv.slice(2);
const rows = clones.length === 0 ? await madeUpChanges() : [];
for (const clone of clones) rows.push(await realChange(clone));
printTable(rows);
removeScratchFolders();
