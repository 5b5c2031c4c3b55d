import { giveWay } from '../../common/pace';
import { ImportResolver } from '../../syntax/imports';
import { parse, parseBoth, type SyntaxTree } from '../../syntax/parse';
import type { BlobReader } from '../../workspace/blobs';
import { git, type GitPlace } from '../../workspace/git';
import { listFiles, listLinks, type Listing } from '../../workspace/listing';
import { changedPaths, type ChangedPath, type FileVersion } from '../../workspace/tree';
import { BaseSearch } from './base-search';
import { ChangedFile, kindOf, type FileKind } from './changed-file';
import { disguisedPaths } from './config/generated';
import { matcherOf } from './globs';
import type { Policy } from './policy';
import { Version } from './version';

const SYMLINK = '120000';
const SUBMODULE = '160000';

export interface Inspection {
  readonly repository: GitPlace;
  readonly base: string;
  /** Without one, the change is what the index holds. */
  readonly commit?: string;
  readonly policy: Policy;
}

/** What the rules look at: the changed files and, on demand, the rest of the repository as the change leaves it. */
export class InspectedChange {
  private readonly versions: Map<string, Promise<Version>>;
  private links?: Promise<string[]>;
  private widerResolver?: ImportResolver;
  readonly base: BaseSearch;
  readonly resolver: ImportResolver;

  private constructor(
    private readonly inspection: Inspection,
    private readonly readBlob: BlobReader,
    private readonly blobs: Listing,
    readonly files: readonly ChangedFile[],
    /** In bytes, by path, of the changed files that were binary or too large to read. */
    readonly unreadSizes: ReadonlyMap<string, number>,
    /** Of all files, changed or not. */
    readonly paths: readonly string[],
  ) {
    this.base = new BaseSearch(inspection.repository, inspection.base);
    this.resolver = new ImportResolver(blobs);
    this.versions = new Map(files.map(({ path, after }) => [path, Promise.resolve(after)]));
  }

  static async read(inspection: Inspection, readBlob: BlobReader): Promise<InspectedChange> {
    const { repository, commit } = inspection;
    const [{ paths, texts }, listing] = await Promise.all([
      changedTexts(inspection, readBlob),
      listFiles(repository, commit),
    ]);
    const allPaths = [...listing.keys()];
    const disguised = disguisedPaths(paths, texts, allPaths);
    const files: ChangedFile[] = [];
    for (const path of paths) files.push(await changedFile(path, texts, disguised.has(path.path)));
    const unread = paths.flatMap(({ after }) =>
      after && after.mode !== SUBMODULE && !texts.has(after.blob) ? after : [],
    );
    return new InspectedChange(inspection, readBlob, listing, files, await sizesOf(repository, unread), allPaths);
  }

  get policy(): Policy {
    return this.inspection.policy;
  }

  get repository(): GitPlace {
    return this.inspection.repository;
  }

  /** It also finds what the change deleted or moved. */
  get resolverWithOldPaths(): ImportResolver {
    return (this.widerResolver ??= new ImportResolver(
      new Set([...this.paths, ...this.files.map(({ before }) => before.path)]),
    ));
  }

  breaksSyntaxOf(path: string): boolean {
    const file = this.files.find((each) => each.path === path);
    return !!file?.after.tree?.hasErrors && file.before.tree?.hasErrors === false;
  }

  ofKind(...kinds: FileKind[]): ChangedFile[] {
    return this.files.filter(({ kind }) => kinds.includes(kind));
  }

  /** Texts by path; what is missing or binary is left out. */
  texts(paths: Iterable<string>): Promise<Map<string, string>> {
    return textsBy([...paths], (path) => this.stored(path));
  }

  /** Of any file; empty for what is missing or binary. */
  async text(path: string): Promise<string> {
    return (await this.versions.get(path))?.text ?? cleaned(await this.stored(path));
  }

  /** Any file, parsed. */
  version(path: string): Promise<Version> {
    const version = this.versions.get(path) ?? this.text(path).then((text) => Version.parsed(path, text));
    this.versions.set(path, version);
    return version;
  }

  /** The symbolic links and submodules, which `paths` leaves out. */
  linkedPaths(): Promise<string[]> {
    const { repository, commit } = this.inspection;
    return (this.links ??= listLinks(repository, commit));
  }

  private async stored(path: string): Promise<string | undefined> {
    const blob = this.blobs.get(path);
    return blob && this.readBlob(blob);
  }
}

/** With the texts of both sides, by blob. */
async function changedTexts(
  inspection: Inspection,
  readBlob: BlobReader,
): Promise<{ paths: ChangedPath[]; texts: Map<string, string> }> {
  const { repository, base, commit, policy } = inspection;
  const isIgnored = matcherOf(policy.ignoredPaths);
  const changed = await changedPaths(repository, base, commit);
  const paths = changed.filter(({ path }) => !isIgnored(path));
  const sides = paths.flatMap(({ before, after }) => [before, after]);
  const blobs = sides.flatMap((side) => (side && side.mode !== SUBMODULE ? side.blob : []));
  return { paths, texts: await textsBy(blobs, readBlob) };
}

async function textsBy(keys: readonly string[], read: BlobReader): Promise<Map<string, string>> {
  const texts = await Promise.all(keys.map(async (key) => ({ key, text: await read(key) })));
  return new Map(texts.flatMap(({ key, text }) => (text === undefined ? [] : [[key, text]])));
}

async function changedFile(
  { path, before, after }: ChangedPath,
  texts: Map<string, string>,
  isDisguised: boolean,
): Promise<ChangedFile> {
  const [oldText, newText] = [cleaned(texts.get(before?.blob ?? '')), cleaned(texts.get(after?.blob ?? ''))];
  const oldPath = before?.path ?? path;
  // Only the old text counts, so that a file cannot slip past the rules by calling itself generated.
  const kind = kindOf(path, oldText, isDisguised);
  const treeOf = async (name: string, text: string): Promise<SyntaxTree | undefined> =>
    isParsed(kindOf(name, oldText, isDisguised)) ? parse(name, text) : undefined;
  const isParsed = (each: FileKind): boolean => each !== 'generated' && each !== 'data' && after?.mode !== SYMLINK;
  // Obsidian's window is drawn by this same thread.
  await giveWay();
  const [oldTree, newTree] =
    oldPath === path && isParsed(kind)
      ? await parseBoth(path, oldText, newText)
      : [await treeOf(oldPath, oldText), await treeOf(path, newText)];
  return new ChangedFile(
    before ? (after ? 'edited' : 'deleted') : 'added',
    kind,
    new Version(oldPath, oldText, oldTree),
    new Version(path, newText, newTree),
    after?.mode === SYMLINK ? newText : undefined,
  );
}

async function sizesOf(repository: GitPlace, files: readonly FileVersion[]): Promise<Map<string, number>> {
  if (files.length === 0) return new Map();
  const input = files.map(({ blob }) => `${blob}\n`).join('');
  const sizes = (await git(repository, ['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  return new Map(files.map(({ path }, index) => [path, Number(sizes[index])]));
}

function cleaned(text = ''): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}
