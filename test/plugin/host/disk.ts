import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** A vault's folder, as the test host reads, writes and watches it. */
export function openDisk(folder) {
  const stamps = new Map();
  /** The notes that are new or changed since the last call. */
  const changed = () =>
    readdirSync(folder, { recursive: true }).filter((name) => {
      if (!name.endsWith('.md') || name.startsWith('.')) return false;
      const before = stamps.get(name);
      stamps.set(name, statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs);
      return stamps.get(name) !== before;
    });
  return {
    files: changed(),
    read: (name) => readFile(path.join(folder, name), 'utf8'),
    write: (name, text) => writeFileAtomic(path.join(folder, name), text),
    watch(onChange) {
      const timer = setInterval(() => changed().forEach(onChange), 100);
      return () => clearInterval(timer);
    },
  };
}
