import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SetupError } from '../../src/workspace/setup';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { makeWorkspace, NO_SANDBOX, outputOf, run, signal, workspaceOf } from './support';

const open = (options = {}) => makeWorkspace({ ...options, env: { ...NO_SANDBOX, ...options.env } });
const LISTING = 'git log --format=%s; find . -path ./.git -prune -o -print | sort; cat a.txt; ls -l a.txt | cut -c1-10';

/** A project whose `setup` installs one file and counts its runs. */
async function withSetup(files = {}, more = 'true') {
  const log = path.join(scratchFolder(), 'log');
  const setup = `echo run >> ${log}; mkdir -p node_modules/dep; cp package.json node_modules/dep/index.js; ${more}`;
  const opened = await open({ files: { 'package.json': '1', 'a.txt': 'a', ...files }, settings: { setup } });
  return { ...opened, setupRuns: () => readText(log).split('\n').length - 1 };
}

async function inGates(workspace, commit, command, options = {}) {
  const worktree = await workspace.forGates(commit, { signal, ...options });
  return outputOf(worktree, command).finally(() => worktree.release());
}

describe('a worktree', () => {
  test('gives its edits as one commit with the real names (scenario 13)', async () => {
    const { workspace, base, repo } = await open({ files: { 'café.ts': 'x\n', 'gone.ts': 'y\n' } });
    const worktree = await workspace.forAgent(base, { signal });
    expect(await worktree.snapshot(base)).toBeUndefined();
    writeFiles(worktree.path, { '文档/设计 说明.md': '设计\n', 'café.ts': null, 'thé.ts': 'x\n', 'gone.ts': null });
    const change = await worktree.snapshot(base);
    expect(change.files.toSorted()).toEqual(['café.ts', 'gone.ts', 'thé.ts', '文档/设计 说明.md']);
    expect(repo.git('rev-parse', `${change.commit}^`)).toBe(base);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('commits with no user.name, and runs no hook (scenario 16)', async () => {
    const { workspace, base, repo } = await open();
    repo.git('config', '--remove-section', 'user');
    repo.git('config', 'user.useConfigOnly', 'true');
    for (const hook of ['pre-commit', 'post-checkout', 'post-index-change', 'reference-transaction']) {
      writeFileSync(path.join(repo.root, '.git/hooks', hook), `#!/bin/sh\ntouch ${repo.root}/ran\nexit 1\n`, {
        mode: 0o755,
      });
      // Newer gits run these too.
      repo.git('config', `hook.on-${hook}.event`, hook);
      repo.git('config', `hook.on-${hook}.command`, `touch ${repo.root}/ran; false`);
    }
    const worktree = await workspace.forAgent(base, { signal });
    writeFiles(worktree.path, { 'new.txt': 'n' });
    expect((await worktree.snapshot(base)).files).toEqual(['new.txt']);
    expect(existsSync(path.join(repo.root, 'ran'))).toBe(false);
  });

  test("keeps the work and shows git's message when a commit fails on a lock (scenario 16)", async () => {
    const { workspace, base } = await open();
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, 'echo work > new.txt; touch "$(git rev-parse --git-dir)/index.lock"');
    await expect(worktree.snapshot(base)).rejects.toThrow(/index\.lock.*File exists/);
    await worktree.release();
    expect((await workspace.forAgent(base, { signal })).path).not.toBe(worktree.path);
    expect((await workspace.salvage(worktree.path, base)).files).toEqual(['new.txt']);
  });

  test('is refused, with the name of the program, when a filter is missing (scenario 18)', async () => {
    const { workspace, base, repo } = await open({ files: { '.gitattributes': '*.bin filter=big\n', 'a.bin': 'x' } });
    repo.git('config', 'filter.big.process', 'git-big-files filter-process');
    repo.git('config', 'filter.big.required', 'true');
    await expect(workspace.forAgent(base, { signal })).rejects.toThrow(/"git-big-files" was not found.*REINS_PATH/);
  });

  test("takes in an agent's own commits, and leaves its branch where it is", async () => {
    const { workspace, base, repo } = await open();
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, 'git checkout -qb mine; echo 1 > one; git add one; git commit -qm one; echo 2 > two');
    expect((await worktree.snapshot(base)).files).toEqual(['one', 'two']);
    await worktree.reset(base);
    expect(readdirSync(worktree.path).sort()).toEqual(['.git', 'README.md']);
    expect(repo.git('log', '-1', '--format=%s', 'mine')).toBe('one');
  });

  test('believes no rewritten .git file, and keeps the files of a repository made inside it', async () => {
    const { workspace, base } = await open();
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, 'git init -q lib; echo x > lib/x.js; echo "gitdir: lib/.git" > .git');
    expect((await worktree.snapshot(base)).files).toEqual(['lib/x.js']);
  });

  test('gives a file that became a folder, and a folder that became a file or a link', async () => {
    const { workspace, base, repo } = await open({ files: { a: '1', 'b/x': '2', 'c/x': '3', 'd/x': '4' } });
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, 'rm -r a b c; mkdir a; echo > a/x; echo > b; ln -s d c');
    expect(repo.git('ls-tree', '-r', '--name-only', (await worktree.snapshot(base)).commit)).toBe('a/x\nb\nc\nd/x');
  });

  test('gives the work that it began with where the agent removed it altogether', async () => {
    const { workspace, base } = await open();
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, 'echo > begun.txt');
    await worktree.reset((await worktree.snapshot(base)).commit);
    rmSync(worktree.path, { recursive: true });
    expect((await worktree.snapshot(base)).files).toEqual(['begun.txt']);
  });

  test('has all the files, though the main checkout is sparse', async () => {
    const { workspace, base, repo } = await open({ files: { 'a/x': '1', 'b/y': '2' } });
    repo.git('sparse-checkout', 'set', 'a');
    expect(await inGates(workspace, base, 'cat a/x b/y')).toBe('12');
  });

  test('keeps a file whose name is not UTF-8, and can still be rebuilt', async () => {
    const { workspace, base, repo } = await withSetup();
    const worktree = await workspace.forAgent(base, { signal });
    await outputOf(worktree, `touch "$(printf '\\326\\320')"; rm -r node_modules`);
    const { commit } = await worktree.snapshot(base);
    expect(repo.git('-c', 'core.quotePath=true', 'diff', '--name-only', base, commit)).toBe('"\\326\\320"');
    await worktree.reset(base);
    expect(readdirSync(path.dirname(worktree.path)).filter((name) => name.includes('stuck'))).toEqual([]);
    expect(await worktree.snapshot(base)).toBeUndefined();
  });

  test.each(['true', 'git add --all'])("leaves tools' litter out of the work, also after %s", async (staging) => {
    const files = { 'a.js': '1', 'action/node_modules/kept/index.js': '1', 'test/fixtures/in.txt': '1' };
    const { workspace, base, repo } = await open({ files, settings: { copy: ['.env.test'] } });
    repo.write({ '.env.test': 'bait' });
    const worktree = await workspace.forAgent(base, { signal });
    const litter = ['node_modules/x/i.js', 'web/.venv/pyvenv.cfg', 'nohup.out', 'a.js.orig', 'lib/__pycache__/a.pyc'];
    const work = [
      'action/node_modules/kept/more.js',
      'notes.bak',
      'test/fixtures/in.txt.orig',
      'test/fixtures/node_modules/x.js',
    ];
    writeFiles(worktree.path, Object.fromEntries([...litter, ...work].map((file) => [file, file])));
    await outputOf(worktree, staging);
    expect((await worktree.snapshot(base)).files).toEqual(work);
  });

  test('says so when a program or a folder does not exist', async () => {
    const { workspace, base } = await open();
    const worktree = await workspace.forGates(base, { signal });
    expect(await run(worktree, ['no-such-tool'])).toMatchObject({
      exitCode: 127,
      output: expect.stringContaining('no-such-tool'),
    });
    expect(await run(worktree, 'true', { cwd: '..' })).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('no folder'),
    });
  });
});

