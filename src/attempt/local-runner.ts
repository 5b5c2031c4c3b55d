import { runAttempt } from './interpreter';
import type { Runner } from './runner';
import type { Workshop } from './workshop';

/** Runs attempts in this process. Whoever opened the workshop's parts closes them. */
export function localRunner(workshop: Workshop): Runner {
  return {
    attempt: (job, control) => runAttempt(workshop, job, control),
    precheck: async () => (await Promise.all([workshop.crew.precheck(), workshop.workspace.precheck()])).flat(),
    close: () => Promise.resolve(),
  };
}
