import { joinPhrases, phrase } from '../i18n/phrase';
import { readableText } from '../memory/catalog';
import { CONVENTIONS_NOTE } from '../memory/folders';
import { fenced } from '../memory/inert';
import type { NoteKind } from '../memory/note';
import { writeSection } from '../memory/sections';
import { pathFromRoot, type NoteSnapshot } from '../memory/snapshot';
import type { GitPlace } from '../workspace/git';
import type { FileTree } from '../workspace/tree';
import type { PickedNote } from './pick-notes';
import { clipped, fitting, pieceOf, roomAfter, type Piece, type Room } from './piece';
import { changedSinceNoted } from './staleness';

export const AGENT_FILES = ['AGENTS.md', 'CLAUDE.md'];

const MOST_TOKENS: Record<NoteKind, number> = { adr: 600, pitfall: 400, module: 700, note: 1000 };
/** For a piece's heading and fences. */
const FRAME_TOKENS = 40;
const STALE_FILES_NAMED = 3;

/** The project's standing instructions. They depend on no task, so a model's cache keeps them. */
export async function instructionPieces(tree: FileTree, snapshot: NoteSnapshot, room: Room): Promise<Piece[]> {
  const committed = await tree.read(AGENT_FILES);
  const live = snapshot.folder === '' ? snapshot.notes : {};
  const sources = [
    { path: pathFromRoot(snapshot, CONVENTIONS_NOTE), text: snapshot.notes[CONVENTIONS_NOTE] },
    ...AGENT_FILES.map((path) => ({ path, text: live[path] ?? committed.get(path) })),
  ]
    .map(({ path, text = '' }) => ({ path, text: readableText(text.replace(/^@AGENTS\.md\s*$/m, '')) }))
    .filter(({ text }, at, all) => text && all.findIndex((other) => other.text === text) === at);

  // The shortest go first, so that the longest has all the room that they leave.
  const pieces: Piece[] = [];
  const why = phrase("the project's standing instructions", '项目的长期约定');
  for (const { path, text } of sources.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = roomAfter(room, pieces).tokens / (sources.length - pieces.length);
    pieces.push(pieceOf({ path, kind: 'conventions', why }, '', clipped(text, share * 0.95 - FRAME_TOKENS)));
  }
  return fitting(
    sources.flatMap(({ path }) => pieces.filter((piece) => piece.path === path)),
    room,
  );
}

/** Each note as the model sees it, marked where its files have changed since it was written. */
export async function notePieces(
  place: GitPlace,
  commit: string,
  snapshot: NoteSnapshot,
  picked: readonly PickedNote[],
): Promise<Piece[]> {
  const changed = await changedSinceNoted(
    place,
    commit,
    picked.map(({ note }) => note.facts),
  );
  return picked.flatMap(({ note, why }, at) => {
    const { kind, status } = note.facts;
    const stale = changed[at]?.slice(0, STALE_FILES_NAMED).join(', ');
    const remarks = [
      status === 'proposed' && 'proposed, not yet accepted',
      stale && `may be stale: ${stale} changed since it was written`,
    ];
    const item = {
      path: pathFromRoot(snapshot, note.path),
      kind,
      why: stale ? joinPhrases([why, phrase('(may be stale)', '（可能已过时）')]) : why,
    };
    // The list of links in a module's note is for people.
    const text = readableText(kind === 'module' ? writeSection(note.text, 'links', '') : note.text);
    if (kind === 'module' && !text.includes('\n') && text.startsWith('#')) return [];
    return pieceOf(item, remarks.filter(Boolean).join('; '), fenced(clipped(text, MOST_TOKENS[kind])));
  });
}
