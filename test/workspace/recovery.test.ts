import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describeWith } from '../support/programs';
import { makeRepository } from '../support/repository';
import { readText, scratchFolder, writeFiles } from '../support/scratch';
import { waitFor } from '../support/wait';
import {
  bundleHolder,
  isAlive,
  makeWorkspace,
  NO_SANDBOX,
  ordinaryUser,
  outputOf,
  signal,
  workspaceOf,
} from './support';

let holder;
beforeAll(() => void (holder = bundleHolder()));
afterEach(() => jest.useRealTimers());

const open = (options) => makeWorkspace({ env: NO_SANDBOX, ...options });

/** Kills a holder with -9 once its command has written `work.txt`, and gives the worktree's path. */
async function dieWhile({ root, env }, command) {
  const child = spawn(process.execPath, [holder, `${command}\necho work > work.txt; sleep 300`], { cwd: root, env });
  const worktree = String((await once(child.stdout, 'data'))[0]).trim();
  await waitFor('the work', () => existsSync(path.join(worktree, 'work.txt')));
  child.kill('SIGKILL');
  await once(child, 'exit');
  return worktree;
}

function skipDays(days) {
  const timers = ['setTimeout', 'clearTimeout', 'setImmediate', 'nextTick', 'queueMicrotask', 'performance', 'hrtime'];
  jest.useFakeTimers({ now: Date.now() + days * 86_400_000, doNotFake: timers });
}

describe('after kill -9', () => {
  test('the agent ends by itself, and what left its group ends at the next start (scenario 24)', async () => {
    const { repo, workspace, base } = await open();
    const pids = scratchFolder();
    const daemon = `console.log(require('child_process').spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).pid); process.exit()`;
    const worktree = await dieWhile(
      repo,
      `trap "" TERM; echo $$ > ${pids}/agent; node -e "${daemon}" > ${pids}/daemon`,
    );
    const [agent, leftover] = ['agent', 'daemon'].map((name) => Number(readText(pids, name)));
    await waitFor('the agent to end', async () => !(await isAlive(agent)));
    expect(await isAlive(leftover)).toBe(true);
    expect((await workspace.salvage(worktree, base)).files).toEqual(['work.txt']);
    expect(await isAlive(leftover)).toBe(false);
  });

  test("the worktree waits with its work, past git's locks, and only its owner gets that", async () => {
    const { repo, workspace, base } = await open();
    const worktree = await dieWhile(repo, 'touch "$(git rev-parse --git-dir)/index.lock" .bashrc; chmod 444 .bashrc');
    expect((await workspace.forAgent(base, { signal })).path).not.toBe(worktree);
    expect(await workspace.salvage(worktree, base, 'attempt-2')).toBeUndefined();
    expect(await workspace.tidy()).toEqual([]);

    const change = await workspace.salvage(worktree, base, 'attempt-1');
    expect([change.files, repo.git('show', `${change.commit}:work.txt`)]).toEqual([['work.txt'], 'work']);
    expect(await workspace.salvage(worktree, base, 'attempt-1')).toEqual(change);
    const reused = await workspace.forAgent(base, { signal });
    expect([reused.path, await outputOf(reused, 'ls')]).toEqual([worktree, 'README.md']);
  });

  test('work that nobody comes for is moved to a ref, and reported once', async () => {
    const { repo, workspace } = await open();
    await dieWhile(repo, 'true');
    skipDays(2);
    const [notice] = await workspace.tidy();
    expect(repo.git('show', `${/refs\/reins\/rescued\/\w+/.exec(notice.en)[0]}:work.txt`)).toBe('work');
    expect(await workspace.tidy()).toEqual([]);
  });

  test.each(['git/index', 'state.json', 'stamp', 'git', 'tree'])(
    'a worktree whose %s is torn is built again',
    async (part) => {
      const { workspace, base } = await open();
      const first = await workspace.forGates(base, { signal });
      await first.release();
      const torn = path.join(first.path, '..', part);
      rmSync(torn, { recursive: true });
      writeFiles(path.dirname(torn), { [path.basename(torn)]: '{"co' });
      expect(await outputOf(await workspace.forGates(base, { signal }), 'ls; git status -s')).toBe('README.md');
    },
  );
});

test('closing the workspace ends its commands and keeps their work', async () => {
  const { workspace, base, repo } = await open();
  const worktree = await workspace.forAgent(base, { signal });
  const running = worktree.run('echo w > work.txt; sleep 300', { timeoutMs: 300_000, signal });
  await waitFor('the work', () => existsSync(path.join(worktree.path, 'work.txt')));
  await workspace.close();
  expect((await running).exitCode).toBeUndefined();
  expect((await (await workspaceOf(repo)).salvage(worktree.path, base)).files).toEqual(['work.txt']);
});

test('processes that share a pool never share a worktree or a number', async () => {
  const { repo } = await open();
  const meeting = scratchFolder();
  const command = `mkdir ${meeting}/$REINS_SLOT mine || exit 1; while [ $(ls ${meeting} | wc -l) -lt 5 ]; do sleep 0.05; done`;
  const start = () =>
    promisify(execFile)(process.execPath, [holder, command], { cwd: repo.root, env: repo.env, timeout: 60_000 });
  const results = await Promise.all(Array.from({ length: 5 }, start));
  expect(new Set(results.map(({ stdout }) => stdout)).size).toBe(5);
});

