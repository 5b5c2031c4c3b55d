import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import type { GateReport } from './gate-run';

const TREES_KEPT = 500;

export interface CachedReport {
  readonly report: GateReport;
  /** A digest of the changed lines that the report's coverage is of. */
  readonly measured?: string;
}

/** The last report of each gate, by the gate's name. */
export type CachedReports = Readonly<Record<string, CachedReport | undefined>>;

/** One file for each tree that the gates have run on. */
export class GateCache {
  private writes = 0;

  constructor(private readonly folder: string) {}

  async read(key: string): Promise<CachedReports> {
    const text = await unlessMissing(readFile(path.join(this.folder, `${key}.json`), 'utf8'));
    try {
      return JSON.parse(text ?? '{}') as CachedReports;
    } catch {
      // Torn by a power cut. The gates run again.
      return {};
    }
  }

  async add(key: string, reports: readonly CachedReport[]): Promise<void> {
    const { default: writeFileAtomic } = await import('write-file-atomic');
    const added = Object.fromEntries(reports.map((cached) => [cached.report.name, cached]));
    const text = JSON.stringify({ ...(await this.read(key)), ...added });
    await mkdir(this.folder, { recursive: true });
    await writeFileAtomic(path.join(this.folder, `${key}.json`), text, { fsync: false });
    if (this.writes++ % TREES_KEPT === 0) await this.dropOldest();
  }

  private async dropOldest(): Promise<void> {
    const files = (await readdir(this.folder)).map((name) => path.join(this.folder, name));
    if (files.length <= TREES_KEPT) return;
    const dated = await Promise.all(
      files.map(async (file) => ({ file, at: (await unlessMissing(stat(file)))?.mtimeMs ?? 0 })),
    );
    const oldest = dated.sort((a, b) => b.at - a.at).slice(TREES_KEPT);
    await Promise.all(oldest.map(({ file }) => rm(file, { force: true })));
  }
}
