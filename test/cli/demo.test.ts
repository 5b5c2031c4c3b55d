import { existsSync } from 'node:fs';
import path from 'node:path';
import { reins, reinsJson } from '../support/cli';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from '../support/scratch';

test.each([
  ['en_US.UTF-8', /No real model is called[^]*T3 sent back[^]*Needs you \(1\)[^]*Open folder as vault/],
  ['zh_CN.UTF-8', /不会调用真实的模型[^]*T3 退回[^]*需要你处理 \(1\)[^]*打开本地仓库/],
])('in %s, the demo lands three tasks and leaves one for a person', async (LANG, story) => {
  const here = { root: scratchFolder(), env: scrubbedEnv({ LANG }) };
  const { code, stdout } = await reins(here, 'demo');
  expect(stdout).toMatch(story);
  expect(code).toBe(0);

  const demo = { root: path.join(here.root, 'reins-demo'), env: { ...here.env, REINS_SANDBOX: 'off' } };
  const review = await reinsJson(demo, 'review');
  expect(review.landed.map(({ id }) => id).sort()).toEqual(['T2', 'T3', 'T4']);
  expect(review.waiting).toMatchObject([{ id: 'T5', reasons: [{ rule: 'security' }] }]);
  expect(existsSync(path.join(demo.root, 'docs/.obsidian/plugins/reins/main.js'))).toBe(true);
  expect(await reinsJson(demo, 'approve', 'T5')).toMatchObject({ ok: true, commit: expect.any(String) });
});

test('the demo leaves a folder that is in use alone', async () => {
  const here = { root: scratchFolder(), env: scrubbedEnv() };
  writeFiles(here.root, { 'package.json': 'mine' });
  expect(await reins(here, 'demo', '.')).toMatchObject({ code: 2, stderr: expect.stringContaining('not empty') });
  expect(readText(here.root, 'package.json')).toBe('mine');
});
