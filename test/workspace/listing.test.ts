import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { listFiles } from '../../src/workspace/listing';
import { findRepository } from '../../src/workspace/repository';
import { makeRepository } from '../support/repository';

test('a listing that is worked out from the last one is what git lists, in its order', async () => {
  const repo = makeRepository({ 'a/b.js': '1', 'a.js': '1', gone: '1', link: '1', run: '1', 'z/名.js': '1' });
  const place = await findRepository(repo.root, repo.env);
  await listFiles(place, repo.git('rev-parse', 'HEAD'));

  for (const name of ['gone', 'link']) rmSync(path.join(repo.root, name));
  symlinkSync('a.js', path.join(repo.root, 'link'));
  chmodSync(path.join(repo.root, 'run'), 0o755);
  const commit = repo.commit({ 'a-b.js': '2', 'a/b.js': '2', 'gone/now a folder': '2' });

  const listed = [...(await listFiles(place, commit))];
  expect(listed.map(([file]) => file)).toEqual(['a-b.js', 'a.js', 'a/b.js', 'gone/now a folder', 'run', 'z/名.js']);
  expect(listed).toEqual([...(await listFiles(place, 'HEAD'))]);
});

test('a commit is listed although the last one has been pruned', async () => {
  const repo = makeRepository({ 'kept.js': 'kept' });
  const place = await findRepository(repo.root, repo.env);
  await listFiles(place, repo.commit({ 'dropped.js': '1' }));
  repo.git('reset', '--hard', 'HEAD^');
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('prune', '--expire=now');

  expect([...(await listFiles(place, repo.git('rev-parse', 'HEAD'))).keys()]).toEqual(['kept.js']);
});
