import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import which from 'which';
import { bridgeEngine } from './bridge';
import { openDisk } from './disk';

const HOST = path.resolve('test/plugin/host');
/** No request leaves the browser: the host answers for this address itself. */
const ORIGIN = 'http://localhost';

/** Starts Chromium. `open` gives a window with the plugin enabled in a vault. */
export async function startHost() {
  const [script, browser] = await Promise.all([
    bundlePage(),
    chromium.launch({ executablePath: which.sync('chromium') }),
  ]);
  const windows = [];
  const closeWindows = () => Promise.all(windows.splice(0).map(({ close }) => close()));
  return {
    async open(options) {
      windows.push(await openWindow(browser, script, options));
      return windows.at(-1).page;
    },
    closeWindows,
    close: () => closeWindows().finally(() => browser.close()),
  };
}

async function openWindow(
  browser,
  script,
  { folder, env, language = 'en', storage, secrets, viewport = { width: 1200, height: 900 }, scale = 1 },
) {
  const page = await browser.newPage({ viewport, deviceScaleFactor: scale });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(30_000);
  await page.route('**', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<!doctype html><meta charset="utf-8">' }),
  );
  const stopEngine = await bridgeEngine(page);
  const disk = openDisk(folder);
  await page.exposeFunction('readNote', disk.read);
  await page.exposeFunction('writeNote', disk.write);

  await page.goto(ORIGIN);
  for (const file of [path.join(HOST, 'theme.css'), 'styles.css'])
    await page.addStyleTag({ content: readFileSync(file, 'utf8') });
  await page.addScriptTag({ content: script });
  await page.evaluate((options) => window.boot(options), {
    folder,
    env,
    language,
    storage,
    secrets,
    files: disk.files,
  });
  const stopWatching = disk.watch((name) =>
    page.evaluate((name) => window.app.vault.noticeFile(name), name).catch(() => {}),
  );

  const close = async () => {
    await stopEngine();
    stopWatching();
    await page.close();
    if (errors.length > 0) throw errors[0];
  };
  return { page, close };
}

async function bundlePage() {
  const remoteEngine = {
    name: 'remote-engine',
    setup: ({ onResolve }) =>
      onResolve({ filter: /\/port\/engine$/ }, () => ({ path: path.join(HOST, 'remote-engine.ts') })),
  };
  const { outputFiles } = await build({
    entryPoints: [path.join(HOST, 'page.ts')],
    bundle: true,
    write: false,
    alias: { obsidian: path.join(HOST, 'obsidian/index.ts'), 'node:timers': path.join(HOST, 'timers.ts') },
    plugins: [remoteEngine],
  });
  return outputFiles[0].text;
}
