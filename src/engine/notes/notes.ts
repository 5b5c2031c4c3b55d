import path from 'node:path';
import { catalogOf, readableText, type Catalog, type Note } from '../../memory/catalog';
import { CONVENTIONS_NOTE, FOLDERS } from '../../memory/folders';
import { listNotes, pathInRepository, type NoteListing } from '../../memory/listing';
import { isInAdrFolder, type NoteKind } from '../../memory/note';
import { best } from '../../memory/search';
import { readSnapshot, type NoteSnapshot } from '../../memory/snapshot';
import { queryOf } from '../../memory/terms';
import { type NoteRef } from '../../memory/writing';
import { maskSecrets } from '../../syntax/secrets';
import { git, gitFields } from '../../workspace/git';
import { archiveFileOf } from '../ledger/archive-file';
import { SETTINGS_NOTE, type Project } from '../project';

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

export function listingOf(project: Project): Promise<NoteListing> {
  const { docs, repository, ledgerFile } = project;
  const ledger = [ledgerFile, archiveFileOf(ledgerFile)].map((file) =>
    path.relative(docs, file).replaceAll(path.sep, '/'),
  );
  const leaveOut = ignoredNotes(project).then((ignored) => [SETTINGS_NOTE, ...ledger, ...ignored]);
  return listNotes(docs, repository.root, leaveOut);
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
