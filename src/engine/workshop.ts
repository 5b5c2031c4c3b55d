import { openCrew } from '../agents/crew';
import type { Workshop } from '../attempt/workshop';
import { Gatekeeper } from '../verify/gates/gatekeeper';
import { openWorkspace } from '../workspace/workspace';
import type { Project } from './project';
import { notePaths } from './vault-paths';

export interface OpenWorkshop extends Workshop {
  close(): Promise<void>;
}

/** This machine's worktrees, gates and agents. Opening them runs none of the project's commands. */
export async function openWorkshop(project: Project): Promise<OpenWorkshop> {
  const { repository, device, settings, docs } = project;
  const crew = await openCrew({ device, settings });
  const workspace = openWorkspace({ repository, device, settings, docs });
  return {
    workspace,
    crew,
    gatekeeper: new Gatekeeper(workspace, settings, notePaths(project)),
    close: () => workspace.close(),
  };
}
