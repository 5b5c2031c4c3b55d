import { SKILL, withHistory } from '../measure/history';
import { describeWith } from '../support/programs';
import { finish, ledgerOf, makeProject, writes } from '../support/project';
import { waitFor } from '../support/wait';
import { makeNight } from './night';
import { drive, useChromium } from './window';

/** Valid from a generator and from an evaluator. */
const REPORT = { status: 'done', summary: 'Tidied up.', findings: [], verdict: 'pass' };

describeWith('chromium')('the review in Obsidian', () => {
  const open = useChromium();

  async function openReview(project, options = {}) {
    const window = await open(project, options);
    await window.command('open-review');
    await window.page.locator('.reins-figures').waitFor();
    /** Presses a card's key, once its choices are on the screen. */
    const key = async (id, letter) => {
      await window.card(id).locator('.mod-cta:enabled').waitFor();
      await window.page.keyboard.press(letter);
    };
    return { ...window, key };
  }

  /** With no gate, every change is held. */
  async function makeHeld(options = {}) {
    const project = await makeProject({ ...options, settings: { gates: {} } });
    await project.run();
    return project;
  }

  test('a night is cleared from the keyboard, what blocks most first', async () => {
    const project = await makeNight();
    await project.run();
    const { page, card, key, sees, notice } = await openReview(project);
    const order = await page.locator('.reins-card').evaluateAll((cards) => cards.map((one) => one.dataset.task));
    expect(order).toEqual(['T4', 'T7', 'T8']);
    expect(await card('T4').locator('.reins-line[data-tone=warning]').innerText()).toContain('120');
    expect(await card('T4').innerText()).toMatch(/blocks 2.*weakened-test.*test passed.*P3 The threshold/s);
    expect(await page.getByRole('region', { name: 'New notes' }).innerText()).toMatch(/CSV, not XLSX.*Commas/s);
    expect(await page.locator('.reins-columns > div').last().getAttribute('aria-label')).toMatch(/\$(?!0\.00)/);

    await key('T4', 'a');
    await notice('It landed as');
    expect(project.landed()).toContain('T4');
    await sees(/remark.*bare number/i, page.getByRole('region', { name: 'Landed' }));

    await key('T7', 'j');
    await sees('not ok 1', card('T8'));
    await key('T8', 'x');
    await page.keyboard.press('Escape');
    await key('T8', 'r');
    await card('T8').waitFor({ state: 'detached' });

    await key('T7', 'n');
    await page.keyboard.type('Yes, always');
    await page.keyboard.press('Enter');
    await sees('Nothing needs you');
    await project.run('T7');
    expect(project.conversations('generator').at(-1).prompt).toContain('Yes, always');
    expect(await project.statusOf('T8')).toBe('todo');
  });

  test('a change is sent back with a note; the Enter that picks a Chinese candidate sends nothing (29)', async () => {
    const project = await makeHeld();
    const { page, press, card, composeAndAccept } = await openReview(project, { language: 'zh' });
    await press('退回');
    await composeAndAccept('gaiming', '改名');
    await page.keyboard.type('!');
    await page.keyboard.press('Enter');
    await card('T1').waitFor({ state: 'detached' });
    await project.run();
    expect(project.conversations('generator')[1].prompt).toContain('改名!');
  });

  test('a note that is being typed outlasts a look at another card, and a moment without the ledger', async () => {
    const project = await makeHeld({ ledger: ledgerOf(['T1'], ['T2']) });
    const { page, command, key, sees } = await openReview(project);
    await key('T1', 's');
    await page.keyboard.type('Name it better');
    await page.getByRole('button', { name: /^T2/ }).click();
    await page.getByRole('button', { name: /^T1/ }).click();

    const ledger = project.read('docs/ledger.md');
    project.write({ 'docs/ledger.md': '' });
    await sees('has no task table');
    project.write({ 'docs/ledger.md': ledger });
    await command('open-review');
    await page.getByRole('alert').waitFor({ state: 'detached' });
    expect(await page.getByLabel('What should change?').inputValue()).toBe('Name it better');
  });

  test('in a pop-out window, a change is sent back from the keyboard', async () => {
    const project = await makeHeld();
    const { page } = await openReview(project);
    const [popOut] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => window.app.workspace.getLeavesOfType('reins-review')[0].popOut()),
    ]);
    const { card, sees } = drive(popOut);
    await card('T1').locator('.mod-cta:enabled').press('s');
    await popOut.keyboard.type('Shorter');
    await popOut.keyboard.press('Enter');
    await sees('Nothing needs you');
    expect(await project.statusOf('T1')).toBe('todo');
  });

  test('Escape leaves a note and stays in the review, and the status bar hides no button', async () => {
    const project = await makeHeld({ generator: ({ turn }) => writes(turn, { 'src/a.txt': 'line\n'.repeat(40) }) });
    const { page, command, openLedger, key, press, card } = await openReview(project, {
      viewport: { width: 800, height: 600 },
    });
    await openLedger();
    await command('open-review');
    await key('T1', 's');
    const back = await page.getByRole('button', { name: 'Back', exact: true }).boundingBox();
    expect(back.x + back.width).toBeLessThan((await page.locator('.status-bar').boundingBox()).x);
    await page.keyboard.press('Escape');
    expect(await card('T1').isVisible()).toBe(true);
    await press('Approve');
    await card('T1').waitFor({ state: 'detached' });
  });

  test('a retrospective is run from the statistics, and its proposal is accepted and reverted', async () => {
    const project = await withHistory(10);
    const { page, command, key, press, notice } = await openReview(project);
    await command('open-stats');
    await press('Run a retrospective');
    await press('Trust and continue');
    await notice('T2 waits in the review');
    await command('open-review');
    await page.locator('.reins-diff').waitFor();
    await key('T2', 'a');
    await notice('T2 is written');
    expect(project.has(SKILL)).toBe(true);

    await command('open-stats');
    await press('Revert T2');
    await press('Revert');
    await notice('T2 is undone');
    expect(project.has(SKILL)).toBe(false);
  });

  test('a task is taken over and handed in, and another is cancelled once that is confirmed', async () => {
    const project = await makeHeld({ ledger: ledgerOf(['T1'], ['T2']) });
    const { page, key, card, sees, notice } = await openReview(project);
    await key('T1', 'x');
    await sees('nothing lands');
    expect(await project.statusOf('T1')).toBe('review');
    await page.keyboard.press('Enter');
    await card('T1').waitFor({ state: 'detached' });
    expect(await project.statusOf('T1')).toBe('cancelled');

    await key('T2', 't');
    await notice('Copy the path');
    await sees('With you', card('T2'));
    await key('T2', 'i');
    await sees('To confirm', card('T2'));
    expect(project.landed()).toEqual([]);
  });

  test('what landed opens its evidence, and is reverted by a new commit', async () => {
    const project = await makeProject();
    await project.run();
    const { page, dialog, press, sees } = await openReview(project);
    await press('T1 Write the notes for T1');
    await sees('src/T1.txt', dialog);
    await sees('test passed', dialog);
    await page.keyboard.press('Escape');

    await press('Revert T1');
    await press('Revert');
    await sees(/^Reverted$/);
    expect(project.git('ls-tree', '-r', '--name-only', 'main', 'src')).toBe('src/start.txt');
    expect(await project.statusOf('T1')).not.toBe('done');
  });

  test('the statistics show rates, and where tokens went, by skill and model', async () => {
    const generator = ({ task, turn, conversation }) =>
      writes(turn, { [`src/${task}.txt`]: task === 'T2' && conversation === 1 ? 'BROKEN' : 'fine' });
    const project = await makeProject({ ledger: ledgerOf(['T1'], ['T2']), generator });
    await project.run();
    const { page, press, sees } = await openReview(project);
    await press('All statistics');
    await sees('2 tried · 2 landed');
    expect(await page.locator('[data-type=reins-stats]').textContent()).toMatch(
      /Landed first time50%.*Fix loops.*By skill.*generator v.*By model/,
    );
  });

  test('what was marked as seen is gone from the review, and is found again under its day', async () => {
    const project = await makeProject();
    await project.run();
    const { page, press } = await openReview(project);
    const landed = page.getByRole('region', { name: 'Landed' });
    await press('Mark as seen');
    await landed.waitFor({ state: 'detached' });
    await press('Previous day');
    await landed.waitFor();
    await press('Previous day');
    await landed.waitFor({ state: 'detached' });
  });

  test('an approval goes into the ledger that a sync has just put there, and its copies are pointed out (30)', async () => {
    const project = await makeHeld();
    const { command, openLedger, press, notice, sees } = await openReview(project);
    await openLedger();
    await command('open-review');
    const old = project.read('docs/ledger.md');
    const synced = '| T2 | Added on the phone | Todo | Me | | |\n';
    project.write({ 'docs/ledger.md': old + synced, 'docs/ledger.sync-conflict-1.md': old, 'docs/ledger 2.md': old });

    await press('Approve');
    await notice('It landed as');
    await waitFor('the row', () => project.read('docs/ledger.md').includes('Done'));
    expect(project.read('docs/ledger.md').endsWith(synced)).toBe(true);
    await sees('ledger.sync-conflict-1.md');
    await sees('ledger 2.md');
    expect(project.read('docs/ledger 2.md')).toBe(old);
  });

  test("markup in a title, a diff or an agent's text shows as text", async () => {
    const markup = (place) => `<img src=x onerror="window.ran='${place}'"> **${place}**`;
    const title = markup('title').replaceAll('<', '&lt;').replaceAll('*', '\\*');
    const finding = { severity: 'P3', file: 'src/a.html', line: 1, quote: '<img', problem: markup('finding'), fix: '' };
    const project = await makeHeld({
      ledger: `| ID | Task | Status |\n|---|---|---|\n| T1 | ${title} | Todo |\n`,
      generator: ({ turn }) => writes(turn, { 'src/a.html': `${markup('diff')}\n` }, { summary: markup('summary') }),
      evaluator: () => finish({ findings: [finding], verdict: 'pass' }),
    });
    const { page, card, sees } = await openReview(project);
    for (const place of ['title', 'diff', 'summary', 'finding']) await sees(markup(place), card('T1'));
    expect(await page.locator('img').count()).toBe(0);
  });

  test('a direction mark cannot make a line of a diff read otherwise than it runs', async () => {
    const project = await makeHeld({ generator: ({ turn }) => writes(turn, { 'src/a.txt': 'user\u202Enimda\n' }) });
    const { page } = await openReview(project);
    expect(await page.locator('.reins-line code').textContent()).toBe('user\\u{202e}nimda');
  });

  test('a diff gives real names, and says what was added, renamed and deleted (13)', async () => {
    const script =
      '[ $REINS_ROLE = generator ] && mv src/café.txt src/tea.txt && rm src/start.txt && echo new > "src/设计 说明.md"';
    const project = await makeHeld({
      files: { 'src/café.txt': 'coffee\n' },
      env: {
        REINS_AGENT: 'command',
        REINS_AGENT_COMMAND: `${script}; echo '${JSON.stringify(REPORT)}' > "$REINS_REPORT"`,
      },
    });
    const { page } = await openReview(project);
    await page.locator('.reins-diff').waitFor();
    expect(await page.locator('.reins-diff summary').allTextContents()).toEqual([
      'src/start.txtdeleted+0−1',
      'src/tea.txtwas src/café.txt+0−0',
      'src/设计 说明.mdnew+1−0',
    ]);
  });

  test('in a narrow pane nothing spills over, and every control has a name', async () => {
    const project = await makeHeld({
      generator: ({ turn }) => writes(turn, { [`src/${'long'.repeat(30)}.txt`]: `${'x'.repeat(400)}\n` }),
    });
    const { page } = await openReview(project, { viewport: { width: 300, height: 800 } });
    await page.locator('.reins-line').waitFor();
    expect(await page.locator('.reins-pane').evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
    expect(await page.locator('.reins-pane').ariaSnapshot()).not.toMatch(/- (button|textbox)(:|$| \[)/m);
  });
});
