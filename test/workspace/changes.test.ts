import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { carryChange, describeChange, diffOf, markRef } from '../../src/workspace/changes';
import { git } from '../../src/workspace/git';
import { isManifest } from '../../src/workspace/manifests';
import { findRepository } from '../../src/workspace/repository';
import { changedPaths, treeAt } from '../../src/workspace/tree';
import { workingTree } from '../../src/workspace/working-tree';
import { makeRepository } from '../support/repository';
import { scratchFolder, writeFiles } from '../support/scratch';

const LINES = Array.from({ length: 12 }, (_, index) => `line ${index}\n`).join('');

async function open(files = { 'a.txt': LINES }, env = {}) {
  const repo = makeRepository(files);
  const base = repo.git('rev-parse', 'HEAD');
  const repository = await findRepository(repo.root, { ...repo.env, ...env });
  const commitOn = (parent, changed) => {
    repo.git('checkout', '-q', '--detach', parent);
    return repo.commit(changed);
  };
  const changeOf = (changed) => describeChange(repository, base, commitOn(base, changed));
  return { repo, base, repository, commitOn, changeOf };
}

describe('a change', () => {
  test('keeps its patch id across a clean rebase, even beside the edit', async () => {
    const { repository, base, commitOn, changeOf } = await open();
    const change = await changeOf({ 'a.txt': LINES.replace('line 6', 'six'), 'image.png': '\0one' });
    const onto = commitOn(base, { 'a.txt': `top\n${LINES.replace('line 4', 'four')}` });
    const carried = await carryChange(repository, change, onto);
    expect(carried).toMatchObject({
      conflicts: [],
      change: { base: onto, patch: change.patch, files: ['a.txt', 'image.png'] },
    });
    expect(await diffOf(repository, carried.change)).toContain(' four\n line 5\n-line 6\n+six\n');
  });

  test('gets another patch id for other white space, another place or other bytes', async () => {
    const { changeOf } = await open();
    const variants = [
      { 'a.txt': LINES.replace('line 2\n', 'line 2\nreturn\n') },
      { 'a.txt': LINES.replace('line 2\n', 'line 2\n  return\n') },
      { 'a.txt': LINES.replace('line 8\n', 'line 8\nreturn\n') },
      { 'b.bin': '\0one' },
      { 'b.bin': '\0two' },
      { 'c.txt': Buffer.from([0xd6, 0xd0]) },
      { 'c.txt': Buffer.from([0xce, 0xc4]) },
    ];
    const patches = new Set();
    for (const variant of variants) patches.add((await changeOf(variant)).patch);
    expect(patches.size).toBe(variants.length);
  });

  test('is carried with markers where it conflicts (scenario 15)', async () => {
    const { repository, base, commitOn, changeOf } = await open({ '说明.md': 'old\n' });
    const { change, conflicts } = await carryChange(
      repository,
      await changeOf({ '说明.md': 'ours\n' }),
      commitOn(base, { '说明.md': 'theirs\n' }),
    );
    expect(conflicts).toEqual(['说明.md']);
    expect((await treeAt(repository, change.commit).read(conflicts)).get('说明.md')).toMatch(
      /^<{7}.*\ntheirs\n={7}\nours\n>{7}/,
    );
  });

  test('does not bring back a commit that was dropped from the branch', async () => {
    const { repository, base, commitOn } = await open();
    const dropped = commitOn(base, { 'secret.txt': 's' });
    const change = await describeChange(repository, dropped, commitOn(dropped, { 'b.txt': 'b' }));
    expect((await carryChange(repository, change, base)).change.files).toEqual(['b.txt']);
  });

  test('is nothing on a base that holds it already', async () => {
    const { repository, base, commitOn, changeOf } = await open();
    const carried = await carryChange(
      repository,
      await changeOf({ 'b.txt': 'b' }),
      commitOn(base, { 'b.txt': 'b', 'c.txt': 'c' }),
    );
    expect(carried).toEqual({ change: undefined, conflicts: [] });
  });

  test('outlives garbage collection once it is marked', async () => {
    const { repository, repo, changeOf } = await open();
    const { commit } = await changeOf({ 'b.txt': 'b' });
    await markRef(repository, 'tasks/T1', commit);
    repo.git('checkout', '-q', 'main');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '-q', '--prune=now');
    expect(repo.git('show', `${commit}:b.txt`)).toBe('b');
  });
});

