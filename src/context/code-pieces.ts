import { giveWay } from '../common/pace';
import { fenced } from '../memory/inert';
import { best, bm25 } from '../memory/search';
import { termsOf, type Query } from '../memory/terms';
import { outline, type OutlineEntry } from '../syntax/outline';
import { Recent } from '../workspace/recent';
import type { TaskBrief } from './brief';
import { matchingSpans, spansAround, type Span } from './excerpts';
import { linesOf, outlineText, viewLines } from './file-view';
import { literalsOf } from './mentions';
import { fits, pieceOf, roomAfter, type Piece, type Room } from './piece';
import { EDITED_SHARE, type RankedFile } from './rank';
import { taskQuery, taskText } from './task-words';
import { estimateTokens } from './tokens';

export interface ReadFile extends RankedFile {
  readonly blob: string;
  readonly text: string;
  /** Where the diff that the prompt shows has changed it. */
  readonly hunks?: readonly Span[];
}

/** A short file costs little more than its outline, and so is shown whole on a smaller chance. */
const SHORT_FILE = { chars: 1_500, share: 0.02 };
const LARGEST_WHOLE = { tokens: 6_000, share: 0.25 };
/** Of the room, so that one file does not push out the outlines of all others. */
const MOST_FOR_WHOLE_FILES = 0.7;
const OUTLINE_CHARS = 500;
const EXCERPT = { outlineChars: 1_200, chars: 2_400 };
const SINGLE_LINES = { count: 4, chars: 120 };
const SHORTEST_ENTRY_CHARS = 10;

const outlines = new Recent<OutlineEntry[]>(500);

/** Whole text for the files that will likely be edited, or excerpts where they are large; outlines for the rest. */
export async function codePieces(candidates: readonly ReadFile[], task: TaskBrief, room: Room): Promise<Piece[]> {
  const [query, literals] = [taskQuery(task), literalsOf(taskText(task))];
  const files = candidates.slice(0, Math.max(0, room.items));
  const reserved = Math.min(room.tokens * (1 - MOST_FOR_WHOLE_FILES), (files.length - 1) * (OUTLINE_CHARS / 3));

  const largestWhole = Math.min(LARGEST_WHOLE.tokens, room.tokens * LARGEST_WHOLE.share);

  const pieces: Piece[] = [];
  for (const file of files) {
    await giveWay();
    const left = roomAfter(room, pieces);
    const maxTokens = left.tokens - reserved;
    const isSmall = estimateTokens(file.text) <= Math.min(largestWhole, maxTokens);
    const isWanted = file.share >= (file.text.length <= SHORT_FILE.chars ? SHORT_FILE.share : EDITED_SHARE);
    const full = isWanted && (isSmall ? wholePiece(file) : await excerptPiece(file, query, literals));
    const piece = full && full.tokens <= maxTokens ? full : await briefPiece(file, query, literals);
    if (fits(piece, left)) pieces.push(piece);
  }
  return pieces;
}

function wholePiece({ path, why, text }: ReadFile): Piece {
  return pieceOf({ path, kind: 'file', why }, '', fenced(text.replace(/\n$/, '')));
}

async function excerptPiece(file: ReadFile, query: Query, literals: readonly string[]): Promise<Piece> {
  const { path, why, hunks } = file;
  const lines = linesOf(file.text);
  const spans = hunks?.length ? spansAround(hunks, await outlineOf(file)) : matchingSpans(lines, query);
  const content = [
    await matchingOutline(file, query, EXCERPT.outlineChars),
    ...quotedLines(lines, literals),
    ...spans.map((span) => viewLines(lines, span, EXCERPT.chars)),
  ]
    .filter(Boolean)
    .join('\n');
  return pieceOf({ path, kind: 'excerpt', why }, `${lines.length} lines; outline and excerpts`, fenced(content));
}

async function briefPiece(file: ReadFile, query: Query, literals: readonly string[]): Promise<Piece> {
  const { path, why, text } = file;
  if (text.length <= OUTLINE_CHARS) return wholePiece(file);
  const lines = linesOf(text);
  const shown = [await matchingOutline(file, query, OUTLINE_CHARS), ...quotedLines(lines, literals)].filter(Boolean);
  if (shown.length > 0) return pieceOf({ path, kind: 'outline', why }, 'outline', shown.join('\n'));

  const matching = best(bm25(lines.map(termsOf), query), SINGLE_LINES.count, -1).sort((a, b) => a - b);
  return pieceOf({ path, kind: 'outline', why }, 'some lines', matching.map((at) => numbered(lines, at)).join('\n'));
}

/** The first lines that have something which the task spells out. */
function quotedLines(lines: readonly string[], literals: readonly string[]): string[] {
  const places = lines.flatMap((line, at) => (literals.some((literal) => line.includes(literal)) ? at : []));
  return places.slice(0, SINGLE_LINES.count).map((at) => numbered(lines, at));
}

function numbered(lines: readonly string[], at: number): string {
  return `${at + 1}: ${lines[at]?.trim().slice(0, SINGLE_LINES.chars)}`;
}

/** The whole outline if it fits, else the declarations that have most to do with the task. */
async function matchingOutline(file: ReadFile, query: Query, maxChars: number): Promise<string> {
  const entries = await outlineOf(file);
  const scores = bm25(
    entries.map(({ signature }) => termsOf(signature)),
    query,
  );
  const prominence = scores.map(
    (score, at) => score + Number(entries[at]?.exported) / (10 + (entries[at]?.depth ?? 0)),
  );
  const kept = new Set<number>();
  let left = maxChars;
  for (const at of best(prominence, maxChars / SHORTEST_ENTRY_CHARS, -1)) {
    left -= outlineText(entries.slice(at, at + 1), Infinity).length + 1;
    if (left < 0) break;
    kept.add(at);
  }
  const shown = outlineText(
    entries.filter((_, at) => kept.has(at)),
    Infinity,
  );
  return kept.size < entries.length ? `${shown}\n[and ${entries.length - kept.size} more]` : shown;
}

function outlineOf({ path, blob, text }: ReadFile): Promise<OutlineEntry[]> {
  return outlines.get(`${blob} ${path}`, () => outline(path, text));
}
