import { describeWith } from '../support/programs';
import { ledgerOf, makeProject, writes } from '../support/project';
import { waitFor } from '../support/wait';
import { pause, useChromium } from './window';

/** Each agent writes its file, and then waits to be let go before it reports. */
async function makePausedProject(options) {
  const { released, release } = pause();
  const generator = async ({ task, turn }) => (
    turn > 0 && (await released),
    writes(turn, { [`src/${task}.txt`]: 'x\n' })
  );
  return { ...(await makeProject({ generator, ...options })), release };
}

describeWith('chromium')('dispatching from Obsidian', () => {
  const open = useChromium();

  test('the dialog shows what runs, where, what waits and why, and the caps; cancelling spends nothing', async () => {
    const ledger = ledgerOf(['T1'], ['T2', 'Todo', 'T1'], ['T3', 'Todo', '', 'Ann']);
    const project = await makeProject({ ledger, settings: { budget: { task: 2, day: 12 } } });
    const { clickRibbon, dialog, press } = await open(project);
    await clickRibbon();
    expect(await dialog.innerText()).toMatch(
      /main.*\$2\.00.*\$12\.00.*Ready 1.*T1.*T2.*waits for T1.*T3.*Ann.*BROKEN/s,
    );
    await press('Cancel');
    expect(project.model.requests).toEqual([]);
    expect((await project.reins('run')).code).toBe(2);
  });

  test('told not to ask again, it dispatches at one click, until a command changes', async () => {
    const project = await makeProject();
    const { page, clickRibbon, dialog, press, notice, sees } = await open(project);
    await clickRibbon();
    await page.getByLabel("Don't ask again").check();
    await press('Trust and dispatch');
    await notice('1 landed');

    await project.reins('add', 'Write the second set of notes');
    await clickRibbon();
    await waitFor('T2 to land', () => project.landed().length === 2);
    await sees('The run has ended');
    expect(await dialog.count()).toBe(0);

    await project.reins('add', 'Write the third set of notes');
    project.write({ 'docs/reins.md': project.read('docs/reins.md').replace('BROKEN', 'CHANGED') });
    await clickRibbon();
    await sees('CHANGED', dialog);
  });

  test('told to keep watching, it starts with nothing ready, and lands a row that is added later', async () => {
    const project = await makeProject({ ledger: ledgerOf(['T1', 'Done']) });
    const { page, clickRibbon, press, sees } = await open(project);
    await clickRibbon();
    await page.getByLabel('Keep watching the ledger').check();
    await press('Trust and dispatch');
    await sees('Watching the ledger for work');
    await project.reins('add', 'Write the second set of notes');
    await waitFor('T2 to land', () => project.landed().includes('T2'));
    await sees('Watching the ledger for work');
    await press('Stop all');
    await sees('The run has ended');
  });

  test('Enter alone never trusts a command, and dispatches once all are trusted', async () => {
    const project = await makeProject();
    const { page, command, dialog, press, notice } = await open(project);
    await command('dispatch');
    await dialog.waitFor();
    expect(await page.locator('.mod-cta:focus').count()).toBe(0);
    await press('Trust and dispatch');
    await notice('1 landed');

    await project.reins('add', 'Write the second set of notes');
    await command('dispatch');
    await dialog.waitFor();
    await page.keyboard.press('Enter');
    await waitFor('T2 to land', () => project.landed().includes('T2'));
  });

  test('a row that says too little is asked about now, and the answer reaches the ledger and the agent', async () => {
    const project = await makeProject({ ledger: '| ID | Task | Status |\n|---|---|---|\n| T1 | Export | Todo |\n' });
    const { page, clickRibbon, press, notice } = await open(project);
    await clickRibbon();
    await page.getByLabel('T1 Export').fill('Orders | refunds as CSV');
    await press('Trust and dispatch');
    await notice('1 landed');
    expect(project.read('docs/ledger.md')).toContain('Orders \\| refunds as CSV');
    expect(project.conversations('generator')[0].prompt).toContain('Orders | refunds as CSV');
  });

  test.each([
    ['Task | Description', 'Export | ~~PDF~~ [spec](https://example.com)'],
    ['Description', 'Export'],
  ])('an answer joins what the row says under "%s", and replaces none of it', async (headers, cells) => {
    const delimiter = headers.replace(/\w+/g, '---');
    const ledger = `| ID | ${headers} | Status |\n| --- | ${delimiter} | --- |\n| T1 | ${cells} | Todo |\n`;
    const project = await makeProject({ ledger });
    const { page, clickRibbon, press, notice } = await open(project);
    await clickRibbon();
    await page.getByLabel('T1 Export').fill('Orders as CSV');
    await press('Trust and dispatch');
    await notice('1 landed');
    expect(project.read('docs/ledger.md')).toContain(`| T1 | ${cells}<br>Orders as CSV | Done |`);
  });

  test('a disabled plugin leaves no dialog or notice from which a run could start', async () => {
    const { page, command, clickRibbon, dialog, notice } = await open(await makeProject());
    await command('stop');
    await notice('Nothing is running');
    await clickRibbon();
    await dialog.waitFor();
    await page.evaluate(() => window.app.plugin.unload());
    expect(await page.locator('.modal, .notice').count()).toBe(0);
  });

  test("the live view shows each agent's work, and one can be stopped while the other lands", async () => {
    const project = await makePausedProject({ ledger: ledgerOf(['T1'], ['T2']) });
    const { page, clickRibbon, press, card, sees, notice } = await open(project);
    await clickRibbon();
    await press('Trust and dispatch');
    await sees('write src/T1.txt', card('T1'));
    expect(await card('T1').innerText()).toMatch(/writing.*[1-9][\d.]*K? tokens.*\$/s);
    await sees('2 running', page.locator('.status-bar'));

    await press('Stop T1');
    await card('T1').waitFor({ state: 'detached' });
    project.release();
    await notice('1 landed');
    expect(project.landed()).toEqual(['T2']);
  });

  test('a run that the command line owns is shown, and can be stopped', async () => {
    const project = await makePausedProject();
    const { page, press, card, sees, notice } = await open(project);
    const run = project.start(['run', '--trust']);
    await page.locator('.status-bar').getByText('1 running').click();
    await sees('from the command line');
    await sees('write src/T1.txt', card('T1'));
    await press('Stop all');
    await run.ended;
    await notice('Reins has finished');
    expect(project.landed()).toEqual([]);
  });

  test("a half-edited reins.md is not taken for the end of the command line's run", async () => {
    const project = await makePausedProject();
    const { page, sees, card } = await open(project);
    project.start(['run', '--trust']);
    await page.locator('.status-bar').getByText('1 running').click();
    const sound = project.read('docs/reins.md');
    project.write({ 'docs/reins.md': sound.replace('branch:', 'brnach:') });
    await sees('Reins cannot read its settings');
    project.write({ 'docs/reins.md': sound });
    await card('T1').waitFor();
    expect(await page.locator('.notice').allTextContents()).toEqual([]);
  });

  test('typing that is not yet saved survives the status updates of a run, and the cursor stays (1)', async () => {
    const ledger = `${ledgerOf(['T1'])}\nNotes: `;
    const project = await makePausedProject({ ledger });
    const { page, clickRibbon, press, card, openLedger, editorText, typeAtCursor, notice } = await open(project);
    await openLedger();
    await clickRibbon();
    await press('Trust and dispatch');
    await card('T1').waitFor();
    await page.getByText('Notes:').click();
    await page.keyboard.press('End');

    // It never pauses for long enough to be saved.
    let typed = '';
    project.release();
    await waitFor('the row to be done', async () => {
      typed += typed.length % 10;
      await typeAtCursor(typed.at(-1));
      return project.read('docs/ledger.md').includes('Done');
    });
    await notice('1 landed');
    await typeAtCursor(' end');
    expect(await editorText()).toMatch(new RegExp(`\\| Done \\|.*\\nNotes: ${typed} end$`, 's'));
    await waitFor('the note to be saved', async () => project.read('docs/ledger.md') === (await editorText()));
  });

  test('a red branch stops the run with its output, before any token is spent', async () => {
    const project = await makeProject({ files: { 'src/start.txt': 'BROKEN\n' } });
    const { page, clickRibbon, press, notice, sees } = await open(project);
    await clickRibbon();
    await press('Trust and dispatch');
    await notice('Reins has stopped');
    await sees('src/start.txt:BROKEN', page.getByRole('alert'));
    expect(project.model.requests).toEqual([]);
  });
});
