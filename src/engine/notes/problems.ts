import path from 'node:path';
import { changedSinceNoted } from '../../context/staleness';
import { InputError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import { numberClashes } from '../../memory/adr';
import { catalogOf, type Note } from '../../memory/catalog';
import { readSnapshot, type NoteSnapshot } from '../../memory/snapshot';
import { withProperties } from '../../memory/writing';
import type { Repository } from '../../workspace/repository';
import { readJson, writeWhole } from '../files';
import type { Project } from '../project';
import { editNote } from './file';
import { branchTip, currentCatalog, listingOf, notesOf } from './notes';

export interface NoteNotice {
  readonly kind: 'stale-note' | 'adr-clash';
  readonly message: Phrase;
}

export interface NoteProblem extends NoteNotice {
  /** From the docs folder. */
  readonly path: string;
  /** For a stale note, those of its files that have changed. */
  readonly files: readonly string[];
}

const FILES_NAMED = 3;
const NOTICES = 5;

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

/** With no tip, nothing is stale. */
async function problemsOf(repository: Repository, notes: NoteSnapshot, tip?: string): Promise<NoteProblem[]> {
  const catalog = await catalogOf(notes, repository.stateDir);
  const dated = catalog.notes.filter((note) => note.facts.commit && !catalog.isRetired(note));
  const origins = dated.map(({ facts }) => facts);
  const changed = tip ? await changedSinceNoted(repository, tip, origins) : [];
  const stale = changed.flatMap((files, at) => (files.length > 0 ? staleProblem(dated[at] as Note, files) : []));
  return [...numberClashes(catalog).map(clashProblem), ...stale];
}

/** The first few, and how many more there are. */
function noticesOf(problems: readonly NoteProblem[]): NoteNotice[] {
  const more = problems.length - NOTICES;
  if (more <= 0) return [...problems];
  const message = phrase(`"reins notes" lists ${more} more.`, `另有 ${more} 篇，可用 "reins notes" 查看。`);
  return [...problems.slice(0, NOTICES), { kind: 'stale-note', message }];
}

function clashProblem(paths: readonly string[]): NoteProblem {
  const message = phrase(
    `These ADRs have the same number: ${paths.join(', ')}. Renumber all but one.`,
    `这些 ADR 的编号相同：${paths.join('、')}。请只保留一个，其余重新编号。`,
  );
  return { kind: 'adr-clash', path: paths[0] ?? '', message, files: [] };
}

function staleProblem({ path }: Note, files: readonly string[]): NoteProblem {
  const named = files.slice(0, FILES_NAMED).join(', ') + (files.length > FILES_NAMED ? '…' : '');
  const message = phrase(`${path} may be stale: ${named} changed.`, `${path} 可能已过时：${named} 已改动。`);
  return { kind: 'stale-note', path, message, files };
}
