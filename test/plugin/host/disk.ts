import { readdirSync, watch } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const isNote = (name) => name.endsWith('.md') && !name.startsWith('.');
/** The app, too, learns of a change a little after it was made. */
const WATCH_DELAY_MS = 50;

/** A vault's folder, as the test host reads, writes and watches it. Only the folders that it has at first are watched. */
export function openDisk(folder) {
  const files = readdirSync(folder, { recursive: true }).filter(isNote);
  return {
    files,
    read: (name) => readFile(path.join(folder, name), 'utf8'),
    write: (name, text) => writeFileAtomic(path.join(folder, name), text),
    watch(onChange) {
      const watchers = [...new Set(['.', ...files.map((name) => path.dirname(name))])].map((parent) =>
        watch(
          path.join(folder, parent),
          (_event, name) => isNote(name) && setTimeout(onChange, WATCH_DELAY_MS, path.join(parent, name)),
        ),
      );
      return () => watchers.forEach((watcher) => watcher.close());
    },
  };
}
