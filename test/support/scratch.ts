import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const made = [];
const endings = [];

/** Ends a server or a process when the test does, however it ends. */
export function afterTest(end) {
  endings.push(end);
}

export async function endWhatTestStarted() {
  for (const end of endings.splice(0).reverse()) await end();
}

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'reins-test-')));
  made.push(folder);
  return folder;
}

export function removeScratchFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Writes files by their paths from a folder; null deletes one. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (text === null) rmSync(file);
    else writeFileSync(file, text);
  }
}

export function readText(...parts) {
  return readFileSync(path.join(...parts), 'utf8');
}

/** An environment with an empty home, and none of this machine's keys or settings. */
export function scrubbedEnv(extra = {}) {
  const home = scratchFolder();
  return {
    PATH: process.env.PATH,
    HOME: home,
    REINS_HOME: path.join(home, 'reins'),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    ...extra,
  };
}