describe('old worktrees', () => {
  test("go after two weeks, other repositories' too, but not one in use or the folder behind a link (scenario 14)", async () => {
    const { workspace, base, repo } = await open();
    const other = await workspaceOf({ ...makeRepository(), env: repo.env });
    const data = scratchFolder();
    writeFiles(data, { 'keep.txt': 'k' });
    const worktrees = [
      await workspace.forGates(base, { signal }),
      await other.forGates('HEAD', { signal }),
      await workspace.forGates(base, { signal }),
    ];
    symlinkSync(data, path.join(worktrees[0].path, 'data'));
    await Promise.all(worktrees.slice(0, 2).map((worktree) => worktree.release()));
    const remaining = async () => (await workspace.tidy()) && worktrees.map((worktree) => existsSync(worktree.path));

    expect(await remaining()).toEqual([true, true, true]);
    skipDays(15);
    expect(await remaining()).toEqual([false, false, true]);
    expect(readText(data, 'keep.txt')).toBe('k');
  });
});

describe("a person's worktree", () => {
  test('keeps their work when it is asked for again, and goes only once that is saved', async () => {
    const { workspace, base, repo } = await open();
    const worktree = await workspace.forPerson('任务 1/a', base);
    writeFiles(worktree, { 'mine.txt': 'm' });
    expect(await workspace.forPerson('任务 1/a', base)).toBe(worktree);
    expect(repo.git('worktree', 'list')).toContain(worktree);
    expect((await workspace.dropPerson('任务 1/a')).en).toContain('unsaved work');

    expect((await workspace.salvage(worktree, base)).files).toEqual(['mine.txt']);
    expect(repo.git('-C', worktree, 'status', '-s')).toBe('?? mine.txt');
    expect(await workspace.dropPerson('任务 1/a')).toBeUndefined();
    expect([existsSync(worktree), repo.git('worktree', 'list').includes(worktree)]).toEqual([false, false]);
  });
});

describe('a submodule', () => {
  async function withSubmodule() {
    const opened = await open();
    const git = (...args) =>
      opened.repo.git(
        '-c',
        'protocol.file.allow=always',
        '-c',
        'user.name=T',
        '-c',
        'user.email=t@example.com',
        ...args,
      );
    git('submodule', 'add', '-q', makeRepository({ 'lib.txt': 'lib' }).root, 'vendor/lib');
    return { ...opened, git, tip: opened.repo.commit({}) };
  }

  test('has its files in the pools, afresh for each run', async () => {
    const { workspace, tip, base } = await withSubmodule();
    const worktree = await workspace.forAgent(tip, { signal });
    await outputOf(worktree, 'sleep 0.02; echo x > vendor/lib/lib.txt; touch vendor/lib/stray');
    await worktree.reset(tip);
    expect(await outputOf(worktree, 'git status -s; ls -A vendor/lib; cat vendor/lib/lib.txt')).toBe('lib.txt\nlib');
    expect(await worktree.snapshot(tip)).toBeUndefined();
    await worktree.reset(base);
    expect(await outputOf(worktree, 'ls')).toBe('README.md');
  });

  test('keeps its worktree while it has unsaved work, which is reported once (scenario 19)', async () => {
    const { workspace, tip, git } = await withSubmodule();
    const worktrees = [];
    for (const id of ['clean', 'edited', 'committed']) {
      worktrees.push(await workspace.forPerson(id, tip));
      git('-C', worktrees.at(-1), 'submodule', 'update', '-q', '--init');
    }
    writeFiles(worktrees[1], { 'vendor/lib/lib.txt': 'edited' });
    git('-C', path.join(worktrees[2], 'vendor/lib'), 'commit', '-q', '--allow-empty', '-m', 'Only here');
    await workspace.salvage(worktrees[2], tip);

    skipDays(15);
    expect(await workspace.tidy()).toHaveLength(2);
    expect(worktrees.map((worktree) => existsSync(worktree))).toEqual([false, true, true]);
    expect(await workspace.tidy()).toEqual([]);
  });
});

describeWith('bwrap')('in the sandbox', () => {
  test('a command ends with a holder that is killed, and its work is kept (scenario 24)', async () => {
    const { repo, workspace, base } = await makeWorkspace();
    const worktree = await dieWhile(
      repo,
      `setsid sh -c 'trap "" TERM; while :; do date +%N > beat; sleep 0.02; done' &`,
    );
    const isStill = async () => {
      rmSync(path.join(worktree, 'beat'), { force: true });
      await new Promise((resolve) => setTimeout(resolve, 500));
      return !existsSync(path.join(worktree, 'beat'));
    };
    await waitFor('the daemon to end', isStill);
    expect((await workspace.salvage(worktree, base)).files).toEqual(['work.txt']);
  });

  test("an ordinary user's commands run from a one-file bundle, and read-only leftovers go", () => {
    const { root, env } = makeRepository();
    const user = ordinaryUser([root, env.HOME, path.dirname(holder)]);
    const hold = (command) =>
      execFileSync(process.execPath, [holder, command], { cwd: root, env, encoding: 'utf8', ...user });
    expect(hold(`mkdir -p a/b ~/c/d; chmod 0 a ~/c; cat ${root}/README.md || id -u`)).toMatch(
      /No such file.*\n[1-9]\d*\n/,
    );
    expect(hold('ls; ls ~/c || true')).toMatch(/\nREADME.md\nls: .*No such file/);
  });
});
