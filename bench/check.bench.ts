// `reins check` as a whole process, in a repository of 10,000 files. Each edited file has 30 functions or tests already.
import { spawnSync } from 'node:child_process';
import { CLI } from '../test/support/cli';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders } from '../test/support/scratch';
import { bareNodeMs, medianMs, printTable } from './measure';

const FILES = 10_000;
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

const filler = Array.from({ length: FILES }, (_, n) => [
  `lib/area${n % 100}/file${n}.ts`,
  `export const value = ${n};\n`,
]);
const { root, env, git, write, commit } = makeRepository({
  ...Object.fromEntries(filler),
  'src/limit.ts': 'export const limit = 9;\n',
  'limit.py': 'limit = 9\n',
});

function check() {
  const { status, stdout } = spawnSync(process.execPath, [CLI, 'check'], { cwd: root, env, encoding: 'utf8' });
  if (status !== 0 || stdout.includes('no change')) throw new Error(`Expected a change that passes: ${stdout}`);
}

const rows = [];
for (const { name: change, parts, newFunctions } of CHANGES) {
  for (const [name, language] of Object.entries(LANGUAGES)) {
    commit(filesOf(language, parts, 30));
    write(filesOf(language, parts, 30 + newFunctions));
    git('status');
    const [ms, bare] = [await medianMs(check, 21), await bareNodeMs(env)];
    rows.push({ change, language: name, 'check, ms': ms, 'node -e 0, ms': bare, times: ms / bare });
  }
}
printTable(rows);
removeScratchFolders();
