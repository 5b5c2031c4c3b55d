import { createHash } from 'node:crypto';
import { groupBy } from '../common/group-by';
import { paced } from '../common/pace';
import { splitFrontMatter } from '../settings/front-matter';
import { adrNumberOf } from './adr-style';
import { CONVENTIONS_NOTE, FOLDERS, isAgentFile } from './folders';
import { indexCache, type Indexed } from './index-cache';
import { withCodeRestored } from './inert';
import { isFolderNote, isInAdrFolder, isRepositoryPage, readNoteFacts, type NoteFacts } from './note';
import { passagesOf, type Passage } from './passages';
import { bm25 } from './search';
import type { NoteSnapshot } from './snapshot';
import { termsOf, type Query, type Terms } from './terms';
import { nameKey } from './words';

/** A note, an entry of a pitfall log, or a section of a long note. */
export interface Note {
  /** From the docs folder. */
  readonly path: string;
  readonly text: string;
  readonly isWhole: boolean;
  readonly facts: NoteFacts;
}

interface KeyedPassage extends Passage {
  readonly path: string;
  readonly key: string;
}

const TITLE_WEIGHT = 1.5;
/** Words beyond this say little more about a note, and take long to count. */
const INDEXED_CHARS = 60_000;
/** A path with a folder and an extension, or one in backticks. */
const PATH_IN_TEXT = /(?<![\w./-])[\w.-]+(?:\/[\w.-]+)+(?:\.\w+|(?=\/?`))/g;

const catalogs = new WeakMap<NoteSnapshot, Promise<Catalog>>();
const lastSplit = new Map<string, Map<string, { readonly text: string; readonly passages: KeyedPassage[] }>>();

/** What the notes of a snapshot are about. Only those that changed are read again; the cache lies under `stateDir`. */
export function catalogOf(snapshot: NoteSnapshot, stateDir: string): Promise<Catalog> {
  const catalog = catalogs.get(snapshot) ?? buildCatalog(snapshot, stateDir);
  catalogs.set(snapshot, catalog);
  return catalog;
}

export class Catalog {
  private readonly titles: Terms[];
  private readonly bodies: Terms[];
  private readonly replaced: ReadonlySet<number>;
  private byModule?: Map<string, Note[]>;
  private byName?: Map<string, string>;

  constructor(
    readonly notes: readonly Note[],
    indexed: readonly Indexed<NoteFacts>[],
  ) {
    this.titles = indexed.map(({ fields }) => fields[0] as Terms);
    this.bodies = indexed.map(({ fields }) => fields[1] as Terms);
    const successors = notes.filter(
      ({ facts }) => facts.supersedes && facts.kind === 'adr' && facts.status !== 'proposed',
    );
    this.replaced = new Set(successors.flatMap(({ facts }) => facts.supersedes ?? []));
  }

  /** How well each note matches, in the order of `notes`. */
  scores(query: Query): Float64Array {
    const titles = bm25(this.titles, query);
    return bm25(this.bodies, query).map((score, index) => score + TITLE_WEIGHT * (titles[index] ?? 0));
  }

  /** Superseded, deprecated or rejected, by its own word or its successor's. */
  isRetired({ path, facts }: Note): boolean {
    return facts.status === 'retired' || (facts.kind === 'adr' && this.replaced.has(adrNumberOf(path) ?? -1));
  }

  ofModule(name: string): Note[] {
    this.byModule ??= groupBy(this.notes, ({ facts }) => facts.module ?? '');
    const key = nameKey(name);
    return [...this.byModule].flatMap(([module, notes]) => (module && nameKey(module) === key ? notes : []));
  }

  /** The path of the note that a link names. Like Obsidian, it goes by the note's name. */
  resolve(link: string): string | undefined {
    const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
    this.byName ??= new Map(this.notes.flatMap(({ path }) => [[nameOf(path), path] as const, [path, path] as const]));
    const path = `${link.replace(/^(?:\.*\/)+/, '')}.md`;
    return this.byName.get(path) ?? this.byName.get(nameOf(path));
  }
}

async function buildCatalog(snapshot: NoteSnapshot, stateDir: string): Promise<Catalog> {
  const passages = await keyedPassages(snapshot, stateDir);
  let byKey: Map<string, KeyedPassage> | undefined;
  const keys = passages.map(({ key }) => key);
  const indexed = await indexCache<NoteFacts>(stateDir, 'notes').get(keys, async (missing) => {
    const known = (byKey ??= new Map(passages.map((passage) => [passage.key, passage])));
    const entries: [string, Indexed<NoteFacts>][] = [];
    await paced(missing, (key) => entries.push([key, indexPassage(known.get(key) as KeyedPassage)]));
    return entries;
  });
  const notes = passages.map(({ path, text, title }, index) => {
    const { facts } = indexed[index] as Indexed<NoteFacts>;
    return { path, text, isWhole: title === undefined, facts };
  });
  return new Catalog(notes, indexed);
}

async function keyedPassages({ folder, notes }: NoteSnapshot, stateDir: string): Promise<KeyedPassage[]> {
  const last = lastSplit.get(stateDir);
  const split: NonNullable<typeof last> = new Map();
  const all: KeyedPassage[] = [];
  await paced(Object.keys(notes), (path) => {
    const text = notes[path] ?? '';
    const known = last?.get(path);
    const current =
      known?.text === text ? known : { text, passages: isKnowledge(folder, path) ? keyed(path, text) : [] };
    split.set(path, current);
    for (const passage of current.passages) all.push(passage);
  });
  lastSplit.set(stateDir, split);
  return all;
}

/** Skills and instructions reach an agent by other ways, and an index of ADRs only repeats their titles. */
function isKnowledge(folder: string, path: string): boolean {
  if (path.startsWith(`${FOLDERS.skills}/`) || path === CONVENTIONS_NOTE || isAgentFile(path)) return false;
  return !isRepositoryPage(folder, path) && !(isInAdrFolder(path) && isFolderNote(path));
}

function keyed(path: string, text: string): KeyedPassage[] {
  return passagesOf(path, text).map(({ text, title }) => {
    const key = createHash('sha1').update(`${path}\0${text}`).digest('base64');
    return { path, text, title, key };
  });
}

function indexPassage({ path, text, title }: KeyedPassage): Indexed<NoteFacts> {
  const read = readNoteFacts(path, text.slice(0, INDEXED_CHARS));
  // An entry of a log has no front matter to name its files in.
  const isEntry = title !== undefined && read.kind === 'pitfall';
  const files = isEntry ? (text.slice(0, INDEXED_CHARS).match(PATH_IN_TEXT) ?? []) : read.files;
  const facts = { ...read, files, title: title ?? read.title };
  const body = readableText(text.slice(0, INDEXED_CHARS));
  return {
    facts,
    fields: [termsOf(`${facts.title} ${facts.module ?? ''}`), termsOf(`${body} ${facts.files.join(' ')}`)],
  };
}

/** A note without its front matter and Reins's markers and escapes. */
export function readableText(text: string): string {
  const body = splitFrontMatter(text).body.replace(/<!-- \/?reins:[\w -]+-->\s*/g, '');
  return withCodeRestored(body).replaceAll('\r\n', '\n').trim();
}
