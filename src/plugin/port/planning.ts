import type { Plan } from '../../engine/plan';
import type { Request } from '../../engine/plan-sort';
import type { ScanResult } from '../../engine/scan';
import { projectOf, type VaultLink } from './vault';

export type { Plan };
export type Goal = Omit<Request, 'signal'>;

export async function plan(vault: VaultLink, goal: Goal, signal: AbortSignal): Promise<Plan> {
  const planning = await import('../../engine/plan');
  return planning.plan(await projectOf(vault), { ...goal, signal });
}

export async function scan(vault: VaultLink, signal: AbortSignal): Promise<ScanResult> {
  const scanning = await import('../../engine/scan');
  return scanning.scan(await projectOf(vault), { signal });
}
