import type { Phrase } from '../i18n/phrase';
import type { ContextItem } from '../journal/records';
import { maskSecrets } from '../syntax/secrets';
import { estimateTokens } from './tokens';

/** An item of the context, with the text that stands for it in the prompt. */
export interface Piece extends ContextItem {
  readonly text: string;
}

/** What is left to fill. */
export interface Room {
  readonly tokens: number;
  readonly items: number;
}

/** `remark` tells the model what it is looking at. */
export function pieceOf(item: { path: string; kind: string; why: Phrase }, remark: string, content: string): Piece {
  const text = `## ${item.path}${remark && ` (${remark})`}\n${maskSecrets(content)}`;
  return { ...item, text, tokens: estimateTokens(`${text}\n\n`) };
}

export function roomAfter(room: Room, pieces: readonly Piece[]): Room {
  return { tokens: pieces.reduce((left, { tokens }) => left - tokens, room.tokens), items: room.items - pieces.length };
}

export function fits(piece: Piece, room: Room): boolean {
  return room.items > 0 && piece.tokens <= room.tokens;
}

/** The pieces, in order, but for those that no longer fit. */
export function fitting(pieces: readonly Piece[], room: Room): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) if (fits(piece, roomAfter(room, kept))) kept.push(piece);
  return kept;
}

/** The texts within one limit. The short ones stay whole, and the long ones share the room that those leave. */
export function clippedEvenly(texts: readonly string[], maxTokens: number): string[] {
  const sizes = texts.map(estimateTokens).sort((a, b) => a - b);
  let left = maxTokens;
  for (const [at, size] of sizes.entries()) {
    const share = left / (sizes.length - at);
    if (size > share) return texts.map((text) => clipped(text, share));
    left -= size;
  }
  return [...texts];
}

/** The start of a text that is too long, and a remark that says so. */
export function clipped(text: string, maxTokens: number): string {
  const tokens = estimateTokens(text);
  if (tokens <= maxTokens) return text;
  const start = text.slice(0, Math.floor((text.length * Math.max(0, maxTokens)) / tokens));
  const lineEnd = start.lastIndexOf('\n');
  return `${(lineEnd > start.length / 2 ? start.slice(0, lineEnd) : start).replace(/[\ud800-\udbff]$/, '')}\n[the rest is cut]`;
}
