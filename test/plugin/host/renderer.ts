// A stand-in for Obsidian's renderer process: Node, with a DOM's globals (AbortController and timers among them).
// It loads the built main.js, and is driven over IPC by built-plugin.ts.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { runInThisContext } from 'node:vm';
import { JSDOM } from 'jsdom';
import { openDisk } from './disk';

const { window } = new JSDOM('<!doctype html>', { pretendToBeVisual: true });
const { document, navigator, HTMLElement, AbortController, AbortSignal } = window;
Object.assign(globalThis, { window, document, navigator, HTMLElement, AbortController, AbortSignal });

const [obsidian, { App }] = await Promise.all([import('./obsidian'), import('./app')]);
const [folder, language] = process.argv.slice(2);
const disk = openDisk(folder);
const app = new App({ folder, language, disk, files: disk.files });
const requireHere = createRequire(path.resolve('main.js'));
// The app has these loaded before any plugin.
const provided = {
  obsidian,
  '@codemirror/state': requireHere('@codemirror/state'),
  '@codemirror/view': requireHere('@codemirror/view'),
};

const steps = {
  /** As the app does it. Gives the milliseconds that it took. */
  async load() {
    const source = readFileSync('main.js', 'utf8');
    const start = performance.now();
    const module = { exports: {} };
    runInThisContext(`(function (require, module, exports) {${source}\n})`)(
      (name) => provided[name] ?? requireHere(name),
      module,
      module.exports,
    );
    await app.enable(module.exports.default);
    return performance.now() - start;
  },
  unload: () => app.plugin.unload(),
  command: (id) => app.runCommand(id),
  click: (selector) => document.querySelector(selector).click(),
  text: (selector) => document.querySelector(selector)?.textContent,
};

process.on('message', async ([name, argument]) => process.send({ value: await steps[name](argument) }));
process.on('disconnect', () => process.exit());
process.send({});