describe('a file tree', () => {
  test('reads texts of any size up to the limit, and leaves out the rest', async () => {
    const texts = { 'big.txt': '汉字'.repeat(200_000), empty: '', 'new\nline': 'n', twin: 'n' };
    const { repository, repo } = await open({ ...texts, 'huge.txt': 'x'.repeat(5_000_000), 'a.bin': 'a\0b' });
    symlinkSync('twin', path.join(repo.root, 'link'));
    const tree = treeAt(repository, repo.commit({}));
    expect((await tree.files()).has('link')).toBe(false);
    expect(Object.fromEntries(await tree.read([...(await tree.files()).keys(), 'absent']))).toEqual(texts);
  });

  test('of the working tree has real names and renames, and leaves the index alone (scenario 13)', async () => {
    const { repository, repo, base } = await open({
      'café.ts': LINES,
      gone: 'g',
      folder: 'f',
      staged: '1',
      '.gitignore': 'ignored\n',
    });
    repo.write({ staged: '2', folder: null });
    repo.git('add', 'staged');
    repo.write({
      'café.ts': null,
      'thé.ts': LINES,
      gone: null,
      'folder/in': 'i',
      '文档/设计 说明.md': 'd',
      ignored: 'i',
      staged: '3',
    });
    repo.git('init', '-q', 'inner');
    const status = repo.git('status', '--porcelain');

    const tree = await workingTree(repository);
    const changed = await changedPaths(repository, base, tree.id);
    expect(changed.map(({ before, after }) => `${before?.path ?? ''}>${after?.path ?? ''}`).sort()).toEqual([
      '>folder/in',
      '>文档/设计 说明.md',
      'café.ts>thé.ts',
      'folder>',
      'gone>',
      'staged>staged',
    ]);
    expect((await tree.read(['staged'])).get('staged')).toBe('3');
    expect(repo.git('status', '--porcelain')).toBe(status);
  });
});

describe('git', () => {
  test('works on the named repository, whatever a hook hands down', async () => {
    const { repository } = await open(undefined, { GIT_DIR: '/nowhere', GIT_INDEX_FILE: '/nowhere/index' });
    expect(await git(repository, ['ls-files'])).toBe('a.txt');
  });

  test('fails with its own message', async () => {
    const { repository } = await open();
    await expect(git(repository, ['cat-file', '-p', 'nothing'])).rejects.toThrow(/^git cat-file failed: .*nothing/);
    expect(await git(repository, ['cat-file', '-p', 'nothing'], { allowFailure: true })).toBeUndefined();
  });

  test('ends at its time limit when a signer waits (scenario 17)', async () => {
    const { repository, repo } = await open();
    const folder = scratchFolder();
    writeFiles(folder, { signer: '#!/bin/sh\nsleep 300\n' });
    chmodSync(path.join(folder, 'signer'), 0o755);
    repo.git('config', 'gpg.program', path.join(folder, 'signer'));
    const signing = git(repository, ['commit-tree', '-S', '-m', 'x', 'HEAD^{tree}'], { timeoutMs: 200 });
    await expect(signing).rejects.toMatchObject({ result: { timedOut: true } });
  });
});

test('manifests are told from other files', () => {
  const manifests = [
    'web/package.json',
    '.npmrc',
    'requirements-dev.txt',
    'requirements/test.txt',
    'go.sum',
    'app/build.gradle.kts',
    'Cargo.toml',
  ];
  const others = ['src/package.ts', 'docs/requirements.md', 'mypackage.json', 'src/setup.python'];
  expect([...manifests, ...others].filter(isManifest)).toEqual(manifests);
});
