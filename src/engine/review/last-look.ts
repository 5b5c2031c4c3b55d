// When the user last looked at the review. It is no event of the project's, so it is not in the journal and needs no lock.
import path from 'node:path';
import type { JournalState } from '../../journal/state';
import { HOUR_MS, timestamp } from '../../journal/time';
import { readJson, writeWhole } from '../files';
import type { Project } from '../project';

interface LastLook {
  /** Where the review that was shown began and ended. */
  readonly from?: string;
  readonly to: string;
}

/** Where the next review begins. A second look within the hour shows the same again, unless agents have worked since. */
export async function reviewStart(project: Project, { recent }: JournalState): Promise<string | undefined> {
  const look = await readJson<LastLook>(lookFile(project));
  if (!look) return undefined;
  const lookedMs = Date.parse(look.to);
  const isSameSitting = Date.now() - lookedMs < HOUR_MS && (recent.attempts.at(-1)?.atMs ?? 0) <= lookedMs;
  return isSameSitting ? look.from : look.to;
}

/** The user has been shown this period. */
export async function markShown(project: Project, { from, to }: LastLook): Promise<void> {
  await writeWhole(lookFile(project), JSON.stringify({ from, to }));
}

/** The user is done with all that happened up to a time. */
export function markReviewed(project: Project, upTo: string = timestamp()): Promise<void> {
  return markShown(project, { from: upTo, to: upTo });
}

function lookFile({ repository }: Project): string {
  return path.join(repository.stateDir, 'last-look.json');
}
