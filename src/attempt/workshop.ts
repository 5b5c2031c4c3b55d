import type { Crew } from '../agents/crew';
import type { Gatekeeper } from '../verify/gates/gatekeeper';
import type { Workspace } from '../workspace/workspace';

/** What a machine gives its attempts to work with. */
export interface Workshop {
  readonly workspace: Workspace;
  readonly gatekeeper: Gatekeeper;
  readonly crew: Crew;
}