describe('a pool', () => {
  test('gives users at the same time different worktrees and slot numbers, and reuses them', async () => {
    const { workspace, base, repo } = await open();
    const other = await workspaceOf(repo);
    const leases = [workspace, other, workspace, other].flatMap((each) => [
      each.forAgent(base, { signal }),
      each.forGates(base, { signal }),
    ]);
    const held = await Promise.all(leases);
    const numbers = await Promise.all(held.map((worktree) => outputOf(worktree, 'echo $REINS_SLOT')));
    expect(numbers.sort()).toEqual(['1', '2', '3', '4', '5', '6', '7', '8']);
    expect(new Set(held.map((worktree) => worktree.path)).size).toBe(8);
    await Promise.all(held.map((worktree) => worktree.release()));
    expect(held.map((worktree) => worktree.path)).toContain((await other.forAgent(base, { signal })).path);
    expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
  });

  test('lets nothing that one gate run leaves reach the next', async () => {
    const { workspace, base, setupRuns } = await withSetup({ '.gitignore': 'dist\nnode_modules\n', 'src/b.txt': 'b' });
    const fresh = await inGates(workspace, base, LISTING);
    await inGates(
      workspace,
      base,
      `mkdir -p dist node_modules/.cache target/tmp locked/in; touch dist/x stray node_modules/dep/extra target/tmp/x
       git init -q src; mkfifo src/pipe; chmod 555 locked src; cp -p a.txt old; printf z > a.txt; touch -r old a.txt; chmod 444 a.txt`,
    );
    expect(await inGates(workspace, base, LISTING)).toBe(fresh);
    expect(setupRuns()).toBe(1);
  });

  test.each([
    [
      'rewrites',
      'cp -p node_modules/dep/index.js old; printf 2 > node_modules/dep/index.js; touch -r old node_modules/dep/index.js',
    ],
    ['deletes', 'rm node_modules/dep/index.js'],
    ['wipes', 'rm -r node_modules'],
  ])('runs setup again after a gate %s what it installed', async (_, damage) => {
    const { workspace, base, setupRuns } = await withSetup();
    await inGates(workspace, base, `sleep 0.02; ${damage}`);
    expect(await inGates(workspace, base, 'cat node_modules/dep/index.js')).toBe('1');
    expect(setupRuns()).toBe(2);
  });

  test('removes a link and spares the folder behind it (scenario 14)', async () => {
    const { workspace, base } = await withSetup({ 'src/b.txt': 'b' });
    const data = scratchFolder();
    writeFiles(data, { 'keep.txt': 'k', 'dep/keep.txt': 'k', 'b.txt': 'mine' });
    for (const name of ['data', 'src', 'node_modules/dep', 'node_modules']) {
      await inGates(workspace, base, `sleep 0.02; rm -rf ${name}; ln -s ${data} ${name}`);
      expect(await inGates(workspace, base, 'find . -type l')).toBe('');
    }
    expect(readdirSync(data, { recursive: true }).sort()).toEqual(['b.txt', 'dep', 'dep/keep.txt', 'keep.txt']);
    expect(readText(data, 'b.txt')).toBe('mine');
  });

  test('turns search paths from the main checkout toward the worktree, and keeps model keys back', async () => {
    const { repo, base } = await open({ files: { 'src/a.py': '' } });
    const env = { ...repo.env, PYTHONPATH: `${repo.root}/src:/opt/lib`, ANTHROPIC_API_KEY: 'dummy' };
    const worktree = await (await workspaceOf({ ...repo, env })).forGates(base, { signal });
    expect(await outputOf(worktree, 'echo $PYTHONPATH $ANTHROPIC_API_KEY')).toBe(`${worktree.path}/src:/opt/lib`);
  });
});

