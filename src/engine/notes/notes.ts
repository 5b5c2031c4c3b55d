import path from 'node:path';
import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { ReportedDecision, ReportedPitfall } from '../../journal/records';
import { indexEdit, recordDecision } from '../../memory/adr';
import { catalogOf, readableText, type Catalog, type Note } from '../../memory/catalog';
import { CONVENTIONS_NOTE, FOLDERS } from '../../memory/folders';
import { listNotes, pathInRepository, type NoteListing } from '../../memory/listing';
import { linksEdit } from '../../memory/modules';
import { isInAdrFolder, type NoteKind } from '../../memory/note';
import { recordPitfall } from '../../memory/pitfalls';
import { readSnapshot, type NoteSnapshot } from '../../memory/snapshot';
import { best, queryOf } from '../../memory/terms';
import { withProperties, type NoteEdit, type NoteRef, type Origin, type Recording } from '../../memory/writing';
import { maskSecrets } from '../../syntax/secrets';
import { git, gitFields } from '../../workspace/git';
import { withLock } from '../../workspace/lock';
import { readJson, writeWhole } from '../files';
import { archiveFileOf } from '../ledger/store';
import { SETTINGS_NOTE, type Project } from '../project';
import { editNote } from './file';
import { noticesOf, problemsOf, type NoteNotice, type NoteProblem } from './problems';
import { reportedFiles } from './reported-files';

export { editNote };

export type { NoteProblem };

export interface FoundNote extends NoteRef {
  readonly kind: NoteKind;
  readonly excerpt: string;
}

const FOUND_NOTES = 10;
const EXCERPT_CHARS = 600;

/** The vault's notes as they are now, without the ledger, `reins.md` and what git ignores. */
export async function notesOf(project: Project): Promise<NoteSnapshot> {
  return readSnapshot(await listingOf(project));
}

/** Writes ADRs: proposed without a commit, accepted with one. Safe to repeat. */
export function recordDecisions(
  project: Project,
  decisions: readonly ReportedDecision[],
  origin: Origin,
): Promise<NoteRef[]> {
  return record(project, origin, decisions, recordDecision, indexEdit);
}

/** Writes pitfall notes; one that is already on file joins its note. Safe to repeat. */
export async function recordPitfalls(
  project: Project,
  pitfalls: readonly ReportedPitfall[],
  origin: Origin,
): Promise<NoteRef[]> {
  const located = pitfalls.map(async (pitfall) => ({
    ...pitfall,
    files: await reportedFiles(project.repository, pitfall.files, origin.commit),
  }));
  return record(project, origin, await Promise.all(located), recordPitfall);
}

/** ADRs that share a number, then the notes whose files have changed on the branch since they were written. */
export async function noteProblems(project: Project): Promise<NoteProblem[]> {
  const [snapshot, tip] = await Promise.all([notesOf(project), branchTip(project)]);
  return problemsOf(project.repository, snapshot, tip);
}

/** What the review says of those problems. It is worked out again only when a note or the branch has changed. */
export async function noteNotices(project: Project): Promise<NoteNotice[]> {
  const { repository } = project;
  const file = path.join(repository.stateDir, 'index', 'notices.json');
  const [listing, tip, kept] = await Promise.all([
    listingOf(project),
    branchTip(project),
    readJson<{ key: string; notices: NoteNotice[] }>(file).catch(() => undefined),
  ]);
  const key = `${listing.version} ${tip}`;
  if (kept?.key === key) return kept.notices;
  const notices = noticesOf(await problemsOf(repository, await readSnapshot(listing), tip));
  // A full or read-only disk makes the next review slower, and must not fail this one.
  await writeWhole(file, JSON.stringify({ key, notices }), { fsync: false }).catch(() => undefined);
  return notices;
}

