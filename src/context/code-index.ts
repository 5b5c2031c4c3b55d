import { isAgentFile } from '../memory/folders';
import { indexCache, type Indexed } from '../memory/index-cache';
import { isRepositoryPage } from '../memory/note';
import { paced } from '../common/pace';
import type { NoteSnapshot } from '../memory/snapshot';
import { termsOf, type Terms } from '../memory/terms';
import {
  isCodeFile,
  isDocFile,
  isGeneratedFile,
  isLockFile,
  isSnapshotFile,
  isTestData,
  isTestFile,
} from '../syntax/file-kinds';
import { ImportResolver, importsOf } from '../syntax/imports';
import { Recent } from '../workspace/recent';
import type { Repository } from '../workspace/repository';
import { treeAt, type FileTree } from '../workspace/tree';
import { readHistory, type PastCommit } from './history';

/** What a file is searched by: all its words, its path's, and those of the names that it declares. */
const FIELDS = ['text', 'path', 'declared'] as const;
type Field = (typeof FIELDS)[number];

export interface FileFacts {
  /** `unfit` is never shown: generated, binary, huge or secret. */
  readonly kind: 'source' | 'test' | 'other' | 'unfit';
  /** As written, one on each line. */
  readonly imports: string;
}

const LARGEST_FILE_BYTES = 1024 * 1024;
const INDEXED_CHARS = 300_000;
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|eot|mp[34]|zip|gz|jar|wasm|mo|po)$/i;
const PRIVATE = [
  /(?:^|\/)\.(?:env(?!\.(?:example|sample))[^/]*|npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|obsidian\/.*)$/,
  /(?:^|\/)(?:id_(?:rsa|ecdsa|ed25519)|\.?(?:secrets?|credentials|service[-_]account)\.(?:json|ya?ml|toml|ini))$/i,
  /\.(?:pem|key|env|tfvars|tfstate)$/,
];
const CHANGE_LOG = /(?:^|\/)(?:change(?:log|s)|history|news)(?:\.(?:md|rst|txt))?$/i;
const DECLARED =
  /\b(?:class|def|fn|func(?: \([^()\n]*\))?|function|interface|type|struct|enum|trait|export const) +(\w+)|^[ \t]*(?:public|protected|private|async|static) [^=(;\n]{0,80}?(\w+)\(/gm;

const indexes = new Recent<CodeIndex>(4);

/** The searchable files of a commit, given by its id. Only blobs and commits that were never seen are read. */
export function codeIndexOf(repository: Repository, commit: string, notes: NoteSnapshot): Promise<CodeIndex> {
  // Notes and instructions reach an agent in other ways, newer than the commit has them; the ledger does not at all.
  const { folder, leftOut = [] } = notes;
  const [vault, elsewhere] = [folder && `${folder}/`, new Set(leftOut)];
  const isNote = (path: string): boolean => path.startsWith(vault) && !isRepositoryPage(folder, path);
  const isIndexed = (path: string): boolean =>
    !path.endsWith('.md') || !(isNote(path) || isAgentFile(path) || elsewhere.has(path));

  const key = JSON.stringify([repository.stateDir, commit, folder, leftOut]);
  return indexes.get(key, () => buildIndex(repository, commit, isIndexed));
}

/** Starts git on what the index will need, for a caller that has yet to read the notes. */
export async function readAhead(repository: Repository, commit: string): Promise<void> {
  await Promise.all([treeAt(repository, commit).files(), readHistory(repository, commit)]);
}

/** Files go by their number, which is their place in `paths`. */
export class CodeIndex {
  readonly numbers = new Map<string, number>();
  readonly facts: readonly FileFacts[];
  readonly fields: Readonly<Record<Field, readonly Terms[]>>;
  /** The same number for the files of one folder. */
  readonly folders: readonly number[];
  /** The files of each past commit that still exist, newest commit first. */
  readonly changes: readonly (readonly number[])[];
  readonly messages: readonly Terms[];
  private readonly resolver: ImportResolver;
  private readonly imported = new Map<number, readonly number[]>();

  constructor(
    readonly tree: FileTree,
    readonly paths: readonly string[],
    files: readonly Indexed<FileFacts>[],
    history: readonly PastCommit[],
  ) {
    paths.forEach((path, file) => this.numbers.set(path, file));
    this.facts = files.map(({ facts }) => facts);
    const field = (name: Field): Terms[] => files.map(({ fields }) => fields[FIELDS.indexOf(name)] as Terms);
    this.fields = { text: field('text'), path: field('path'), declared: field('declared') };
    this.folders = folderNumbers(paths);
    this.changes = history.map(({ facts }) => this.numbersOf(facts));
    this.messages = history.map(({ fields }) => fields[0] as Terms);
    this.resolver = new ImportResolver(paths);
  }

  pathOf(file: number): string {
    return this.paths[file] ?? '';
  }

  numbersOf(paths: readonly string[]): number[] {
    return paths.map((path) => this.numbers.get(path)).filter((file) => file !== undefined);
  }

  importsOf(file: number): readonly number[] {
    let imported = this.imported.get(file);
    if (!imported) {
      const specifiers = this.facts[file]?.imports.split('\n').filter(Boolean) ?? [];
      const paths = specifiers.flatMap((specifier) => this.resolver.resolve(this.pathOf(file), specifier));
      this.imported.set(file, (imported = this.numbersOf([...new Set(paths)])));
    }
    return imported;
  }
}

async function buildIndex(
  repository: Repository,
  commit: string,
  isIndexed: (path: string) => boolean,
): Promise<CodeIndex> {
  const tree = treeAt(repository, commit);
  const [{ paths, files }, history] = await Promise.all([
    indexFiles(repository, tree, isIndexed),
    readHistory(repository, commit),
  ]);
  return new CodeIndex(tree, paths, files, history);
}

async function indexFiles(
  { stateDir }: Repository,
  tree: FileTree,
  isIndexed: (path: string) => boolean,
): Promise<{ paths: string[]; files: Indexed<FileFacts>[] }> {
  const blobs = await tree.files();
  const paths = [...blobs.keys()].filter(isIndexed);
  const keys = paths.map((path) => `${blobs.get(path)} ${path}`);
  const pathOf = (key: string): string => key.slice(key.indexOf(' ') + 1);
  const files = await indexCache<FileFacts>(stateDir, 'files').get(keys, async (missing) => {
    const texts = await tree.read(missing.map(pathOf).filter(isWorthReading), LARGEST_FILE_BYTES);
    const entries: [string, Indexed<FileFacts>][] = [];
    await paced(missing, (key) => entries.push([key, indexFile(pathOf(key), texts.get(pathOf(key)))]));
    return entries;
  });
  return { paths, files };
}

function folderNumbers(paths: readonly string[]): number[] {
  const numbers = new Map<string, number>();
  return paths.map((path) => {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    if (!numbers.has(folder)) numbers.set(folder, numbers.size);
    return numbers.get(folder) as number;
  });
}

function isWorthReading(path: string): boolean {
  const isPrivate = PRIVATE.some((pattern) => pattern.test(path));
  return !NOT_TEXT.test(path) && !isPrivate && !isLockFile(path) && !isGeneratedFile(path);
}

function indexFile(path: string, whole: string | undefined): Indexed<FileFacts> {
  if (whole === undefined || isGeneratedFile(path, whole)) {
    return { facts: { kind: 'unfit', imports: '' }, fields: FIELDS.map(() => termsOf('')) };
  }
  // A record of all that ever happened has every task's words, so only its path counts.
  const text = CHANGE_LOG.test(path) || isSnapshotFile(path) ? '' : whole.slice(0, INDEXED_CHARS);
  const kind =
    !isCodeFile(path) || isTestData(path) || isDocFile(path) ? 'other' : isTestFile(path) ? 'test' : 'source';
  const declared = kind === 'other' ? [] : Array.from(text.matchAll(DECLARED), ([, a, b]) => a ?? b);
  const fields: Record<Field, string> = {
    text,
    path: kind === 'other' ? path : path.replace(/\.\w+$/, ''),
    declared: declared.join(' '),
  };
  return {
    facts: { kind, imports: importsOf(path, text).join('\n') },
    fields: FIELDS.map((field) => termsOf(fields[field])),
  };
}
