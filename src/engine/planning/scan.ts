import path from 'node:path';
import { ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase } from '../../i18n/phrase';
import type { Ledger } from '../../ledger/read';
import type { NewTask, Task } from '../../ledger/task';
import type { Gatekeeper } from '../../verify/gates/gatekeeper';
import { gateReasons } from '../../verify/gates/reasons';
import { withLock } from '../../workspace/lock';
import { errand } from '../errand';
import { readJson, writeWhole } from '../files';
import { openLedger } from '../ledger/file';
import { noteProblems } from '../notes/problems';
import type { Project } from '../project';
import { failingTests, lowCoverage, RED_BASE, todoComments, type Lead } from './scan-sources';

/** Scans stop adding while this many of their rows are open, so that an old project's TODOs do not bury the ledger. */
const MOST_OPEN_ROWS = 10;

export interface ScanResult {
  readonly added: readonly Task[];
  /** How many more were found, and wait for a later scan. */
  readonly left: number;
}

interface Scene {
  readonly gatekeeper: Gatekeeper;
  readonly commit: string;
  readonly signal: AbortSignal;
}

/** The id of the row that was proposed for each lead, by the lead's key. */
type Proposed = Record<string, string | undefined>;

/** Proposes rows from failing tests, TODOs, low coverage and stale notes. It runs the gates, and calls no model. */
export function scan(project: Project, { signal }: { signal: AbortSignal }): Promise<ScanResult> {
  return errand(project, signal, ({ workshop, commit }) => scanWith(project, { ...workshop, commit, signal }));
}

/** As `scan`, for a coordinator that has its gates open. */
export async function scanWith(project: Project, { gatekeeper, commit, signal }: Scene): Promise<ScanResult> {
  const { repository, settings } = project;
  const [run, todos, notes] = await Promise.all([
    gatekeeper.run(commit, { signal }),
    todoComments(repository, commit),
    staleNotes(project),
  ]);
  if (run.setupFailed) throw new ReinsError(joinPhrases(gateReasons(run).map(({ message }) => message)));
  const leads = [...failingTests(run, commit), ...lowCoverage(run, settings.coverageFloor), ...notes, ...todos];
  const memory = path.join(repository.stateDir, 'scan.json');

  return withLock(`${memory}.lock`, async () => {
    const proposed = (await readJson<Proposed>(memory)) ?? {};
    const file = openLedger(project);
    const ledger = await file.read();
    // A branch that is red again after it was mended has a new fault.
    if (run.passed || ledger.find(proposed[RED_BASE] ?? '')?.status === 'done') proposed[RED_BASE] = undefined;
    const fresh = unproposed(leads, proposed, ledger);
    const room = MOST_OPEN_ROWS - Object.values(proposed).filter((id) => isOpen(ledger, id)).length;
    const chosen = fresh.filter(({ key }, index) => index < room || key === RED_BASE);

    const status = settings.scan === 'dispatch' ? 'todo' : 'deferred';
    const added = chosen.length > 0 ? await file.add(chosen.map((lead) => toRow(lead, status, ledger))) : [];
    for (const [index, { key }] of chosen.entries()) proposed[key] = added[index]?.id;
    await writeWhole(memory, JSON.stringify(proposed));
    return { added, left: fresh.length - chosen.length };
  });
}

/** Agents may not rewrite notes, so these rows are a person's. */
async function staleNotes(project: Project): Promise<Lead[]> {
  const stale = (await noteProblems(project)).filter(({ kind }) => kind === 'stale-note');
  return stale.map(({ path: note, message }) => ({
    key: `note:${note}`,
    title: phrase(`Check the note ${note}`, `检查笔记 ${note}`),
    description: message,
    owner: 'person',
  }));
}

/** The memory knows the rows that were deleted or reworded; the ledger, those that another clone proposed. */
function unproposed(leads: readonly Lead[], proposed: Proposed, { tasks, archived, language }: Ledger): Lead[] {
  const titles = new Set([...tasks, ...archived].map(({ title }) => firstLine(title)));
  return leads.filter(({ key, title }) => {
    const isNew = proposed[key] === undefined && !titles.has(firstLine(title[language]));
    titles.add(firstLine(title[language]));
    return isNew;
  });
}

function firstLine(title: string): string {
  return title.replace(/\n[^]*/, '').toLowerCase();
}

function isOpen(ledger: Ledger, id: string | undefined): boolean {
  const status = id === undefined ? undefined : ledger.find(id)?.status;
  return status !== undefined && status !== 'done' && status !== 'cancelled';
}

function toRow({ title, description, owner }: Lead, status: NewTask['status'], { language }: Ledger): NewTask {
  return { title: title[language], description: description?.[language], owner, status };
}
