import { reins } from '../support/cli';
import { scratchFolder, scrubbedEnv } from '../support/scratch';

function inChinese(line) {
  const place = { root: scratchFolder(), env: scrubbedEnv({ LANG: 'zh_CN.UTF-8', LC_ALL: 'zh_CN.UTF-8' }) };
  return reins(place, ...line.split(' '));
}

test.each([['--help'], ['demo --help'], ['help set']])('reins %s is Chinese in a Chinese locale', async (line) => {
  const { code, stdout } = await inChinese(line);

  expect(code).toBe(0);
  expect(stdout).toMatch(/^用法：/);
  expect(stdout).not.toMatch(/^[A-Z][a-z]+:|display help|the version|choices|default/m);
});

test.each([
  ['revew', "没有 'revew' 这个命令。\n（是不是想输入 review？）"],
  ['run --job 2', "没有 '--job' 这个选项。\n（是不是想输入 --jobs？）"],
  ['set T1', "缺少参数 'status'。"],
  ['reject T1', "缺少选项 '--note <text>'。"],
  ['run --jobs', "选项 '--jobs <n>' 需要一个值。"],
  ['run --jobs 0', "选项 '--jobs <n>' 的值 '0' 无效。请给出不小于 1 的整数。"],
  ['demo --language fr', "选项 '--language <code>' 的值 'fr' 无效。可用的值：en, zh。"],
  ['show T1 T2', '参数太多，应为 1 个，实际有 2 个。'],
])('the usage error of "reins %s" is Chinese too', async (line, problem) => {
  expect(await inChinese(line)).toMatchObject({ code: 2, stderr: `错误：${problem}\n（加上 --help 查看用法）\n` });
});

test('install outside any project asks for the vault', async () => {
  const { code, stderr } = await reins({ root: scratchFolder(), env: scrubbedEnv() }, 'install');
  expect([code, stderr]).toEqual([2, expect.stringContaining('reins install ~/notes')]);
});
