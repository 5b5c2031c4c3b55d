import { posix } from 'node:path';
import { phrase, type Phrase } from '../i18n/phrase';
import { readableText } from '../memory/catalog';
import { AGENT_FILES, CONVENTIONS_NOTE } from '../memory/folders';
import { pathFromRoot, type NoteSnapshot } from '../memory/snapshot';
import { clippedEvenly, fitting, pieceOf, type Piece, type Room } from './piece';
import { EDITED_SHARE, type RankedFile } from './rank';

/** For a piece's heading and fences. */
const FRAME_TOKENS = 40;
/** A clip goes by length, and part of a text may be denser in tokens than the whole. */
const SURE_SHARE = 0.9;

type Texts = ReadonlyMap<string, string>;

/** The project's standing instructions. They depend on no task, so a model's cache keeps them. */
export function projectInstructions(committed: Texts, snapshot: NoteSnapshot, room: Room): Piece[] {
  const sources = [
    { path: pathFromRoot(snapshot, CONVENTIONS_NOTE), text: snapshot.notes[CONVENTIONS_NOTE] },
    ...AGENT_FILES.map((path) => ({ path, text: newestText(path, committed, snapshot) })),
  ];
  return piecesOf(sources, phrase("the project's standing instructions", '项目的长期约定'), room);
}

/** Where instructions would lie for the files that will likely be edited, the root aside. Outer folders come first. */
export function folderInstructionPaths(ranked: readonly RankedFile[]): string[] {
  const edited = ranked.filter(({ share }, rank) => rank === 0 || share >= EDITED_SHARE);
  const folders = edited.flatMap(({ path }) => Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)));
  return [...new Set(folders)].flatMap((folder) => AGENT_FILES.map((name) => `${folder}/${name}`));
}

export function folderInstructions(
  paths: readonly string[],
  committed: Texts,
  snapshot: NoteSnapshot,
  room: Room,
): Piece[] {
  const sources = paths.map((path) => ({ path, text: newestText(path, committed, snapshot) }));
  return piecesOf(sources, phrase("the instructions of a likely file's folder", '相关文件所在目录的约定'), room);
}

/** The vault has its files as they are now. */
function newestText(path: string, committed: Texts, { folder, notes }: NoteSnapshot): string | undefined {
  return notes[posix.relative(`/${folder}`, `/${path}`)] ?? committed.get(path);
}

/** A CLAUDE.md often only imports or repeats the AGENTS.md beside it. */
function piecesOf(sources: readonly { path: string; text?: string }[], why: Phrase, room: Room): Piece[] {
  const distinct = sources
    .map(({ path, text = '' }) => ({ path, text: readableText(text.replace(/^@(?:\.\/)?AGENTS\.md\s*$/m, '')) }))
    .filter(({ text }, at, all) => text && all.findIndex((other) => other.text === text) === at);
  const texts = clippedEvenly(
    distinct.map(({ text }) => text),
    room.tokens * SURE_SHARE - FRAME_TOKENS * distinct.length,
  );
  return fitting(
    distinct.map(({ path }, at) => pieceOf({ path, kind: 'conventions', why }, '', texts[at] ?? '')),
    room,
  );
}
