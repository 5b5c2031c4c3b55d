import path from 'node:path';
import { changedSinceNoted } from '../context/staleness';
import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { ReportedDecision, ReportedPitfall } from '../journal/records';
import { indexEdit, numberClashes, recordDecision } from '../memory/adr';
import { catalogOf, readableText, type Catalog, type Note } from '../memory/catalog';
import { CONVENTIONS_NOTE, FOLDERS } from '../memory/folders';
import { linksEdit } from '../memory/modules';
import { isInAdrFolder, type NoteKind } from '../memory/note';
import { recordPitfall } from '../memory/pitfalls';
import { pathInRepository, readSnapshot, type NoteSnapshot } from '../memory/snapshot';
import { best, queryOf } from '../memory/terms';
import { withProperties, type NoteEdit, type NoteRef, type Origin, type Recording } from '../memory/writing';
import { git, gitFields } from '../workspace/git';
import { withLock } from '../workspace/lock';
import { archiveFileOf } from './ledger-store';
import { editNote } from './note-file';
import { SETTINGS_NOTE, type Project } from './project';

export { editNote };

export interface NoteProblem {
  readonly kind: 'stale-note' | 'adr-clash';
  /** From the docs folder. */
  readonly path: string;
  readonly message: Phrase;
  /** For a stale note, those of its files that have changed. */
  readonly files: readonly string[];
}

export interface FoundNote extends NoteRef {
  readonly kind: NoteKind;
  readonly excerpt: string;
}

const FOUND_NOTES = 10;
const EXCERPT_CHARS = 600;
const FILES_NAMED = 3;
const NOTICES = 5;

/** The vault's notes as they are now, without the ledger, `reins.md` and what git ignores. */
export async function notesOf(project: Project): Promise<NoteSnapshot> {
  const { docs, repository, ledgerFile } = project;
  const ledger = [ledgerFile, archiveFileOf(ledgerFile)].map((file) =>
    path.relative(docs, file).replaceAll(path.sep, '/'),
  );
  return readSnapshot(docs, repository.root, {
    leaveOut: [SETTINGS_NOTE, ...ledger, ...(await ignoredNotes(project))],
  });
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
export function recordPitfalls(
  project: Project,
  pitfalls: readonly ReportedPitfall[],
  origin: Origin,
): Promise<NoteRef[]> {
  return record(project, origin, pitfalls, recordPitfall);
}

/** ADRs that share a number, then the notes whose files have changed on the branch since they were written. */
export async function noteProblems(project: Project): Promise<NoteProblem[]> {
  const catalog = await currentCatalog(project);
  const clashes = numberClashes(catalog).map((paths): NoteProblem => {
    const message = phrase(
      `These ADRs have the same number: ${paths.join(', ')}. Renumber all but one.`,
      `这些 ADR 的编号相同：${paths.join('、')}。请只保留一个，其余重新编号。`,
    );
    return { kind: 'adr-clash', path: paths[0] ?? '', message, files: [] };
  });

  const dated = catalog.notes.filter((note) => note.facts.commit && !catalog.isRetired(note));
  const tip = dated.length > 0 && (await branchTip(project));
  const changed = tip
    ? await changedSinceNoted(
        project.repository,
        tip,
        dated.map(({ facts }) => facts),
      )
    : [];
  const stale = changed.flatMap((files, at): NoteProblem[] => {
    const { path } = dated[at] as Note;
    const named = files.slice(0, FILES_NAMED).join(', ') + (files.length > FILES_NAMED ? '…' : '');
    const message = phrase(`${path} may be stale: ${named} changed.`, `${path} 可能已过时：${named} 已改动。`);
    return files.length > 0 ? [{ kind: 'stale-note', path, message, files }] : [];
  });
  return [...clashes, ...stale];
}

/** What the review says of those problems: the first few, and how many more there are. */
export async function noteNotices(project: Project): Promise<Pick<NoteProblem, 'kind' | 'message'>[]> {
  const problems = await noteProblems(project);
  if (problems.length <= NOTICES) return problems;
  const more = problems.length - NOTICES;
  const message = phrase(`"reins notes" lists ${more} more.`, `另有 ${more} 篇，可用 "reins notes" 查看。`);
  return [...problems.slice(0, NOTICES), { kind: 'stale-note', message }];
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
    return { path, title: facts.title, kind: facts.kind, excerpt: readableText(text).slice(0, EXCERPT_CHARS) };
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

/** Memory that its owner keeps out of git, or a whole vault that they do, is memory still. */
async function ignoredNotes({ docs, repository }: Project): Promise<string[]> {
  const folder = pathInRepository(docs, repository.root);
  if (folder === undefined) return [];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listed = await gitFields(repository, [...args, '--', folder || '.']);
  const ignored = listed.map((file) => path.posix.relative(`/${folder}`, `/${file}`));
  const isMemory = (name: string): boolean =>
    name === CONVENTIONS_NOTE || (name.split('/')[0] ?? '') in FOLDERS || isInAdrFolder(`${name}/`);
  return ignored.includes(SETTINGS_NOTE) ? [] : ignored.filter((name) => !isMemory(name));
}