describe('setup', () => {
  test('runs again only when the manifests change', async () => {
    const { workspace, base, repo, setupRuns } = await withSetup();
    await inGates(workspace, base, 'true');
    await inGates(workspace, repo.commit({ 'a.txt': 'b' }), 'true');
    expect(setupRuns()).toBe(1);
    expect(await inGates(workspace, repo.commit({ 'package.json': '2' }), 'cat node_modules/dep/index.js')).toBe('2');
    expect(setupRuns()).toBe(2);
  });

  test("does not run again because a gate rewrote Gradle's output", async () => {
    const files = { 'app/build.gradle.kts': '' };
    const { workspace, base, setupRuns } = await withSetup(files, 'mkdir app/build; echo 1 > app/build/TEST-a.xml');
    await inGates(workspace, base, 'sleep 0.02; mkdir -p app/build; echo 2 > app/build/TEST-a.xml');
    expect(await inGates(workspace, base, 'ls app')).toBe('build.gradle.kts');
    expect(setupRuns()).toBe(1);
  });

  test('sees neither unapproved manifests nor code that has yet to land', async () => {
    const { workspace, base, repo } = await withSetup({}, 'cp a.* node_modules/seen');
    repo.git('checkout', '-q', '--detach');
    const code = repo.commit({ 'a.txt': 'b' });
    const manifest = repo.commit({ 'package.json': '2' });
    repo.git('checkout', '-q', 'main');
    const seen = 'cat node_modules/seen node_modules/dep/index.js a.txt package.json';
    expect(await inGates(workspace, code, seen)).toBe('a1b1');
    expect(await outputOf(await workspace.forAgent(manifest, { signal, setupFrom: base }), seen)).toBe('a1b2');
  });

  test('leaves what it made out of the change, but not what the agent edits or adds there', async () => {
    const { workspace, base } = await withSetup({}, 'mkdir gen; touch gen/made gen/edited; echo edited > a.txt');
    const worktree = await workspace.forAgent(base, { signal });
    writeFiles(worktree.path, { 'gen/mine': 'm', 'gen/edited': 'e', 'node_modules/.cache/x': 'x' });
    expect((await worktree.snapshot(base)).files).toEqual(['gen/edited', 'gen/mine']);
  });

  test("puts the lock file for an approved manifest into the agent's change", async () => {
    const { workspace, base, repo } = await withSetup(
      { 'package-lock.json': '1' },
      'cp package.json package-lock.json',
    );
    repo.git('checkout', '-q', '--detach');
    const approved = repo.commit({ 'package.json': '2' });
    repo.git('checkout', '-q', 'main');
    for (let round = 0; round < 2; round++) {
      const worktree = await workspace.forAgent(approved, { signal });
      expect((await worktree.snapshot(base)).files).toEqual(['package-lock.json', 'package.json']);
      await worktree.release();
    }
  });

  test('that fails gives its output, and is tried afresh next time', async () => {
    const flag = path.join(scratchFolder(), 'flag');
    const { workspace, base } = await withSetup({}, `test -e ${flag} || { echo no registry; exit 1; }`);
    const error = await workspace.forGates(base, { signal }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.output).toBe('no registry\n');
    writeFileSync(flag, '');
    expect(await inGates(workspace, base, 'echo $REINS_SLOT')).toBe('1');
  });
});

