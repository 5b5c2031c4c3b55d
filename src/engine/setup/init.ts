import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Language } from '../../i18n/phrase';
import { missingColumns } from '../../ledger/editing/add-columns';
import type { NewColumn } from '../../ledger/vocabulary/headers';
import { readDeviceSettings } from '../../settings/device';
import { detectGates, type Detected } from '../../verify/gates/detect/detect';
import { exists } from '../../workspace/exists';
import { git } from '../../workspace/git';
import { findRepository, type Repository } from '../../workspace/repository';
import { treeAt } from '../../workspace/tree';
import { workingTree } from '../../workspace/working-tree';
import type { Host } from '../host';
import { openLedger, openLedgerFile, type LedgerFile } from '../ledger/file';
import { createLedger, findLedgers } from '../ledger/search';
import { docsCandidates, openProject, openProjectIfSetUp, SETTINGS_NOTE } from '../project';
import { settingsNote } from './settings-note';

const NEW_LEDGER: Record<Language, string> = { en: 'tasks.md', zh: '项目台账.md' };

/** What setting up would do. It is plain JSON, and its paths are absolute. */
export interface SetupProposal extends Detected {
  readonly root: string;
  readonly settingsFile: string;
  /** The user's `reins.md` is there already. It stays as it is, whatever was detected. */
  readonly keepsSettings: boolean;
  readonly ledgerFile: string;
  /** Unset where the ledger is yet to be made. */
  readonly tasks?: number;
  /** Other notes that hold a task table. To use one, propose again with it. */
  readonly otherLedgers: readonly string[];
  readonly missingColumns: readonly NewColumn[];
  /** The ledger's. */
  readonly language: Language;
  /** The manifests that the gates come from are not committed, so a clean checkout lacks them. */
  readonly uncommitted: boolean;
}

export interface SetupWishes {
  /** For a new ledger. */
  readonly language?: Language;
  /** From the host's folder. It is made if it is not there. */
  readonly ledger?: string;
}

/** Finds the ledger and the gates. It writes no file of the user's, and runs none of the project's commands. */
export async function proposeSetup(host: Host, { language = 'en', ledger }: SetupWishes = {}): Promise<SetupProposal> {
  const repository = await findRepository(host.cwd, (await readDeviceSettings(host.env)).env);
  const project = await openProjectIfSetUp(host);
  const docs = project?.docs ?? docsCandidates(host, repository)[0];
  const named = project?.ledgerFile ?? (ledger && path.resolve(host.cwd, ledger));
  const [ledgerFile = await freeName(docs, language), ...otherLedgers] = named
    ? [named]
    : await ledgersNear(docs, repository);
  return {
    root: repository.root,
    settingsFile: path.join(docs, SETTINGS_NOTE),
    keepsSettings: project !== undefined,
    ledgerFile,
    otherLedgers,
    ...(await describeLedger(project ? openLedger(project) : openLedgerFile(ledgerFile, host), language)),
    ...(await detect(repository)),
  };
}

/** Makes what is missing, and adds the columns that the user agreed to. No file is overwritten. */
export async function applySetup(
  host: Host,
  proposal: SetupProposal,
  columns: readonly NewColumn[] = [],
): Promise<void> {
  const { settingsFile, ledgerFile, language, setup, gates } = proposal;
  if (proposal.tasks === undefined) await createLedger(ledgerFile, language);
  if (!proposal.keepsSettings) {
    const docs = path.dirname(settingsFile);
    const ledger = path.relative(docs, ledgerFile).replaceAll(path.sep, '/');
    await mkdir(docs, { recursive: true });
    await writeFile(settingsFile, settingsNote({ ledger, setup, gates }, language), { flag: 'wx' });
  }
  if (columns.length > 0) await openLedger(await openProject(host)).addColumns(columns);
}

/** Those in the vault; failing that, those anywhere in the repository. */
async function ledgersNear(docs: string, { root }: Repository): Promise<string[]> {
  const inVault = await findLedgers(docs);
  return (inVault.length > 0 ? inVault : await findLedgers(root)).map(({ file }) => file);
}

/** The usual name may be taken by a note that is no ledger. */
async function freeName(docs: string, language: Language): Promise<string> {
  const usual = path.join(docs, NEW_LEDGER[language]);
  return (await exists(usual)) ? path.join(docs, `reins-${NEW_LEDGER[language]}`) : usual;
}

async function describeLedger(
  file: LedgerFile,
  language: Language,
): Promise<Pick<SetupProposal, 'tasks' | 'missingColumns' | 'language'>> {
  if (!(await exists(file.file))) return { missingColumns: [], language };
  const ledger = await file.read();
  return { tasks: ledger.tasks.length, missingColumns: missingColumns(ledger), language: ledger.language };
}

/** From what is committed, since that is what the gates will see; for a project that is just begun, from its files. */
async function detect(repository: Repository): Promise<Detected & { uncommitted: boolean }> {
  const head = await git(repository, ['rev-parse', '--verify', '--quiet', 'HEAD'], { allowFailure: true });
  const committed = head ? await detectGates(treeAt(repository, head), repository.env) : { gates: {} };
  if (Object.keys(committed.gates).length > 0) return { ...committed, uncommitted: false };
  const present = await detectGates(await workingTree(repository), repository.env);
  return Object.keys(present.gates).length > 0
    ? { ...present, uncommitted: true }
    : { ...committed, uncommitted: false };
}
