import type { Plan } from '../../engine/planning/plan';
import type { ScanResult } from '../../engine/planning/scan';
import type { Request } from '../../engine/planning/sort';
import { projectOf, type VaultLink } from './vault';

export type { Plan };
export type Goal = Omit<Request, 'signal'>;

export async function plan(vault: VaultLink, goal: Goal, signal: AbortSignal): Promise<Plan> {
  const planning = await import('../../engine/planning/plan');
  return planning.plan(await projectOf(vault), { ...goal, signal });
}

export async function scan(vault: VaultLink, signal: AbortSignal): Promise<ScanResult> {
  const scanning = await import('../../engine/planning/scan');
  return scanning.scan(await projectOf(vault), { signal });
}
