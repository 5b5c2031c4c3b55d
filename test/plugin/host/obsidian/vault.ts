import { Events } from './events';

export class TFile {
  constructor(path) {
    this.path = path;
  }
}

export function normalizePath(path) {
  return path.replace(/[\\/]+/g, '/').replace(/^\/|\/$/g, '') || '/';
}

/** A real folder. `disk` reads and writes its files, by their paths from it. */
export class Vault extends Events {
  configDir = '.obsidian';
  files = new Map();
  writes = Promise.resolve();

  constructor(folder, disk) {
    super();
    this.disk = disk;
    this.adapter = { getBasePath: () => folder };
  }

  /** The file watcher saw this path. */
  noticeFile(path) {
    const isNew = !this.files.has(path);
    if (isNew) this.files.set(path, new TFile(path));
    this.trigger(isNew ? 'create' : 'modify', this.files.get(path));
  }

  getFileByPath(path) {
    return this.files.get(path) ?? null;
  }

  read(file) {
    return this.disk.read(file.path);
  }

  cachedRead(file) {
    return this.read(file);
  }

  process(file, edit) {
    const written = this.writes.then(async () => {
      const before = await this.read(file);
      const after = edit(before);
      if (after !== before) await this.disk.write(file.path, after);
      return after;
    });
    this.writes = written.catch(() => {});
    return written;
  }
}
