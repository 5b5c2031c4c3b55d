import { giveWay } from '../common/pace';
import type { ContextItem } from '../journal/records';
import { catalogOf } from '../memory/catalog';
import { AGENT_FILES } from '../memory/folders';
import type { NoteSnapshot } from '../memory/snapshot';
import { isSourceFile } from '../syntax/file-kinds';
import type { Repository } from '../workspace/repository';
import type { TaskBrief } from './brief';
import { codeIndexOf } from './code-index';
import { codePieces } from './code-pieces';
import type { Span } from './excerpts';
import { folderInstructionPaths, folderInstructions, projectInstructions } from './instructions';
import { layoutPiece } from './layout';
import { notePieces } from './note-pieces';
import { notesOnSubject, pickNotes } from './pick-notes';
import { fitting, roomAfter, type Piece, type Room } from './piece';
import { rankFiles } from './rank';

export interface ContextRequest {
  readonly repository: Repository;
  /** Its full id. */
  readonly commit: string;
  readonly task: TaskBrief;
  readonly notes: NoteSnapshot;
  /** A ceiling, never a target. */
  readonly budgetTokens: number;
  /** The files that the work so far has changed. */
  readonly changed?: readonly string[];
  /** Files that the prompt has whole already. They still lead to others. */
  readonly shown?: readonly string[];
  /** By path, the lines that a diff in the prompt touches. A large file's excerpts are then taken around them. */
  readonly hunks?: ReadonlyMap<string, readonly Span[]>;
}

export interface Context {
  /** The same for every task with this budget, so that it can be cached. */
  readonly prefix: string;
  readonly body: string;
  /** Best first. */
  readonly items: readonly ContextItem[];
}

const MOST_ITEMS = 30;
const MOST_TOKENS = 80_000;
/** Each takes at most this share of the tokens that those before it have left. */
const MOST_FOR_INSTRUCTIONS = { share: 0.4, items: 3 };
const MOST_FOR_FOLDERS = { share: 0.2, items: 4 };
const MOST_FOR_NOTES = { share: 0.4, items: 14 };
/** The notes whose files are taken as leads. */
const LEADING_NOTES = 3;
const HEADINGS_TOKENS = 30;

/** The notes and code that a task needs, from the commit and the snapshot alone. */
export async function assembleContext(request: ContextRequest): Promise<Context> {
  const { repository, commit, task, notes: snapshot, changed = [], shown = [], hunks } = request;
  const [index, catalog] = await Promise.all([
    codeIndexOf(repository, commit, snapshot),
    catalogOf(snapshot, repository.stateDir),
  ]);
  const room = { tokens: Math.min(request.budgetTokens, MOST_TOKENS) - HEADINGS_TOKENS, items: MOST_ITEMS };

  const onSubject = notesOnSubject(catalog, task);
  const noted = onSubject.slice(0, LEADING_NOTES).flatMap(({ note }) => note.facts.files);
  await giveWay();
  const ranked = await rankFiles(index, { task, changed, noted });

  const wanted = ranked.filter(({ path }) => !shown.includes(path)).slice(0, MOST_ITEMS);
  const folderPaths = folderInstructionPaths(ranked);
  const [blobs, texts, allNotes] = await Promise.all([
    index.tree.files(),
    index.tree.read([...AGENT_FILES, ...folderPaths, ...wanted.map(({ path }) => path)]),
    notePieces(repository, commit, snapshot, pickNotes(catalog, task, onSubject, ranked)),
  ]);

  const standing = projectInstructions(texts, snapshot, partOf(room, MOST_FOR_INSTRUCTIONS));
  const local = folderInstructions(folderPaths, texts, snapshot, partOf(roomAfter(room, standing), MOST_FOR_FOLDERS));
  const instructions = [...standing, ...local];
  const notes = fitting(allNotes, partOf(roomAfter(room, instructions), MOST_FOR_NOTES));
  const isLost = !ranked.some(({ path }) => isSourceFile(path));
  const map = fitting(isLost ? [layoutPiece(index.paths)] : [], roomAfter(room, [...instructions, ...notes]));
  const files = wanted.map((file) => {
    const { path } = file;
    return { ...file, blob: blobs.get(path) ?? '', text: texts.get(path) ?? '', hunks: hunks?.get(path) };
  });
  const code = await codePieces(files, task, roomAfter(room, [...instructions, ...notes, ...map]));

  const edited = code.filter(({ kind }) => kind !== 'outline');
  const outlined = code.filter(({ kind }) => kind === 'outline');
  const body = [
    section('Conventions for the files under these folders', local),
    section('Project notes', notes),
    section('Code that may matter', [...code, ...map]),
  ];
  return {
    prefix: section('Project conventions', standing),
    body: body.filter(Boolean).join('\n\n'),
    items: [...edited, ...notes, ...outlined, ...map, ...instructions].map(({ text, ...item }) => item),
  };
}

function partOf(room: Room, { share, items }: { share: number; items: number }): Room {
  return { tokens: room.tokens * share, items: Math.min(room.items, items) };
}

function section(title: string, pieces: readonly Piece[]): string {
  return pieces.length === 0 ? '' : `# ${title}\n${pieces.map(({ text }) => text).join('\n\n')}`;
}
