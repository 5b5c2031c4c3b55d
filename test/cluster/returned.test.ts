import { randomBytes } from 'node:crypto';
import { NO_PROGRESS } from '../../src/attempt/progress';
import { BundleTooLarge, pack, present } from '../../src/cluster/bundles';
import { secondLook, takeIn } from '../../src/cluster/second-look';
import { projectSchema } from '../../src/settings/project';
import { findRepository } from '../../src/workspace/repository';
import { makeRepository } from '../support/repository';

/** A coordinator's repository and a worker's copy of it. */
async function pair() {
  const here = makeRepository({ 'src/a.txt': 'a\n', 'old.bin': randomBytes(200_000) });
  const there = makeRepository();
  there.git('fetch', '--quiet', here.root, 'main');
  there.git('reset', '--quiet', '--hard', 'FETCH_HEAD');
  const [repository, theirs] = await Promise.all([here, there].map(({ root, env }) => findRepository(root, env)));
  return { here, there, repository, theirs, base: here.git('rev-parse', 'HEAD') };
}

/** What the coordinator makes of a worker that says "passed", with no findings, whatever it has changed. */
async function verdictOn(files) {
  const { there, repository, theirs, base } = await pair();
  const commit = there.commit(files);
  const job = {
    id: 'T1-a',
    base,
    approved: [],
    notes: { folder: 'docs', notes: {} },
    protectedPaths: ['docs/ledger.md'],
    settings: projectSchema.parse({ ledger: 'ledger.md', checkpoints: { security: ['src/vault/**'] } }),
  };
  const change = { base, commit, patch: 'claimed', files: ['src/a.txt'] };
  const claimed = { ...NO_PROGRESS, workflow: 'quick', finished: ['generator', 'evaluator'], change };
  const progress = await takeIn(repository, job, claimed, await pack(theirs, [commit], [base]));
  const result = { outcome: { kind: 'passed' }, progress };
  return secondLook({ workspace: { repository } }, job, {}, result);
}

test('a bundle holds only what the other side lacks, and leaves no ref behind', async () => {
  const { there, theirs, base } = await pair();
  const commit = there.commit({ 'src/a.txt': 'b\n' });
  const unknown = 'f'.repeat(40);

  expect((await pack(theirs, [commit], [unknown, base])).length).toBeLessThan(2000);
  expect((await pack(theirs, [commit], [unknown])).length).toBeGreaterThan(200_000);
  expect(await pack(theirs, [base], [commit])).toBeUndefined();
  expect(await present(theirs, [base, 'HEAD', '--all', unknown])).toEqual([base]);
  expect(there.git('for-each-ref', 'refs/reins')).toBe('');
});

test('a change past the size limit does not travel', async () => {
  const { there, theirs, base } = await pair();
  there.git('config', 'core.compression', '0');
  await expect(pack(theirs, [there.commit({ big: randomBytes(33 * 2 ** 20) })], [base])).rejects.toThrow(
    BundleTooLarge,
  );
});

test('an honest change passes, described from its commit and not by the worker', async () => {
  const { outcome, progress } = await verdictOn({ 'src/b.txt': 'b\n' });
  expect([outcome.kind, progress.change.files]).toEqual(['passed', ['src/b.txt']]);
});

test('a change to a protected path is sent back, though the worker passed it', async () => {
  const { outcome, progress } = await verdictOn({ 'docs/ledger.md': 'all done\n' });
  expect(outcome).toMatchObject({ kind: 'rejected', reasons: [{ file: 'docs/ledger.md' }] });
  expect(progress.finished).toEqual([]);
});

test('a checkpoint waits for a person, though the worker passed it', async () => {
  const { outcome } = await verdictOn({ 'src/vault/door.txt': 'open\n' });
  expect(outcome).toMatchObject({ kind: 'held', then: 'land', reasons: [{ file: 'src/vault/door.txt' }] });
});
