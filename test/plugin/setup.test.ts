import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describeWith } from '../support/programs';
import { makeProject } from '../support/project';
import { readText, scratchFolder } from '../support/scratch';
import { waitFor } from '../support/wait';
import { useChromium } from './window';

const KEY = 'sk-typed-into-obsidian';

/** A repository with a test and no `reins.md`, on a device with no settings. */
async function makeNewcomer(files) {
  const project = await makeProject();
  project.commit({ 'docs/reins.md': null, ...files });
  const unset = { REINS_AGENT: undefined, ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };
  return { ...project, env: { ...project.env, ...unset } };
}

describeWith('chromium')('setting up in Obsidian', () => {
  const open = useChromium();

  test('one who never opens a terminal gets from the ribbon to a landed task, and no secret is in the vault', async () => {
    const project = await makeNewcomer({ 'package.json': '{ "scripts": { "test": "node -e 0" } }' });
    const { page, clickRibbon, dialog, press, sees, notice } = await open(project);
    await clickRibbon();
    await sees('docs/ledger.md 1 task', dialog);
    expect(project.git('status', '--short')).toBe('');
    await press('Continue');
    await sees('Gate test: npm test', dialog);
    await press('Trust and continue');

    await page.getByRole('radio', { name: /API key/ }).check();
    await page.getByLabel(/^Key/).fill(KEY);
    await page.getByLabel('API address').fill(project.model.url);
    await press('Continue');
    await sees('The branch passes', dialog);
    await press('Dispatch…');
    await press('Dispatch', dialog);
    await notice('1 landed');

    expect(project.landed()).toEqual(['T1']);
    expect(JSON.stringify(project.model.requests[0].headers)).toContain(KEY);
    expect(await page.evaluate(() => [window.app.secrets, window.app.storage])).toEqual([{ 'reins-api-key': KEY }, {}]);
    const textUnder = (folder) =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readText(entry.parentPath, entry.name))
        .join('');
    expect(textUnder(project.root) + textUnder(project.env.REINS_HOME)).not.toContain(KEY);
    expect(textUnder(path.join(project.root, 'docs'))).not.toContain(project.model.url);
  });

  test('a vault elsewhere asks for its repository, gets a Chinese ledger, and lands a task from it', async () => {
    const project = await makeProject();
    project.commit({ 'docs/reins.md': null, 'docs/ledger.md': null });
    const folder = scratchFolder();
    const { page, clickRibbon, command, dialog, press, sees, notice } = await open(project, { folder, language: 'zh' });
    await clickRibbon();
    await page.getByLabel('git 仓库所在的文件夹').fill(path.join(project.root, 'nowhere'));
    await press('继续');
    await sees('不存在', dialog);
    await page.getByLabel('git 仓库所在的文件夹').fill(`"${project.root}"`);
    await press('继续');
    await page.getByLabel('用什么命令运行测试').fill('true');
    await press('继续');
    await press('信任并继续');
    await page.keyboard.press('Escape');

    await command('add-task');
    await page.getByLabel('标题').fill('写一份完整的使用说明');
    await press('添加');
    await notice('已添加');
    await clickRibbon();
    await press('派发', dialog);
    await notice('已合入 1 项');
    expect(readText(folder, '项目台账.md')).toContain('已完成');
    expect(readText(folder, 'reins.md')).not.toContain(project.root);
    expect(project.git('status', '--short')).toBe('');
  });

  test("a vault at the repository's root finds docs/, and is warned of the Git plugin's pushing", async () => {
    const project = await makeProject();
    const gitPlugin = (settings) =>
      project.write({
        '.obsidian/community-plugins.json': '["obsidian-git"]',
        '.obsidian/plugins/obsidian-git/data.json': JSON.stringify(settings),
      });
    const { page, clickRibbon, command, dialog, press } = await open(project, { folder: project.root });
    await command('open-ledger');
    await page.locator('[data-reins-task=T1]').waitFor();

    for (const [settings, isWarned] of [
      [{ autoSaveInterval: 10 }, true],
      [{ autoSaveInterval: 10, disablePush: true }, false],
      [{ autoSaveInterval: 10, differentIntervalCommitAndPush: true }, false],
      [{ autoPushInterval: 10, differentIntervalCommitAndPush: true, disablePush: true }, true],
    ]) {
      gitPlugin(settings);
      await clickRibbon();
      expect([settings, (await dialog.innerText()).includes('pushes on a timer')]).toEqual([settings, isWarned]);
      await press('Cancel');
    }
  });

  test('a mistake in reins.md is shown with its place, and the review comes back once it is mended', async () => {
    const project = await makeProject();
    const sound = project.read('docs/reins.md');
    project.write({ 'docs/reins.md': sound.replace('branch:', 'brnach:') });
    const { command, press, sees } = await open(project);
    await command('open-review');
    await sees(/reins\.md.*brnach/s);
    await press('Open reins.md');
    await sees('brnach: main');
    project.write({ 'docs/reins.md': sound });
    await command('open-review');
    await sees('Nothing needs you');
  });

  test('settings are stored on the device, a bad one is refused, and a variable that overrides one is named (25)', async () => {
    const project = await makeNewcomer({});
    const { page, sees } = await open(project);
    const enter = async (label, text) => (await page.getByLabel(label).fill(text), page.getByLabel(label).blur());
    await page.evaluate(() => window.app.openSettings());
    await sees('Set by the environment variable REINS_SANDBOX.');
    expect(await page.getByLabel('Sandbox').isDisabled()).toBe(true);

    await enter('API address', 'not an address');
    await sees('ANTHROPIC_BASE_URL is not valid');
    await enter('Extra program folders', '/opt/agents');
    const file = path.join(project.env.REINS_HOME, 'device.json');
    await waitFor('the setting', () => existsSync(file));
    expect(JSON.parse(readText(file))).toEqual({ path: '/opt/agents' });
    expect(project.git('status', '--short')).toBe('');
  });

  test('a key is kept once it is typed, though the cursor never leaves its field', async () => {
    const { page } = await open(await makeNewcomer({}));
    await page.evaluate(() => window.app.openSettings());
    await page.getByLabel('API key').click();
    await page.keyboard.type(KEY);
    await waitFor('the key', () => page.evaluate((key) => window.app.secrets['reins-api-key'] === key, KEY));
  });
});
