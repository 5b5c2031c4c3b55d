import { joinPhrases, phrase } from '../i18n/phrase';
import { readableText } from '../memory/catalog';
import { fenced } from '../memory/inert';
import type { NoteKind } from '../memory/note';
import { writeSection } from '../memory/sections';
import { pathFromRoot, type NoteSnapshot } from '../memory/snapshot';
import { maskSecrets } from '../syntax/secrets';
import type { GitPlace } from '../workspace/git';
import type { PickedNote } from './pick-notes';
import { clippedEvenly, pieceOf, type Piece } from './piece';
import { changedSinceNoted } from './staleness';
import { estimateTokens } from './tokens';

const MOST_TOKENS: Record<NoteKind, number> = { adr: 600, pitfall: 400, module: 700, note: 1000 };
const FIRST_PARTS = 7;
const LAST_PARTS = 3;
const STALE_FILES_NAMED = 3;
const TITLE_CHARS = 60;
const MAY_BE_STALE = phrase('may be stale', '可能已过时');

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
    const title = maskSecrets(note.facts.title).slice(0, TITLE_CHARS);
    const stale = changed[at]?.slice(0, STALE_FILES_NAMED).join(', ');
    const remarks = [
      status === 'proposed' && 'proposed, not yet accepted',
      stale && `may be stale: ${stale} changed since it was written`,
    ];
    const part = note.isWhole ? [] : [phrase(`the part "${title}"`, `“${title}”一节`)];
    const item = {
      path: pathFromRoot(snapshot, note.path),
      kind,
      why: joinPhrases([...part, why, ...(stale ? [MAY_BE_STALE] : [])], phrase('; ', '；')),
    };
    // The list of links in a module's note is for people.
    const text = readableText(kind === 'module' ? writeSection(note.text, 'links', '') : note.text);
    if (kind === 'module' && !text.includes('\n') && text.startsWith('#')) return [];
    return pieceOf(item, remarks.filter(Boolean).join('; '), fenced(shortened(text, MOST_TOKENS[kind])));
  });
}

/** Cuts each part of a long note rather than its end, where the decision or the fix is. */
function shortened(text: string, maxTokens: number): string {
  if (estimateTokens(text) <= maxTokens) return text;
  const parts = text.split(/\n(?=#+ )/).map((part) => part.trimEnd());
  const kept = parts.filter((_, at) => at < FIRST_PARTS || at >= parts.length - LAST_PARTS);
  return clippedEvenly(kept, maxTokens).join('\n\n');
}
