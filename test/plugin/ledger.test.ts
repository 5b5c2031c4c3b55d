import { describeWith } from '../support/programs';
import { finish, ledgerOf, makeProject } from '../support/project';
import { waitFor } from '../support/wait';
import { useChromium } from './window';

const LEDGER = `# 台账

| 任务ID | 任务 | 状态 | 依赖 |
|---|---|---|---|
| T1 | 用户认证 | 已完成 | |
| T2 | 导出报表 | 待办 | T1 |
| T3 | 日志模块 | dnoe | |

| 风险 | 状态 |
|---|---|
| T1 | 已完成 |

`;

const MODES = [
  ['Live Preview', {}],
  ['source mode', { source: true }],
  ['Reading view', { mode: 'preview' }],
];

describeWith('chromium')('editing the ledger in its note', () => {
  const open = useChromium();

  async function openNote(state, options = {}) {
    const project = await makeProject({ ledger: LEDGER, ...options });
    const window = await open(project);
    await window.openLedger(state);
    const holds = (text) => waitFor(`the ledger to hold ${text}`, () => project.read('docs/ledger.md').includes(text));
    return { ...window, project, holds };
  }

  test.each(MODES)(
    '%s has badges, marks a problem on its row, and changes a status from the menu (5)',
    async (_, state) => {
      const { page, project, holds } = await openNote(state);
      const badges = () =>
        page
          .locator('[data-reins-tone]:visible')
          .evaluateAll((all) => all.map((one) => `${one.textContent} ${one.dataset.reinsTone}`));
      expect(await badges()).toEqual(['已完成 good', '待办 accent', 'dnoe bad']);
      expect(await page.locator('.reins-faulty:visible').innerText()).toContain('T3');
      expect(await page.locator('[data-reins-problem]:visible').getAttribute('data-reins-problem')).toContain('"dnoe"');
      expect(project.read('docs/ledger.md')).toBe(LEDGER);

      await page.getByText('待办').locator('visible=true').click({ button: 'right' });
      await page.getByRole('menuitem', { name: 'Mark as done' }).last().click();
      await holds('导出报表 | 已完成');
      expect(project.read('docs/ledger.md')).toBe(LEDGER.replace('待办', '已完成'));
      await waitFor('the badge', async () => (await badges())[1] === '已完成 good');
    },
  );

  test("in source mode, statuses complete in the ledger's words and dependencies by title", async () => {
    const { page, editorText, typeAtCursor } = await openNote({ source: true });
    await page.locator('.cm-line', { hasText: '日志模块' }).click();
    await page.keyboard.press('End');
    for (const typed of ['\n| T4 | 审计 | todo', ' | T1, 报表']) {
      await typeAtCursor(typed);
      await waitFor('one suggestion', async () => (await page.locator('.suggestion-item').count()) === 1);
      await page.keyboard.press('Enter');
    }
    expect(await editorText()).toContain('| T4 | 审计 | 待办 | T1, T2\n');
  });

  test("in a Live Preview cell, a completed status mends the row's problem", async () => {
    const { page, holds } = await openNote({});
    await page.getByText('dnoe').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText('done');
    await page.locator('.suggestion-item', { hasText: '已完成' }).waitFor();
    await page.keyboard.press('Enter');
    await holds('| T3 | 日志模块 | 已完成 |');
    expect(await page.locator('.reins-faulty').count()).toBe(0);
  });

  test("a word that is added to the vocabulary mends its row's problem at once", async () => {
    const { page, project } = await openNote({});
    const vocabulary = 'vocabulary: {statuses: {done: [dnoe]}}';
    project.write({ 'docs/reins.md': project.read('docs/reins.md').replace('branch:', `${vocabulary}\nbranch:`) });
    await page.locator('[data-reins-tone=good]', { hasText: 'dnoe' }).waitFor();
    expect(await page.locator('.reins-faulty').count()).toBe(0);
  });

  test('a ledger whose tab has not been shown since a restart is edited, and opens in that tab', async () => {
    const project = await makeProject({ ledger: LEDGER });
    const { page, command, notice } = await open(project);
    await page.evaluate(() => window.app.workspace.getLeaf().defer({ type: 'markdown', state: { path: 'ledger.md' } }));
    await command('archive');
    await notice('archived: 1');
    await command('open-ledger');
    await page.locator('[data-reins-task=T2]').waitFor();
    expect(await page.locator('[data-reins-task=T1]').count()).toBe(0);
    expect(await page.locator('.workspace-leaf').count()).toBe(1);
  });

  test('the Enter that picks a Chinese candidate adds no task, and the next adds one (29)', async () => {
    const { page, command, dialog, composeAndAccept, editorText } = await openNote({});
    await command('add-task');
    await composeAndAccept('shenji', '审计');
    await composeAndAccept('rizhi', '日志');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await dialog.waitFor({ state: 'detached' });
    expect((await editorText()).match(/^\| T[4-9].*/gm)).toEqual([expect.stringMatching(/T4 \| 审计日志 \| 待办/)]);
  });

  test('an open ledger with CRLF line ends keeps them (3)', async () => {
    const ledger = LEDGER.replaceAll('\n', '\r\n');
    const { page, project, command, holds } = await openNote({}, { ledger });
    await command('change-status');
    await page.getByText('T2 导出报表').click();
    await page.getByRole('dialog').getByText('Done').click();
    await holds('导出报表 | 已完成');
    expect(project.read('docs/ledger.md')).toBe(ledger.replace('待办', '已完成'));
  });

  test('the task at the cursor shows its context, and is dispatched alone', async () => {
    const files = { 'src/notes.js': 'export function writeNotes() {}\n' };
    const { page, project, command, dialog, press, sees, notice } = await openNote(
      { source: true },
      { ledger: ledgerOf(['T1'], ['T2']), files },
    );
    await page.getByText('notes for T2').click();
    await command('open-evidence');
    await sees('src/notes.js', dialog);
    await page.keyboard.press('Escape');
    await command('dispatch-task');
    await press('Trust and dispatch');
    await notice('1 landed');
    expect(project.landed()).toEqual(['T2']);
  });

  test('the graph is a Mermaid note, and finished rows are archived', async () => {
    const { project, command, sees, notice } = await openNote({});
    await command('show-graph');
    await sees('flowchart LR');
    expect(project.read('docs/task-graph.md')).toMatch(/```mermaid.*T1 用户认证.*n0 --> n1.*```/s);
    await command('archive');
    await notice('archived: 1');
    expect(project.read('docs/ledger.archive.md')).toContain('用户认证');
    expect(project.read('docs/ledger.md')).not.toContain('用户认证');
  });

  test('an unclear goal is asked about, and then becomes a row', async () => {
    const generator = ({ prompt }) =>
      finish(
        prompt.includes('The footer')
          ? { kind: 'trivial', title: 'Mend the footer' }
          : { kind: 'unclear', question: 'Which part?' },
      );
    const { page, command, press, dialog, sees, holds } = await openNote({}, { generator });
    await command('plan');
    await press('Trust and continue');
    await page.getByLabel('What do you want?').fill('Mend it');
    await press('Plan');
    await page.getByLabel('Which part?').fill('The footer');
    await press('Answer');
    await sees('Added T4', dialog);
    await holds('Mend the footer');
  });

  test('a scan proposes a row from a TODO, which waits until it is accepted', async () => {
    const files = { 'src/a.js': '// TODO: validate the coupon code before applying it\nexport const a = 1;\n' };
    const { project, command, press, dialog, sees } = await openNote({}, { files });
    await command('scan');
    await press('Trust and continue');
    await sees('coupon code', dialog);
    expect(await project.statusOf('T4')).toBe('deferred');
    await press('Accept');
    await sees(/^Accepted$/, dialog);
    expect(await project.statusOf('T4')).toBe('todo');
  });
});
