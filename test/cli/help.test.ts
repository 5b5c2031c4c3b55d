import { reins } from '../support/cli';
import { scratchFolder, scrubbedEnv } from '../support/scratch';

test.each([['--help'], ['skill --help'], ['help set']])('reins %s is Chinese in a Chinese locale', async (line) => {
  const place = { root: scratchFolder(), env: scrubbedEnv({ LANG: 'zh_CN.UTF-8', LC_ALL: 'zh_CN.UTF-8' }) };
  const { code, stdout } = await reins(place, ...line.split(' '));

  expect(code).toBe(0);
  expect(stdout).toMatch(/^用法：/);
  expect(stdout).not.toMatch(/^[A-Z][a-z]+:|display help|the version/m);
});
