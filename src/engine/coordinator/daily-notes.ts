import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { dayOf, timestamp } from '../../journal/time';
import { FOLDERS } from '../../memory/folders';
import { writeSection } from '../../memory/sections';
import { dailyNote } from '../../review/daily-note';
import { editNote } from '../notes/file';
import { reviewOf } from '../review/review';
import type { Session } from './session';
import { readSettledLedger } from './settled-ledger';

/** Brings `reviews/DATE.md` up to date for each day since a time, if the journal has had news since then. */
export async function writeDailyNotes(session: Session, sinceMs: number): Promise<void> {
  const { project, journal } = session;
  if ((journal.state.lastAtMs ?? 0) < sinceMs) return;
  try {
    const rows = await readSettledLedger(session);
    for (const date of new Set([sinceMs, Date.now()].map((ms) => dayOf(timestamp(new Date(ms)))))) {
      const text = dailyNote(await reviewOf(project, rows, journal.state, { date }), rows.language);
      const heading = `# ${phrase(`Review of ${date}`, `${date} 回顾`)[rows.language]}\n`;
      await editNote(project, `${FOLDERS.reviews}/${date}.md`, (note) => writeSection(note ?? heading, 'review', text));
    }
  } catch (error) {
    // The note is a copy of what the journal holds, and the next run writes it again.
    if (!(error instanceof ReinsError)) throw error;
  }
}