describe('copied files', () => {
  test('are current in each worktree, and never part of the change', async () => {
    const { workspace, base, repo } = await open({ settings: { copy: ['.env.test', './config/local', 'absent'] } });
    for (const text of ['one', 'two']) {
      repo.write({ '.env.test': text, 'config/local/a': text });
      const worktree = await workspace.forAgent(base, { signal });
      expect(await outputOf(worktree, 'cat .env.test config/local/a')).toBe(text + text);
      expect(await worktree.snapshot(base)).toBeUndefined();
      await worktree.release();
    }
  });

  test('are not written through a link in the commit', async () => {
    const { workspace, repo } = await open({ settings: { copy: ['config/key'] } });
    const outside = scratchFolder();
    symlinkSync(outside, path.join(repo.root, 'config'));
    const linked = repo.commit({});
    repo.git('rm', '-q', 'config');
    repo.write({ 'config/key': 'k' });
    await inGates(workspace, linked, 'true');
    expect(readdirSync(outside)).toEqual([]);
  });

  test.each(['../secret', '/etc/hostname', '.git/config', '.'])('cannot be %s', async (name) => {
    const { workspace, base } = await open({ settings: { copy: [name] } });
    await expect(workspace.forAgent(base, { signal })).rejects.toThrow('is not a file of the project');
  });
});
