// A stand-in for Obsidian's renderer process: Node, with a DOM's globals (AbortController among them).
// It loads the built main.js, and is driven over IPC by built-plugin.ts.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { runInThisContext } from 'node:vm';
import { JSDOM } from 'jsdom';
import { openDisk } from './disk';
import { stopwatch, watchBlocks } from './stopwatch';

const { window } = new JSDOM('<!doctype html>', { pretendToBeVisual: true });
const GLOBALS =
  'window document navigator Window HTMLElement AbortController AbortSignal MutationObserver getComputedStyle';
for (const name of GLOBALS.split(' ')) Object.defineProperty(globalThis, name, { value: window[name] });
// jsdom lays nothing out, and CodeMirror asks.
window.Range.prototype.getClientRects = () => [];

const [obsidian, { App }] = await Promise.all([import('./obsidian'), import('./app')]);
const [folder, language] = process.argv.slice(2);
const disk = openDisk(folder);
const app = new App({ folder, language, disk, files: disk.files });
disk.watch((name) => app.vault.noticeFile(name));
const requireHere = createRequire(path.resolve('main.js'));
// The app has these loaded before any plugin.
const provided = {
  obsidian,
  '@codemirror/state': await import('@codemirror/state'),
  '@codemirror/view': await import('@codemirror/view'),
};

// And it has drawn a ribbon before, so jsdom's own first use is not counted as the plugin's.
const core = new obsidian.Plugin(app);
core.addRibbonIcon('search', 'Search', () => {});
core.unload();

const timerOfHiddenWindow = (callback, ms = 0) => window.setTimeout(callback, Math.max(ms, 60_000));

let longestBlock;
const editor = () => app.workspace.getLeavesOfType('markdown')[0].view.editor;

const steps = {
  /** As the app does it. Gives the time that it took. */
  async load() {
    const source = readFileSync('main.js', 'utf8');
    const lap = stopwatch();
    const module = { exports: {} };
    runInThisContext(`(function (require, module, exports, setTimeout) {${source}\n})`)(
      (name) => provided[name] ?? requireHere(name),
      module,
      module.exports,
      timerOfHiddenWindow,
    );
    await app.enable(module.exports.default);
    return lap();
  },
  async timeReview() {
    await app.workspace.getLeavesOfType('reins-review')[0]?.detach();
    const lap = stopwatch();
    app.runCommand('open-review');
    while (!document.querySelector('.reins-figures')) await new Promise((resolve) => setTimeout(resolve, 2));
    return lap();
  },
  watchBlocks: () => void (longestBlock = watchBlocks()),
  longestBlock: () => longestBlock(),
  openLedger: () => app.workspace.openLinkText('ledger.md', '', true, { state: { source: true } }),
  /** Into the title of the first task. */
  type: (text) => editor().replaceRange(text, { line: 2, ch: editor().getLine(2).indexOf('notes') }),
  unload: () => app.plugin.unload(),
  command: (id) => app.runCommand(id),
  click: (selector) => document.querySelector(selector).click(),
  text: (selector) => document.querySelector(selector)?.textContent,
};

process.on('message', async ([name, argument]) => process.send({ value: await steps[name](argument) }));
process.on('disconnect', () => process.exit());
process.send({});
