import { execFileSync } from 'node:child_process';
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describeWith } from '../support/programs';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { finish, inOrder, KEY, openApiDesk, use } from './harness';

/** Has a model use these tools, one a turn, and gives what it was told. */
async function told(files, calls, { prepare = () => {}, ...request } = {}) {
  const desk = await openApiDesk(inOrder(...calls.map(([name, input]) => use(name, input)), finish()), { files });
  const root = desk.worktree.path;
  prepare(root);
  await desk.converse({ maxTurns: 40, ...request });
  return { ...desk, root, results: desk.results() };
}

const node = (code) => ['run', { argv: ['node', '-e', code] }];

describe('edit', () => {
  test('replaces one exact match, and refuses none or several', async () => {
    const edits = [
      { old: 'b = 2', new: "b = '$&'" },
      { old: 'const', new: 'let' },
      { old: 'absent', new: '' },
      { old: '', new: 'x' },
    ];
    const calls = edits.map((edit) => ['edit', { path: 'a.js', ...edit }]);
    const { root, results } = await told({ 'a.js': 'const a = 1;\nconst b = 2;\n' }, calls);

    expect(readText(root, 'a.js')).toBe("const a = 1;\nconst b = '$&';\n");
    expect(results.slice(1).join('\n')).toMatch(/more than once.*\n.*not in the file.*\n.*is empty/);
  });

  test("keeps a file's line ends, encoding and mode", async () => {
    const gbk = (text) => Buffer.concat([Buffer.from([0xc4, 0xe3]), Buffer.from(text)]);
    const calls = [['edit', { path: 'a.sh', old: 'one\ntwo', new: 'one\nhalf\ntwo' }]];
    const prepare = (root) => chmodSync(path.join(root, 'a.sh'), 0o755);
    const { root } = await told({ 'a.sh': gbk('\r\none\r\ntwo\r\n') }, calls, { prepare });

    expect(readFileSync(path.join(root, 'a.sh'))).toEqual(gbk('\r\none\r\nhalf\r\ntwo\r\n'));
    expect(statSync(path.join(root, 'a.sh')).mode & 0o777).toBe(0o755);
  });
});

describe('file tools', () => {
  test('stay inside the worktree, whatever the path or the link (scenario 23)', async () => {
    const outside = scratchFolder();
    const bait = path.join(outside, 'bait.txt');
    writeFiles(outside, { 'bait.txt': 'BAIT' });
    const prepare = (root) => {
      symlinkSync(outside, path.join(root, 'folder'));
      symlinkSync(bait, path.join(root, 'file'));
      symlinkSync(path.join(outside, 'new.txt'), path.join(root, 'dangling'));
      symlinkSync('.git', path.join(root, 'pointer'));
    };
    const paths = [bait, '../stray.txt', 'folder/bait.txt', 'folder/a/new.txt', 'file', 'dangling'];
    const gitPaths = ['.git', '.GIT', 'pointer', 'sub/.git/config', 'sub/../.git'];
    const calls = [...paths, ...gitPaths].flatMap((name) => [
      ['read', { path: name }],
      ['write', { path: name, text: 'x' }],
      ['edit', { path: name, old: 'BAIT', new: 'x' }],
    ]);
    const { results } = await told(undefined, [...calls, ['search', { pattern: 'BAIT' }]], { prepare });

    expect(results.pop()).toBe('No matches.');
    expect(results.filter((text) => /outside the worktree|leads nowhere|off limits/.test(text))).toHaveLength(33);
    expect(readdirSync(outside)).toEqual(['bait.txt']);
    expect(readText(bait)).toBe('BAIT');
  });

  test('follow a link that stays inside, and never write through a hard link', async () => {
    const store = scratchFolder();
    writeFiles(store, { 'shared.js': 'shared' });
    const prepare = (root) => {
      symlinkSync('src', path.join(root, 'alias'));
      linkSync(path.join(store, 'shared.js'), path.join(root, 'hard.js'));
    };
    const calls = ['alias/文档/设计 说明.md', 'hard.js', '..name'].map((name) => [
      'write',
      { path: name, text: 'new' },
    ]);
    const { root, results } = await told({ 'src/a.js': '' }, calls, { prepare });

    expect(results).toEqual(['Written.', 'Written.', 'Written.']);
    expect(readText(root, 'src/文档/设计 说明.md')).toBe('new');
    expect(readText(store, 'shared.js')).toBe('shared');
  });

  test("keep to a skill's write paths, even through a link", async () => {
    const prepare = (root) => symlinkSync('../src', path.join(root, 'docs/code'));
    const calls = ['docs/b.md', 'src/a.js', 'docs/code/a.js'].map((name) => ['write', { path: name, text: 'x' }]);
    const desk = await told({ 'docs/a.md': '', 'src/a.js': '' }, calls, { prepare, writePaths: ['docs/**'] });

    expect(desk.results.slice(1)).toEqual(Array(2).fill('src/a.js is not yours to write. You may write: docs/**.'));
    expect(readText(desk.root, 'src/a.js')).toBe('');
  });

  test('say what is wrong with a missing file, a pipe or a malformed call', async () => {
    const prepare = (root) => execFileSync('mkfifo', [path.join(root, 'pipe')]);
    const calls = [
      ['read', { path: 'absent' }],
      ['read', { path: 'pipe' }],
      ['write', { path: 'a' }],
      ['browse', {}],
    ];
    expect((await told(undefined, calls, { prepare })).results).toEqual([
      'absent does not exist.',
      'pipe is not a file.',
      'text: expected string',
      'Your role has no tool named browse.',
    ]);
  });
});

