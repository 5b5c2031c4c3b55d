import type { ContextItem } from '../journal/records';
import { catalogOf } from '../memory/catalog';
import { giveWay } from '../memory/pace';
import type { NoteSnapshot } from '../memory/snapshot';
import { isSourceFile } from '../syntax/file-kinds';
import type { Repository } from '../workspace/repository';
import type { TaskBrief } from './brief';
import { codeIndexOf } from './code-index';
import { codePieces } from './code-pieces';
import { layoutPiece } from './layout';
import { instructionPieces, notePieces } from './note-pieces';
import { notesOnSubject, pickNotes } from './pick-notes';
import { fitting, roomAfter, type Piece, type Room } from './piece';
import { rankFiles } from './rank';

export interface ContextRequest {
  readonly repository: Repository;
  readonly commit: string;
  readonly task: TaskBrief;
  readonly notes: NoteSnapshot;
  /** A ceiling, never a target. */
  readonly budgetTokens: number;
  /** The files that the work so far has changed. */
  readonly changed?: readonly string[];
  /** Files that the prompt has whole already. They still lead to others. */
  readonly shown?: readonly string[];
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
/** Shares of the budget. */
const MOST_FOR_INSTRUCTIONS = 0.4;
const MOST_FOR_NOTES = 0.4;
const MOST_NOTES = 14;
/** The notes whose files are taken as leads. */
const LEADING_NOTES = 3;
const HEADINGS_TOKENS = 30;

/** The notes and code that a task needs, from the commit and the snapshot alone. */
export async function assembleContext(request: ContextRequest): Promise<Context> {
  const { repository, commit, task, notes: snapshot, changed = [], shown = [] } = request;
  const [index, catalog] = await Promise.all([
    codeIndexOf(repository, commit, snapshot),
    catalogOf(snapshot, repository.stateDir),
  ]);
  const room = { tokens: Math.min(request.budgetTokens, MOST_TOKENS) - HEADINGS_TOKENS, items: MOST_ITEMS };

  const onSubject = notesOnSubject(catalog, task);
  const noted = onSubject.slice(0, LEADING_NOTES).flatMap(({ note }) => note.facts.files);
  await giveWay();
  const ranked = await rankFiles(index, { task, changed, noted });

  const [instructions, allNotes] = await Promise.all([
    instructionPieces(index.tree, snapshot, partOf(room, MOST_FOR_INSTRUCTIONS)),
    notePieces(repository, commit, snapshot, pickNotes(catalog, task, onSubject, ranked)),
  ]);
  const notes = fitting(allNotes, { ...partOf(roomAfter(room, instructions), MOST_FOR_NOTES), items: MOST_NOTES });
  const isLost = !ranked.some(({ path }) => isSourceFile(path));
  const layout = isLost ? [layoutPiece(index.paths)] : [];
  const map = fitting(layout, roomAfter(room, [...instructions, ...notes]));
  const code = await codePieces(
    index.tree,
    ranked.filter(({ path }) => !shown.includes(path)),
    task,
    roomAfter(room, [...instructions, ...notes, ...map]),
  );

  const edited = code.filter(({ kind }) => kind !== 'outline');
  const outlined = code.filter(({ kind }) => kind === 'outline');
  return {
    prefix: section('Project conventions', instructions),
    body: [section('Project notes', notes), section('Code that may matter', [...code, ...map])]
      .filter(Boolean)
      .join('\n\n'),
    items: [...edited, ...notes, ...outlined, ...map, ...instructions].map(({ text, ...item }) => item),
  };
}

function partOf(room: Room, share: number): Room {
  return { ...room, tokens: room.tokens * share };
}

function section(title: string, pieces: readonly Piece[]): string {
  return pieces.length === 0 ? '' : `# ${title}\n${pieces.map(({ text }) => text).join('\n\n')}`;
}
