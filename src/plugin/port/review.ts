import * as notes from '../../engine/notes/problems';
import type { Decision, DecisionResult } from '../../engine/review/decide';
import { taskEvidence } from '../../engine/review/evidence';
import * as looks from '../../engine/review/last-look';
import * as reviews from '../../engine/review/review';
import type { ContextItem } from '../../journal/records';
import type { Review, TaskEvidence } from '../../review/review';
import { projectOf, type VaultLink } from './vault';

export type { Decision };

/** With no day, all since the user last looked. */
export async function review(vault: VaultLink, day?: string): Promise<Review> {
  return reviews.review(await projectOf(vault), { date: day });
}

export async function markShown(vault: VaultLink, period: Pick<Review, 'from' | 'to'>): Promise<void> {
  await looks.markShown(await projectOf(vault), period);
}

export async function markReviewed(vault: VaultLink, upTo: string): Promise<void> {
  await looks.markReviewed(await projectOf(vault), upTo);
}

export async function evidence(vault: VaultLink, id: string): Promise<TaskEvidence> {
  return taskEvidence(await projectOf(vault), id);
}

/** What an agent would be shown for a task now. */
export async function context(vault: VaultLink, id: string): Promise<readonly ContextItem[]> {
  const { taskContext } = await import('../../engine/context');
  return (await taskContext(await projectOf(vault), id)).items;
}

export async function decide(vault: VaultLink, decision: Decision, signal: AbortSignal): Promise<DecisionResult> {
  const decisions = await import('../../engine/review/decide');
  return decisions.decide(await projectOf(vault), decision, { signal });
}

/** A person's word that a stale note still holds. */
export async function confirmNote(vault: VaultLink, pathFromDocs: string): Promise<void> {
  await notes.confirmNote(await projectOf(vault), pathFromDocs);
}
