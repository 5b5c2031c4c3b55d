// The bytes that go to the model for the same scripted work, through `reins run` and through Claude Code,
// which is run with no network but loopback.
import { execFile, spawnSync } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { startScriptedModel } from '../src/agents/scripted-model';
import { reinsJson } from '../test/support/cli';
import { makeRepository } from '../test/support/repository';
import { removeScratchFolders } from '../test/support/scratch';
import { peerProgram, printTable } from './measure';

const times = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('\n');
const TEST_HEAD = "import assert from 'node:assert';\nimport test from 'node:test';\n";
const PACKAGE = { 'package.json': '{ "type": "module" }\n' };

const SMALL = {
  name: 'small task',
  title: 'Make add() in math.js return the sum',
  file: 'math.js',
  files: {
    ...PACKAGE,
    'math.js': 'export function add(a, b) {\n  return a - b;\n}\n',
    'math.test.js': `${TEST_HEAD}import { add } from './math.js';\n\ntest('adds', () => assert.equal(add(2, 3), 5));\n`,
  },
  edit: ['a - b', 'a + b'],
  steps: ['read', 'edit', 'test'],
};

const rule = (at) =>
  `export function rate${at}(amount) {\n  const fee = ${at};\n  return amount ${at === 217 ? '-' : '+'} fee;\n}\n`;
const LARGE = {
  name: '2,000 lines, noisy test',
  // It does not name the function, so only the test's output leads there.
  title: 'One of the fees in rates.js comes out wrong',
  file: 'rates.js',
  files: {
    ...PACKAGE,
    'rates.js': times(400, rule),
    'rates.test.js': `${TEST_HEAD}import * as rates from './rates.js';
for (let at = 0; at < 400; at++) {
  test('rate' + at, () => {
    console.log('debug: loading the table for rate ' + at);
    assert.equal(rates['rate' + at](1000), 1000 + at);
  });
}\n`,
  },
  edit: ['amount - fee', 'amount + fee'],
  lines: '1080-1100',
  steps: ['test', 'read', 'edit', 'test'],
};

const claude = peerProgram('claude');
if (claude && !process.env.REINS_BENCH_CONFINED) {
  const loopbackOnly = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  const env = { PATH: process.env.PATH, PEERS: process.env.PEERS, REINS_BENCH_CONFINED: '1' };
  process.exit(spawnSync('bwrap', [...loopbackOnly, ...process.argv], { stdio: 'inherit', env }).status ?? 1);
}

const rows = [];
for (const work of [SMALL, LARGE]) {
  const whole = await throughReins(work);
  const generator = { requests: whole.requests.filter(({ role }) => role === 'generator'), ms: '' };
  rows.push(rowOf(work, 'Reins, whole task', whole), rowOf(work, 'Reins, generator', generator));
  if (!claude) continue;
  rows.push(rowOf(work, 'Claude Code', await throughClaude(work, [])));
  rows.push(rowOf(work, 'Claude Code --bare', await throughClaude(work, ['--bare'])));
}
printTable(rows);
removeScratchFolders();

function rowOf(work, sender, { requests, ms }) {
  const bytes = requests.reduce((sum, { body }) => sum + Buffer.byteLength(JSON.stringify(body)), 0);
  const later = requests.filter(({ turn }) => turn > 0);
  const isCached = (request) => extendsCachedPrefix(request, requests[requests.indexOf(request) - 1]);
  const prefixes = sender.startsWith('Reins') ? `${later.filter(isCached).length} of ${later.length}` : '';
  return {
    work: work.name,
    sender,
    requests: String(requests.length),
    bytes,
    ms,
    'later requests on a cached prefix': prefixes,
  };
}

/** Whether the request before ended in a cache breakpoint, and this one starts with all of it. */
function extendsCachedPrefix({ body }, { body: before }) {
  const text = ({ model, tools, system }, messages) =>
    JSON.stringify([model, tools, system, messages], (key, value) => (key === 'cache_control' ? undefined : value));
  const isMarked = Boolean(before.cache_control ?? before.messages.at(-1).content.at(-1).cache_control);
  return isMarked && text(before, before.messages) === text(body, body.messages.slice(0, before.messages.length));
}

async function throughReins({ title, file, files, edit, lines, steps }) {
  const read = { name: 'read', input: { path: file } };
  const calls = {
    // A large file first gives its outline, which costs Reins one more turn.
    read: lines ? [read, { name: 'read', input: { path: file, lines } }] : read,
    edit: { name: 'edit', input: { path: file, old: edit[0], new: edit[1] } },
    test: { name: 'run', input: { argv: ['node', '--test'] } },
  };
  const generator = [
    ...steps.flatMap((step) => calls[step]),
    { name: 'finish', input: { status: 'done', summary: 'Fixed.' } },
  ];
  const evaluator = [{ name: 'finish', input: { findings: [], verdict: 'pass' } }];
  const model = await startScriptedModel(({ role, turn }) => ({ tools: [{ generator, evaluator }[role][turn]] }));

  // The branch is green before the task, as Reins requires: its gate checks the syntax.
  const repo = makeRepository(
    {
      ...files,
      'docs/reins.md': `---\nledger: tasks.md\nworkflow: quick\ngates:\n  check: node --check ${file}\n---\n`,
      'docs/tasks.md': `| ID | Task | Status |\n|---|---|---|\n| T1 | ${title} | todo |\n`,
    },
    { REINS_AGENT: 'api', ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: model.url, REINS_SANDBOX: 'off' },
  );
  const started = performance.now();
  await reinsJson(repo, 'run', '--trust');
  return checked(repo, model, { file, edit }, performance.now() - started);
}

async function throughClaude({ title, file, files, edit, steps }, flags) {
  const repo = makeRepository(files);
  const target = path.join(repo.root, file);
  const calls = {
    read: { name: 'Read', input: { file_path: target } },
    edit: { name: 'Edit', input: { file_path: target, old_string: edit[0], new_string: edit[1] } },
    test: { name: 'Bash', input: { command: 'node --test' } },
  };
  const model = await startScriptedModel(({ turn }) =>
    steps[turn] ? { tools: [calls[steps[turn]]] } : { text: 'Fixed.' },
  );
  const env = {
    ...repo.env,
    ANTHROPIC_API_KEY: 'dummy',
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  const permissions = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash(node --test*)'];
  const started = performance.now();
  const running = promisify(execFile)(claude, ['-p', ...flags, ...permissions], { cwd: repo.root, env });
  running.child.stdin.end(title);
  await running;
  return checked(repo, model, { file, edit }, performance.now() - started);
}

async function checked(repo, model, { file, edit }, ms) {
  await model.close();
  if (repo.read(file).includes(edit[0])) throw new Error(`${file} was not fixed, so the bytes mean nothing.`);
  return { requests: model.requests, ms };
}
