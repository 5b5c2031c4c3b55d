import type { Proposal } from '../../engine/measure/proposals';
import type { Phrase } from '../../i18n/phrase';
import type { Stats } from '../../review/stats';
import { projectOf, type VaultLink } from './vault';

export async function stats(vault: VaultLink): Promise<Stats> {
  const measuring = await import('../../engine/measure/stats');
  return measuring.stats(await projectOf(vault));
}

/** Gives what came of it. */
export async function retrospect(vault: VaultLink, signal: AbortSignal): Promise<Phrase> {
  const retrospective = await import('../../engine/measure/retrospective');
  const { outcomeOf } = await import('../../engine/measure/due');
  return outcomeOf(await retrospective.retrospect(await projectOf(vault), signal));
}

/** Newest first, which is the order in which they can be reverted. */
export async function proposalsInForce(vault: VaultLink): Promise<Pick<Proposal, 'id' | 'title' | 'why'>[]> {
  const { listProposals } = await import('../../engine/measure/proposals');
  const inForce = (await listProposals(await projectOf(vault))).filter(({ applied }) => applied);
  return inForce.map(({ id, title, why }) => ({ id, title, why })).reverse();
}