/** A person's word that a note still holds for its files as they are now. Takes its path or name, and gives its path. */
export async function confirmNote(project: Project, name: string): Promise<string> {
  const [catalog, commit] = await Promise.all([currentCatalog(project), branchTip(project)]);
  const found = catalog.resolve(name.replaceAll('\\', '/').replace(/\.md$/, ''));
  if (!found) {
    throw new InputError(
      phrase(`There is no note called ${name}.`, `没有名为 ${name} 的笔记。`),
      phrase('"reins notes" lists the stale ones.', '"reins notes" 会列出过时的笔记。'),
    );
  }
  await editNote(project, found, (text = '') => withProperties(text, { commit }));
  return found;
}

/** The notes that best match some words, best first. Superseded ADRs are left out. */
export async function searchNotes(project: Project, query: string): Promise<FoundNote[]> {
  const catalog = await currentCatalog(project);
  const scores = catalog.scores(queryOf([[query, 1]]));
  const current = scores.map((score, at) => score && (catalog.isRetired(catalog.notes[at] as Note) ? 0 : score));
  return best(current, FOUND_NOTES).map((at) => {
    const { path, text, facts } = catalog.notes[at] as Note;
    const excerpt = maskSecrets(readableText(text)).slice(0, EXCERPT_CHARS);
    return { path, title: maskSecrets(facts.title), kind: facts.kind, excerpt };
  });
}

export async function currentCatalog(project: Project): Promise<Catalog> {
  return catalogOf(await notesOf(project), project.repository.stateDir);
}

/** The commit that tasks start from; undefined before the branch has one. */
export function branchTip({ repository, settings }: Project): Promise<string | undefined> {
  const branch = settings.branch ? `refs/heads/${settings.branch}` : 'HEAD';
  return git(repository, ['rev-parse', '--verify', '--quiet', `${branch}^{commit}`], { allowFailure: true });
}

/** One at a time and under a lock, so that each sees the numbers and notes that the last one took. */
async function record<Reported>(
  project: Project,
  origin: Origin,
  reports: readonly Reported[],
  plan: (snapshot: NoteSnapshot, catalog: Catalog, report: Reported, origin: Origin) => Recording,
  listing?: typeof indexEdit,
): Promise<NoteRef[]> {
  if (reports.length === 0) return [];
  const { stateDir } = project.repository;
  const read = async (): Promise<[NoteSnapshot, Catalog]> => {
    const snapshot = await notesOf(project);
    return [snapshot, await catalogOf(snapshot, stateDir)];
  };
  const apply = async (edits: readonly NoteEdit[]): Promise<void> => {
    for (const { path, edit } of edits) await editNote(project, path, edit);
  };

  return withLock(path.join(stateDir, 'notes.lock'), async () => {
    const written = new Map<string, NoteRef>();
    for (const report of reports) {
      const { note, edits } = plan(...(await read()), report, origin);
      await apply(edits);
      written.set(note.path, note);
    }
    const [snapshot, catalog] = await read();
    if (listing) await apply([listing(snapshot, catalog, origin.language)]);
    if (origin.module) await apply([linksEdit(catalog, origin.module, origin.language)]);
    return [...written.values()];
  });
}

async function listingOf(project: Project): Promise<NoteListing> {
  const { docs, repository, ledgerFile } = project;
  const ledger = [ledgerFile, archiveFileOf(ledgerFile)].map((file) =>
    path.relative(docs, file).replaceAll(path.sep, '/'),
  );
  return listNotes(docs, repository.root, [SETTINGS_NOTE, ...ledger, ...(await ignoredNotes(project))]);
}

/** Memory that its owner keeps out of git, or a whole vault that they do, is memory still. */
async function ignoredNotes({ docs, repository }: Project): Promise<string[]> {
  const folder = pathInRepository(docs, repository.root);
  if (folder === undefined) return [];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listed = await gitFields(repository, [...args, '--', folder || '.']);
  const ignored = listed.map((file) => path.posix.relative(`/${folder}`, `/${file}`));
  const isMemory = (name: string): boolean =>
    name === CONVENTIONS_NOTE || Object.hasOwn(FOLDERS, name.split('/')[0] ?? '') || isInAdrFolder(`${name}/`);
  return ignored.includes(SETTINGS_NOTE) ? [] : ignored.filter((name) => !isMemory(name));
}
