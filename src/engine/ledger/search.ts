import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../i18n/errors';
import { phrase, type Language, type Phrase } from '../../i18n/phrase';
import { NEW_HEADERS } from '../../ledger/vocabulary/headers';
import { FOLDERS } from '../../memory/folders';
import { readNote } from './disk';
import { readLedgerPaced } from './read';

export interface FoundLedger {
  /** Absolute. */
  readonly file: string;
  readonly tasks: number;
  readonly language: Language;
}

const DEEPEST = 5;
const FOREIGN_FOLDERS = /^\.|^(?:node_modules|vendor|target|dist|build|venv|fixtures|testdata|tests?)$/;
const LEDGER_NAME = /ledger|tasks?|todo|backlog|台[账帳賬]|任[务務]|待[办辦]/i;
/** What Syncthing, iCloud, Dropbox, Nextcloud, Obsidian Sync and Google Drive add to the name of a conflicting copy. */
const COPY_SUFFIX = /(?:\.sync-conflict-.*| \d+| ?\(\d+\)| ?\(.*(?:conflict|冲突|衝突).*\)|[ _-]conflict.*)$/i;

/** The notes under a folder that hold a task table, the likeliest ledger first. */
export async function findLedgers(folder: string): Promise<FoundLedger[]> {
  const files = await markdownFilesIn(folder);
  const all = new Set(files);
  const found: (FoundLedger & { score: number })[] = [];
  for (const file of files) {
    const isReinsOwn = [FOLDERS.reviews, FOLDERS.runs, FOLDERS.skills, FOLDERS.adr, FOLDERS.requirements].some((name) =>
      path.relative(folder, path.dirname(file)).split(path.sep).includes(name),
    );
    if (isReinsOwn || file.endsWith('.archive.md') || all.has(originalOf(file) ?? '')) continue;
    const ledger = await ledgerIn(file);
    if (ledger) found.push(ledger);
  }
  return found.sort((a, b) => b.score - a.score || b.tasks - a.tasks).map(({ score, ...ledger }) => ledger);
}

/** Makes an empty ledger. It never overwrites a file. */
export async function createLedger(file: string, language: Language): Promise<void> {
  const index = language === 'zh' ? 1 : 0;
  const columns = ['description', 'acceptance', 'dependsOn', 'status', 'owner', 'updated'] as const;
  const [heading, ...names] = language === 'zh' ? ['项目台账', '任务ID', '任务'] : ['Tasks', 'ID', 'Task'];
  const headers = [...names, ...columns.map((column) => NEW_HEADERS[column][index])];
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, `# ${heading}\n\n| ${headers.join(' | ')} |\n|${' --- |'.repeat(headers.length)}\n`, {
    flag: 'wx',
  });
}

export async function findSyncCopies(ledgerFile: string): Promise<string[]> {
  const folder = path.dirname(ledgerFile);
  const files = (await readdir(folder)).map((name) => path.join(folder, name));
  return files.filter((file) => originalOf(file) === ledgerFile).sort();
}

export function syncCopyWarning(copy: string): Phrase {
  const name = path.basename(copy);
  return phrase(
    `${name} looks like a sync's copy of the ledger. Reins does not read it: merge what you need, then delete it.`,
    `${name} 像是同步产生的台账副本。Reins 不会读取它：请合并需要的内容后删除。`,
  );
}

/** Absolute paths, the shallowest first. Hidden folders, dependencies and build output are left out. */
export async function markdownFilesIn(folder: string, depth = DEEPEST): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => !entry.isDirectory() && /\.(?:md|markdown)$/i.test(entry.name));
  const folders = entries.filter((entry) => depth > 0 && entry.isDirectory() && !FOREIGN_FOLDERS.test(entry.name));
  const deeper = await Promise.all(folders.map(({ name }) => markdownFilesIn(path.join(folder, name), depth - 1)));
  return [...files.map(({ name }) => path.resolve(folder, name)), ...deeper.flat()];
}

/** The file that this would be a sync's copy of. */
function originalOf(file: string): string | undefined {
  const { dir, name, ext } = path.parse(file);
  return COPY_SUFFIX.test(name) ? path.join(dir, name.replace(COPY_SUFFIX, '') + ext) : undefined;
}

async function ledgerIn(file: string): Promise<(FoundLedger & { score: number }) | undefined> {
  try {
    const text = (await readNote(file))?.text ?? '';
    if (!/[|｜]/.test(text)) return undefined;
    const { tasks, tables, language } = await readLedgerPaced(text);
    const has = (column: 'id' | 'dependsOn' | 'owner'): boolean =>
      tables.some(({ columns }) => columns[column] !== undefined);
    const isNamedSo = LEDGER_NAME.test(path.basename(file));
    const isUnderstood = tasks.filter(({ status }) => status !== 'unknown').length >= tasks.length / 2;
    // A table of features in a README has titles and statuses too.
    if (!isUnderstood || !(isNamedSo || has('id') || has('dependsOn') || has('owner'))) return undefined;
    const score = [isNamedSo, isNamedSo, has('id'), has('dependsOn'), has('owner')].filter(Boolean).length;
    return { file, tasks: tasks.length, language, score };
  } catch (error) {
    if (error instanceof InputError || (error as NodeJS.ErrnoException).code === 'EACCES') return undefined;
    throw error;
  }
}
