import { chmodSync } from 'node:fs';
import path from 'node:path';
import { Branch } from '../../src/landing/branch';
import { landingMessage } from '../../src/landing/message';
import { LandingQueue } from '../../src/landing/queue';
import { readDeviceSettings } from '../../src/settings/device';
import { projectSchema } from '../../src/settings/project';
import { Gatekeeper } from '../../src/verify/gates/gatekeeper';
import { describeChange } from '../../src/workspace/changes';
import { findRepository } from '../../src/workspace/repository';
import { openWorkspace } from '../../src/workspace/workspace';
import { makeRepository } from '../support/repository';
import { afterTest, readText, scratchFolder } from '../support/scratch';

async function makeLanding({ gate = '! grep -rs BROKEN src', signingLimitMs } = {}) {
  const user = makeRepository(
    { 'src/a.txt': 'a\n', 'src/b.txt': 'b\n', '.gitignore': '.env\n' },
    { REINS_SANDBOX: 'off' },
  );
  const device = await readDeviceSettings(user.env);
  const repository = await findRepository(user.root, device.env);
  const log = path.join(scratchFolder(), 'gates');
  const settings = projectSchema.parse({ ledger: 'x.md', gates: { test: `echo >> ${log}; ${gate}` } });
  const workspace = openWorkspace({ repository, device, settings });
  afterTest(() => workspace.close());
  const queue = new LandingQueue({
    repository,
    branch: new Branch(repository, 'main', signingLimitMs),
    gatekeeper: new Gatekeeper(workspace, settings, []),
    signal: new AbortController().signal,
    beforeMove: async () => undefined,
  });

  /** A change on main's tip that leaves the checkout as it is. */
  async function candidate(id, files, isWanted = async () => true) {
    const base = user.git('rev-parse', 'main');
    user.git('switch', '--quiet', '--detach');
    user.write(files);
    user.git('add', '--force', '--', ...Object.keys(files));
    const commit = user.commit({});
    user.git('switch', '--quiet', 'main');
    return {
      id,
      change: await describeChange(repository, base, commit),
      message: landingMessage(id, id, ''),
      isWanted,
    };
  }
  const landAll = async (candidates) =>
    (await Promise.all(candidates.map((one) => queue.land(one)))).map(({ kind }) => kind);
  return { user, queue, candidate, landAll, gateRuns: () => readText(log).length };
}

async function numbered(candidate, texts) {
  const candidates = [];
  for (const [index, text] of texts.entries())
    candidates.push(await candidate(`T${index}`, { [`src/${index}.txt`]: text }));
  return candidates;
}

test('changes that wait are gated together, and land as one commit each', async () => {
  const { user, candidate, landAll, gateRuns } = await makeLanding();
  expect(await landAll(await numbered(candidate, ['0', '1', '2', '3', '4']))).toEqual(Array(5).fill('landed'));
  expect(user.git('log', '--reverse', '--format=%s')).toBe('Start\nT0\nT1\nT2\nT3\nT4');
  expect(gateRuns()).toBe(2);
  expect(user.git('status', '--porcelain')).toBe('');
});

test('the culprit in a red batch goes back, and the rest land', async () => {
  const { user, candidate, landAll } = await makeLanding();
  const kinds = await landAll(await numbered(candidate, ['0', '1', '2', 'BROKEN', '4']));
  expect(kinds).toEqual(['landed', 'landed', 'landed', 'rejected', 'landed']);
  expect(user.git('ls-files', 'src/3.txt')).toBe('');
});

test('two changes that pass alone and fail together never both land', async () => {
  const { candidate, landAll } = await makeLanding({ gate: '! ls src/1.txt src/2.txt' });
  expect(await landAll(await numbered(candidate, ['0', '1', '2']))).toEqual(['landed', 'landed', 'rejected']);
});

test('a change is not blamed for a branch that is red without it', async () => {
  const { user, queue, candidate } = await makeLanding();
  const change = await candidate('T1', { 'src/c.txt': 'c\n' });
  user.commit({ 'src/a.txt': 'BROKEN\n' });
  expect(await queue.land(change)).toMatchObject({
    kind: 'obstructed',
    reasons: [{ rule: 'red-base' }, { rule: 'gate' }],
  });
});

test("scenario 12: the user's uncommitted work survives, and holds up only a change that touches it", async () => {
  const { user, queue, candidate } = await makeLanding();
  const changes = [await candidate('T1', { 'src/a.txt': 'theirs\n' }), await candidate('T2', { 'src/c.txt': 'c\n' })];
  user.write({ 'src/a.txt': 'unstaged\n', 'src/b.txt': 'staged\n', 'new.txt': 'untracked\n' });
  user.git('add', 'src/b.txt');
  const before = user.git('status', '--porcelain');

  expect(await Promise.all(changes.map((one) => queue.land(one)))).toMatchObject([
    { kind: 'obstructed', reasons: [{ file: 'src/a.txt' }] },
    { kind: 'landed' },
  ]);
  expect(user.git('status', '--porcelain')).toBe(before);
  expect(user.git('show', '--name-only', '--format=')).toBe('src/c.txt');
});

