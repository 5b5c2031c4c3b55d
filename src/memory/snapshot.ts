import { lstatSync, readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../i18n/errors';
import { FOLDERS } from './folders';
import { paced } from './pace';

/** The vault's notes as plain data, uncommitted ones too, so that an attempt can carry them to another machine. */
export interface NoteSnapshot {
  /** The docs folder from the repository's root, with `/`; empty for the root, `docs` if it lies elsewhere. */
  readonly folder: string;
  /** Text by path from the docs folder. */
  readonly notes: Readonly<Record<string, string>>;
  /** What was left out and lies outside the docs folder, such as a ledger at the root. From the repository's root. */
  readonly leftOut?: readonly string[];
}

export interface SnapshotOptions {
  /** Notes and folders, by their paths from the docs folder. */
  readonly leaveOut?: readonly string[];
}

interface ReadNote {
  readonly changedMs: number;
  readonly size: number;
  readonly text: string;
}

const LARGEST_NOTE_BYTES = 1024 * 1024;
const SYNC_COPY = /\.sync-conflict-|conflicted copy/;

const lastRead = new Map<string, { readonly read: ReadonlyMap<string, ReadNote>; readonly snapshot: NoteSnapshot }>();

/**
 * Every Markdown note under the docs folder, but for past reviews and runs, hidden folders and symlinks.
 * Only what changed is read again, and while nothing has, the very same snapshot is given back.
 */
export async function readSnapshot(
  docs: string,
  repositoryRoot: string,
  { leaveOut = [] }: SnapshotOptions = {},
): Promise<NoteSnapshot> {
  const last = lastRead.get(docs);
  const names = await listNotes(docs, '', new Set([FOLDERS.reviews, FOLDERS.runs, ...leaveOut]));
  const read = new Map<string, ReadNote>();
  let changed = false;
  await paced(names, (name) => {
    const known = last?.read.get(name);
    const note = readNote(`${docs}/${name}`, known);
    if (note) read.set(name, note);
    changed ||= note !== known;
  });
  const folder = pathInRepository(docs, repositoryRoot) ?? 'docs';
  const leftOut = leaveOut
    .filter((name) => name.startsWith('../'))
    .flatMap((name) => pathInRepository(path.join(docs, name), repositoryRoot) ?? []);
  const isAsBefore = last?.read.size === read.size && String(last.snapshot.leftOut) === String(leftOut);
  if (!changed && isAsBefore) return last.snapshot;

  const notes: Record<string, string> = {};
  for (const [name, { text }] of read) notes[name] = text;
  const snapshot = { folder, notes, leftOut };
  lastRead.set(docs, { read, snapshot });
  return snapshot;
}

/** False for an ADR that lies elsewhere in the repository. Reins reads those, and never writes to them. */
export function isInVault(pathFromDocs: string): boolean {
  return !pathFromDocs.startsWith('../');
}

/** A note's path from the repository's root. */
export function pathFromRoot({ folder }: NoteSnapshot, pathFromDocs: string): string {
  return folder ? `${folder}/${pathFromDocs}` : pathFromDocs;
}

/** A path from the repository's root; undefined where it lies outside. */
export function pathInRepository(absolute: string, repositoryRoot: string): string | undefined {
  const relative = path.relative(repositoryRoot, absolute).replaceAll(path.sep, '/');
  return relative.split('/')[0] === '..' || path.isAbsolute(relative) ? undefined : relative;
}

async function listNotes(docs: string, prefix: string, leftOut: ReadonlySet<string>): Promise<string[]> {
  const entries = (await unlessMissing(readdir(path.join(docs, prefix), { withFileTypes: true }))) ?? [];
  const notes: string[] = [];
  const folders: Promise<string[]>[] = [];
  for (const entry of entries) {
    const name = prefix + entry.name;
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || leftOut.has(name)) continue;
    if (entry.isDirectory()) folders.push(listNotes(docs, `${name}/`, leftOut));
    else if (entry.isFile() && name.endsWith('.md') && !SYNC_COPY.test(name)) notes.push(name);
  }
  return notes.concat(...(await Promise.all(folders)));
}

/** Small synchronous calls, since thousands of asynchronous ones take five times as long. */
function readNote(file: string, known: ReadNote | undefined): ReadNote | undefined {
  try {
    const { ctimeMs: changedMs, size } = lstatSync(file);
    if (known?.changedMs === changedMs && known.size === size) return known;
    return size > LARGEST_NOTE_BYTES ? undefined : { changedMs, size, text: readFileSync(file, 'utf8') };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
