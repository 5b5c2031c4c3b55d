import path from 'node:path';
import { afterTest } from '../support/scratch';
import { startHost } from './host/chromium';

/** One Chromium for a test file. Gives the function that opens a project's vault, `docs/` unless told, in a window. */
export function useChromium() {
  let host;
  beforeAll(async () => (host = await startHost()));
  afterAll(() => host?.close());

  return async ({ root, env }, options = {}) => {
    afterTest(host.closeWindows);
    return drive(await host.open({ folder: path.join(root, 'docs'), env, ...options }));
  };
}

/** What a person does in a window. */
export function drive(page) {
  const dialog = page.getByRole('dialog');
  return {
    page,
    dialog,
    command: (id) => page.evaluate((id) => window.app.runCommand(id), id),
    clickRibbon: () => page.locator('.side-dock-ribbon-action').click(),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).click(),
    card: (id) => page.locator(`.reins-card[data-task="${id}"]`),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    notice: (text) => page.locator('.notice', { hasText: text }).first().waitFor(),
    /** `state` is `{ source: true }` for source mode, `{ mode: 'preview' }` for Reading view, and else Live Preview. */
    async openLedger(state = {}) {
      await page.evaluate((state) => window.app.workspace.openLinkText('ledger.md', '', true, { state }), state);
      await page.locator('[data-reins-tone]:visible').first().waitFor();
    },
    editorText: () => page.evaluate(() => window.app.workspace.getLeavesOfType('markdown')[0].view.editor.getValue()),
    /** Through the editor, since on a busy machine CodeMirror itself reorders keys that come faster than a person's. */
    typeAtCursor: (text) =>
      page.evaluate((text) => {
        const { cm } = window.app.workspace.getLeavesOfType('markdown')[0].view.editor;
        cm.dispatch(cm.state.replaceSelection(text));
      }, text),
    /** Presses Enter to accept a candidate of an input method, as Chromium reports it. */
    async composeAndAccept(spelling, text) {
      const session = await page.context().newCDPSession(page);
      await session.send('Input.imeSetComposition', {
        text: spelling,
        selectionStart: spelling.length,
        selectionEnd: spelling.length,
      });
      await session.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Enter',
        code: 'Enter',
        windowsVirtualKeyCode: 229,
      });
      await session.send('Input.insertText', { text });
    },
  };
}

/** An agent that waits at its first request until it is let go. */
export function pause() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  afterTest(release);
  return { released, release };
}
