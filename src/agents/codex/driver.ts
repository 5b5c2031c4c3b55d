import type { Driver } from '../back-end';
import { probeProgram } from '../programs/login';
import { CODEX } from './program';

export const codex: Driver = {
  probe: (device, isChosen) => probeProgram(CODEX, device, isChosen),
  run: async (request, assignment) => (await import('./launch')).runCodex(request, assignment),
};