describe('read', () => {
  test("gives a large file's outline first, then lines however they are asked for", async () => {
    const text = Array.from({ length: 700 }, (_, n) => `function step${n}() {\n  return ${n} + 1_000_000;\n}\n`).join(
      '',
    );
    const ranges = [undefined, '4-5', [4, 5], { start: 4, end: 5 }];
    const calls = ranges.map((lines) => ['read', { path: 'big.js', lines }]);
    const [outline, ...parts] = (await told({ 'big.js': text }, calls)).results;

    expect(outline).toContain('[outline]');
    expect(outline.length).toBeLessThan(text.length / 3);
    expect(parts).toEqual(Array(3).fill('[lines 4-5 of 2100]\nfunction step1() {\n  return 1 + 1_000_000;'));
  });
});

describe('search', () => {
  test('finds a regex or a literal in new files too, and not in ignored ones', async () => {
    const files = { '.gitignore': 'built.js\n', '模块.js': 'add(1, 22);\n' };
    const prepare = (root) => writeFiles(root, { 'new.js': 'add(3, 4);\n', 'built.js': 'add(5, 66);\n' });
    const calls = ['\\d{2}', 'add(', '--version'].map((pattern) => ['search', { pattern }]);

    expect((await told(files, calls, { prepare })).results).toEqual([
      '模块.js:1:add(1, 22);',
      'new.js:1:add(3, 4);\n模块.js:1:add(1, 22);',
      'No matches.',
    ]);
  });
});

describe('run', () => {
  test('cuts long output to its failures, and gives the rest on request', async () => {
    const noisy = `for (let n = 1; n <= 3000; n++) console.log(n === 1500 ? 'not ok - adds up' : 'log ' + n); process.exitCode = 1`;
    const [cut, rest] = (await told(undefined, [node(noisy), ['read', { path: 'output:1', lines: '700-701' }]]))
      .results;

    expect(cut).toMatch(/^\[exit 1\].*not ok - adds up.*output:1/s);
    expect(cut.length).toBeLessThan(1000);
    expect(rest).toBe('[lines 700-701 of 3000]\nlog 700\nlog 701');
  });

  test("keeps to a skill's commands, word by word", async () => {
    const calls = [
      ['git', 'status', '-s'],
      ['git', 'statusx'],
      ['touch', 'made'],
    ].map((argv) => ['run', { argv }]);
    const { results, changedFiles } = await told(undefined, calls, { commands: ['git status'] });

    expect(results).toEqual(['[exit 0]\n', 'You may run only: git status.', 'You may run only: git status.']);
    expect(await changedFiles()).toEqual([]);
  });

  test('stops a command that does not end, and the conversation goes on', async () => {
    const { results } = await told(undefined, [node('setInterval(() => {}, 1000)')], { silenceMs: 2000 });
    expect(results[0]).toMatch(/^\[stopped after 2 s\]/);
  });
});

describeWith('bwrap')('in the sandbox', () => {
  test('search works, and a command cannot see the key', async () => {
    const script = inOrder(use('search', { pattern: 'Sample' }), use('run', { argv: ['env'] }), finish());
    const { converse, results } = await openApiDesk(script, { env: { REINS_SANDBOX: 'on' } });
    await converse();

    expect(results()).toEqual(['README.md:1:# Sample', expect.stringContaining('REINS_SLOT=')]);
    expect(results()[1]).not.toContain(KEY);
  });
});
