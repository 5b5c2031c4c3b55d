import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { paced } from '../common/pace';
import { ifPresent, type NoteListing } from './listing';

/** The vault's notes as plain data, uncommitted ones too, so that an attempt can carry them to another machine. */
export interface NoteSnapshot {
  /** The docs folder from the repository's root, with `/`; empty for the root, `docs` if it lies elsewhere. */
  readonly folder: string;
  /** Whether the docs folder lies outside the repository, whose own `docs` then holds no notes. */
  readonly isElsewhere?: boolean;
  /** Text by path from the docs folder. */
  readonly notes: Readonly<Record<string, string>>;
  /** What lies outside the docs folder and is no code, such as a ledger at the root. From the repository's root. */
  readonly leftOut?: readonly string[];
}

const lastRead = new Map<string, { readonly listing: NoteListing; readonly snapshot: NoteSnapshot }>();

/** Only what changed is read again, and while nothing has, the very same snapshot is given back. */
export async function readSnapshot(listing: NoteListing): Promise<NoteSnapshot> {
  const { docs, folder, isElsewhere, leftOut, stamps } = listing;
  const last = lastRead.get(docs);
  if (last?.listing.version === listing.version) return last.snapshot;

  const notes: Record<string, string> = {};
  await paced(stamps, ([name, stamp]) => {
    const known = last?.listing.stamps.get(name) === stamp ? last.snapshot.notes[name] : undefined;
    const text = known ?? ifPresent(() => readFileSync(`${docs}/${name}`, 'utf8'));
    if (text !== undefined) notes[name] = text.replace(/^\uFEFF/, '');
  });
  const snapshot = { folder, isElsewhere, notes, leftOut };
  lastRead.set(docs, { listing, snapshot });
  return snapshot;
}

/** False for an ADR that lies elsewhere in the repository. Reins reads those, and never writes to them. */
export function isInVault(pathFromDocs: string): boolean {
  return !pathFromDocs.startsWith('../');
}

/** A note's path from the repository's root. */
export function pathFromRoot({ folder }: NoteSnapshot, pathFromDocs: string): string {
  return posix.join(folder, pathFromDocs);
}
