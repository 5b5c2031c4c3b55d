import { paced } from '../common/pace';
import { isAgentFile } from '../memory/folders';
import { indexCache, type Indexed } from '../memory/index-cache';
import { isRepositoryPage } from '../memory/note';
import type { NoteSnapshot } from '../memory/snapshot';
import type { Terms } from '../memory/terms';
import { Recent } from '../workspace/recent';
import type { Repository } from '../workspace/repository';
import { treeAt, type FileTree } from '../workspace/tree';
import { FIELDS, fileEntry, isWorthReading, type Field, type FileFacts } from './file-entry';
import { FileNumbers } from './file-numbers';
import { readHistory, type PastCommit } from './history';

interface IndexedFiles {
  readonly numbers: FileNumbers;
  /** These three go by a file's number. */
  readonly blobs: readonly string[];
  readonly keys: readonly string[];
  readonly entries: readonly Indexed<FileFacts>[];
}

const LARGEST_FILE_BYTES = 1024 * 1024;

const indexes = new Recent<CodeIndex>(4);
/** A commit is mostly much like the one that was indexed before it. */
let lastIndexed: IndexedFiles | undefined;

/** The searchable files of a commit, given by its id. Only blobs and commits that were never seen are read. */
export function codeIndexOf(repository: Repository, commit: string, notes: NoteSnapshot): Promise<CodeIndex> {
  // Notes and instructions reach an agent in other ways, newer than the commit has them; the ledger does not at all.
  const { folder, leftOut = [], isElsewhere = false } = notes;
  const [vault, elsewhere] = [folder && `${folder}/`, new Set(leftOut)];
  const isNote = (path: string): boolean => !isElsewhere && path.startsWith(vault) && !isRepositoryPage(folder, path);
  const isIndexed = (path: string): boolean =>
    !path.endsWith('.md') || !(isNote(path) || isAgentFile(path) || elsewhere.has(path));

  const key = JSON.stringify([repository.stateDir, commit, folder, leftOut, isElsewhere]);
  return indexes.get(key, () => buildIndex(repository, commit, isIndexed));
}

/** Starts git on what the index will need, for a caller that has yet to read the notes. */
export async function readAhead(repository: Repository, commit: string): Promise<void> {
  await Promise.all([treeAt(repository, commit).files(), readHistory(repository, commit)]);
}

/** Files go by their number, which is their place in `paths`. */
export class CodeIndex {
  readonly paths: readonly string[];
  readonly facts: readonly FileFacts[];
  readonly fields: Readonly<Record<Field, Uint32Array[]>>;
  /** The files of each past commit that still exist, newest commit first. */
  readonly changes: readonly (readonly number[])[];
  readonly messages: readonly Terms[];

  constructor(
    readonly tree: FileTree,
    readonly numbers: FileNumbers,
    entries: readonly Indexed<FileFacts>[],
    history: readonly PastCommit[],
  ) {
    this.paths = numbers.paths;
    this.facts = entries.map(({ facts }) => facts);
    const columns = FIELDS.map(() => new Array<Uint32Array>(entries.length));
    entries.forEach(({ fields }, file) => columns.forEach((column, at) => (column[file] = fields[at] as Uint32Array)));
    this.fields = Object.fromEntries(FIELDS.map((field, at) => [field, columns[at]])) as CodeIndex['fields'];
    this.changes = history.map((commit) => numbers.changedBy(commit));
    this.messages = history.map(({ fields }) => fields[0] as Terms);
  }

  pathOf(file: number): string {
    return this.paths[file] ?? '';
  }

  isFit(file: number): boolean {
    return this.facts[file]?.kind !== 'unfit';
  }

  importsOf(file: number): readonly number[] {
    return this.numbers.importedBy(this.pathOf(file), this.facts[file] as FileFacts);
  }
}

async function buildIndex(
  repository: Repository,
  commit: string,
  isIndexed: (path: string) => boolean,
): Promise<CodeIndex> {
  const tree = treeAt(repository, commit);
  const [files, history] = await Promise.all([
    indexFiles(repository, tree, isIndexed, lastIndexed),
    readHistory(repository, commit),
  ]);
  lastIndexed = files;
  return new CodeIndex(tree, files.numbers, files.entries, history);
}

async function indexFiles(
  { stateDir }: Repository,
  tree: FileTree,
  isIndexed: (path: string) => boolean,
  last: IndexedFiles | undefined,
): Promise<IndexedFiles> {
  const paths: string[] = [];
  const blobs: string[] = [];
  (await tree.files()).forEach((blob, path) => {
    if (!isIndexed(path)) return;
    paths.push(path);
    blobs.push(blob);
  });
  // The cache finds a string that it has seen before much faster than an equal new one.
  const keys = paths.map((path, file) => {
    const before = last?.numbers.byPath.get(path) ?? -1;
    return (last?.blobs[before] === blobs[file] && last?.keys[before]) || `${blobs[file]} ${path}`;
  });
  const pathOf = (key: string): string => key.slice(key.indexOf(' ') + 1);
  const entries = await indexCache<FileFacts>(stateDir, 'files').get(keys, async (missing) => {
    const texts = await tree.read(missing.map(pathOf).filter(isWorthReading), LARGEST_FILE_BYTES);
    const computed: [string, Indexed<FileFacts>][] = [];
    await paced(missing, (key) => computed.push([key, fileEntry(pathOf(key), texts.get(pathOf(key)))]));
    return computed;
  });
  return { numbers: last?.numbers.areFor(paths) ? last.numbers : new FileNumbers(paths), blobs, keys, entries };
}
