import type { Driver } from '../back-end';
import { probeProgram } from '../programs/login';
import { CLAUDE } from './program';

export const claudeCode: Driver = {
  probe: (device, isChosen) => probeProgram(CLAUDE, device, isChosen),
  run: async (request, assignment) => (await import('./launch')).runClaude(request, assignment),
};
