// Which notes there are, and whether any has changed, without reading one.
import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unlessMissing } from '../common/missing';
import { paced } from '../common/pace';
import { FOLDERS } from './folders';

type Stamps = ReadonlyMap<string, string>;

export interface NoteListing {
  readonly docs: string;
  /** These three are as in a snapshot. */
  readonly folder: string;
  readonly isElsewhere: boolean;
  readonly leftOut: readonly string[];
  /** For each note, by its path from the docs folder, what differs after any write to it. */
  readonly stamps: Stamps;
  /** The same only while all of the above is. */
  readonly version: string;
}

interface Look {
  readonly unwanted: readonly string[];
  readonly names: readonly string[];
  readonly listing: NoteListing;
}

const LARGEST_NOTE_BYTES = 1024 * 1024;
/** A sync's copy of a note, or a drawing that is saved as one. */
const NOT_A_NOTE = /\.sync-conflict-|conflicted copy|\.excalidraw\.md$/;
/** Where adr-tools and MADR keep ADRs, from the repository's root. */
const USUAL_ADR_FOLDERS = ['adr', 'doc/adr', 'doc/architecture/decisions', 'docs/adr', 'docs/decisions'];

const lastLooks = new Map<string, Look>();

/**
 * Every Markdown note under the docs folder, but for past reviews and runs, hidden folders and symlinks; and the
 * repository's ADRs, where they lie beside that folder. `leaveOut` names notes and folders from the docs folder.
 */
export async function listNotes(docs: string, root: string, leaveOut: Promise<string[]>): Promise<NoteListing> {
  const last = lastLooks.get(`${root}\0${docs}`);
  // What is left out seldom changes, so the look need not wait for it.
  const guess = last && lookAt(docs, root, last.unwanted, last).catch(() => undefined);
  const [unwanted, early] = await Promise.all([leaveOut, guess]);
  const look = early && isDeepStrictEqual(early.unwanted, unwanted) ? early : await lookAt(docs, root, unwanted);
  lastLooks.set(`${root}\0${docs}`, look);
  return look.listing;
}

async function lookAt(docs: string, root: string, unwanted: readonly string[], last?: Look): Promise<Look> {
  // Most notes were there last time, and are stamped while the folders are read.
  const [inside, beside, known] = await Promise.all([
    notesUnder(docs, '', new Set([FOLDERS.reviews, FOLDERS.runs, ...unwanted])),
    adrsBeside(docs, root),
    stampsOf(docs, last?.names ?? []),
  ]);
  const names = inside.concat(beside);
  if (last && isDeepStrictEqual(names, last.names) && isSameStamps(known, last.listing.stamps)) return last;

  const stamps = await stampsOf(docs, names, known);
  const vault = pathInRepository(docs, root);
  const [folder, isElsewhere] = [vault ?? 'docs', vault === undefined];
  const leftOut = [...unwanted, ...beside]
    .filter((name) => name.startsWith('../'))
    .flatMap((name) => pathInRepository(path.join(docs, name), root) ?? []);
  const described = [folder, ...leftOut, ...stamps.keys(), ...stamps.values()].join('\0');
  const version = createHash('sha1').update(described).digest('hex');
  return { unwanted, names, listing: { docs, folder, isElsewhere, leftOut, stamps, version } };
}

function isSameStamps(these: Stamps, those: Stamps): boolean {
  return isDeepStrictEqual([...these.values()], [...those.values()]);
}

/** A path from the repository's root; undefined where it lies outside. */
export function pathInRepository(absolute: string, repositoryRoot: string): string | undefined {
  const relative = path.relative(repositoryRoot, absolute).replaceAll(path.sep, '/');
  return relative.split('/')[0] === '..' || path.isAbsolute(relative) ? undefined : relative;
}

/** For a small synchronous call on a note. Thousands of asynchronous ones take five times as long. */
export function ifPresent<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    // A folder that held the note may have become a file.
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** What is gone or too large has none. */
async function stampsOf(docs: string, names: readonly string[], known?: Stamps): Promise<Stamps> {
  const stampOf = (name: string): string | undefined => {
    const stats = ifPresent(() => lstatSync(`${docs}/${name}`));
    return stats && stats.size <= LARGEST_NOTE_BYTES ? `${Math.round(stats.ctimeMs * 1000)} ${stats.size}` : undefined;
  };
  const stamps = new Map<string, string>();
  await paced(names, (name) => {
    const stamp = known?.get(name) ?? stampOf(name);
    if (stamp) stamps.set(name, stamp);
  });
  return stamps;
}

async function adrsBeside(docs: string, root: string): Promise<string[]> {
  const vault = pathInRepository(docs, root);
  if (!vault) return [];
  const listings = USUAL_ADR_FOLDERS.map(async (name) => {
    const [folder, fromDocs] = [path.join(root, name), path.posix.relative(`/${vault}`, `/${name}`)];
    // A link may lead out of the repository.
    const isBeside = fromDocs.startsWith('../') && (await realpath(folder).catch(() => undefined)) === folder;
    return isBeside ? notesUnder(docs, `${fromDocs}/`, new Set()).catch(() => []) : [];
  });
  return (await Promise.all(listings)).flat();
}

async function notesUnder(docs: string, prefix: string, skipped: ReadonlySet<string>): Promise<string[]> {
  const entries = (await unlessMissing(readdir(path.join(docs, prefix), { withFileTypes: true }))) ?? [];
  const notes: string[] = [];
  const folders: Promise<string[]>[] = [];
  for (const entry of entries) {
    const name = prefix + entry.name;
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || skipped.has(name)) continue;
    if (entry.isDirectory()) folders.push(notesUnder(docs, `${name}/`, skipped));
    else if (entry.isFile() && name.endsWith('.md') && !NOT_A_NOTE.test(name)) notes.push(name);
  }
  return notes.concat(...(await Promise.all(folders)));
}