test('an ignored file is never overwritten', async () => {
  const { user, queue, candidate } = await makeLanding();
  const change = await candidate('T1', { '.env': 'theirs\n' });
  user.write({ '.env': 'mine\n' });
  const { kind, reasons } = await queue.land(change);
  expect([kind, user.read('.env')]).toEqual(['obstructed', 'mine\n']);
  expect(reasons[0].message.en).toContain('.env');
});

test('scenario 15: a conflict goes back by name, and the branch is not left half merged', async () => {
  const { user, queue, candidate } = await makeLanding();
  const change = await candidate('T1', { 'src/a.txt': 'theirs\n' });
  const tip = user.commit({ 'src/a.txt': 'mine\n' });
  expect(await queue.land(change)).toMatchObject({
    kind: 'rejected',
    reasons: [{ rule: 'conflict', file: 'src/a.txt' }],
  });
  expect([user.git('rev-parse', 'main'), user.git('status', '--porcelain')]).toEqual([tip, '']);
});

test.each(['nowhere', 'in another worktree'])('scenario 15: a branch that is checked out %s moves', async (where) => {
  const { user, queue, candidate } = await makeLanding();
  const change = await candidate('T1', { 'src/c.txt': 'c\n' });
  const other = path.join(scratchFolder(), 'other');
  user.git('switch', '--quiet', '--create', 'side');
  user.git('worktree', 'add', '--quiet', ...(where === 'nowhere' ? ['--detach'] : []), other, 'main');

  expect(await queue.land(change)).toEqual({ kind: 'landed', commit: expect.any(String) });
  expect(user.git('show', 'main:src/c.txt')).toBe('c');
  expect([user.git('status', '--porcelain'), user.git('-C', other, 'status', '--porcelain')]).toEqual(['', '']);
  expect(user.git('ls-files', 'src/c.txt')).toBe('');
});

test("scenario 16: no hook runs, and a leftover index lock is shown in git's words", async () => {
  const { user, queue, candidate } = await makeLanding();
  const change = await candidate('T1', { 'src/c.txt': 'c\n' });
  for (const hook of ['pre-commit', 'post-merge', 'reference-transaction']) {
    user.write({ [`.git/hooks/${hook}`]: '#!/bin/sh\necho hooked > src/c.txt\nexit 1\n' });
    chmodSync(path.join(user.root, '.git/hooks', hook), 0o755);
  }
  user.write({ '.git/index.lock': '' });
  expect((await queue.land(change)).reasons[0].message.en).toContain('index.lock');

  user.write({ '.git/index.lock': null });
  expect((await queue.land(change)).kind).toBe('landed');
  expect(user.read('src/c.txt')).toBe('c\n');
});

test('scenario 17: a signer that waits for a passphrase is ended, and nothing lands unsigned', async () => {
  const { user, queue, candidate } = await makeLanding({ signingLimitMs: 300 });
  const change = await candidate('T1', { 'src/c.txt': 'c\n' });
  user.write({ '.git/signer': '#!/bin/sh\nsleep 600\n' });
  chmodSync(path.join(user.root, '.git/signer'), 0o755);
  user.git('config', 'commit.gpgSign', 'true');
  user.git('config', 'gpg.program', path.join(user.root, '.git/signer'));

  expect((await queue.land(change)).reasons[0].message.en).toMatch(/^Signing/);
  expect(user.git('rev-list', '--count', 'main')).toBe('1');
});

test('a task that is cancelled while its gates run does not land', async () => {
  const { user, candidate, landAll } = await makeLanding();
  const [first, last] = await numbered(candidate, ['0', '1']);
  const cancelled = await candidate('T9', { 'src/9.txt': '9' }, async () => false);
  expect(await landAll([first, cancelled, last])).toEqual(['landed', 'withdrawn', 'landed']);
  expect(user.git('ls-files', 'src/9.txt')).toBe('');
});

test('commits that the user dropped from the branch do not come back', async () => {
  const { user, queue, candidate } = await makeLanding();
  user.commit({ 'src/dropped.txt': 'dropped\n' });
  const change = await candidate('T1', { 'src/c.txt': 'c\n' });
  user.git('reset', '--hard', 'HEAD~1');
  await queue.land(change);
  expect(user.git('ls-files', 'src')).toBe('src/a.txt\nsrc/b.txt\nsrc/c.txt');
});

test.each(['Reins-Task: T2', '---\nMore.', '# ------------------------ >8 ------------------------'])(
  'a landing is found again, and under no other id, though its summary holds %j',
  async (line) => {
    const { user, queue, candidate } = await makeLanding();
    const message = landingMessage('T1', 'Add c', `Done.\n${line}`);
    const { commit } = await queue.land({ ...(await candidate('T1', { 'src/c.txt': 'c\n' })), message });
    const branch = new Branch(await findRepository(user.root, user.env), 'main');
    expect([await branch.findLanding('T1'), await branch.findLanding('T2')]).toEqual([commit, undefined]);
  },
);
